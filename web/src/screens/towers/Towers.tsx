// A tower's floors, with whoever and whatever is on them.

import type { VNode } from "preact";
import type { Cell, CellSheet, Sighting, Storey, TowerSummary } from "../../api/types";
import { Notices } from "../../parts/Notices";
import { OutlookCard } from "../../parts/Outlook";
import { useCopy } from "../../state/copy";
import { keyOf } from "../../state/key";
import { cell, selectCell, storey } from "../../state/navigation";
import { useQuery } from "../../state/query";
import { CellView } from "./CellView";
import type { Point } from "./dragging";
import { Levels } from "./Levels";
import { Search, Spots } from "./Lists";
import { drag } from "./moving";
import { Plan } from "./Plan";
import { reportRefusal, usePendingEdit } from "./pending";
import { isByStage, mainFloorOf, Toolbar, zoom } from "./Toolbar";

function isOn({ tower, floor }: Storey, one: Cell | null): one is Cell {
  return one?.tower === tower && one.floor === floor;
}

/** The links of a cell that stay on its floor, each from the mechanism to its target. */
function linksOf(here: Cell, { acts_on, worked_by }: CellSheet): [Point, Point][] {
  const cells = (sightings: Sighting[]) =>
    sightings.flatMap(({ place }) => ("cell" in place && isOn(here, place.cell) ? [place.cell] : []));
  return [
    ...cells(acts_on).map((target): [Point, Point] => [here, target]),
    ...cells(worked_by).map((source): [Point, Point] => [source, here]),
  ];
}

function TowerView({ tower, shown }: { tower: TowerSummary; shown: Storey }): VNode {
  const floor = useQuery("floor", { storey: shown, by_stage: isByStage.value });
  const selected = isOn(shown, cell.value) ? cell.value : null;
  const sheet = useQuery("cell", selected ?? undefined);
  const pending = usePendingEdit(tower.id);
  const board = floor.reply?.result;

  // A click that lands on the drawing of the former floor is not meant for this one.
  const choose = (point: Point) => {
    if (floor.isForRequest && !pending.finish({ ...shown, ...point })) {
      selectCell({ ...shown, ...point });
    }
  };
  const dragOnFloor = (from: Point, to: Point) =>
    floor.isForRequest && reportRefusal("Nothing was moved", drag({ ...shown, ...from }, { ...shown, ...to }));

  return (
    <div class="towers">
      <section class="card" aria-label="Floor plan">
        <Toolbar tower={tower} floor={shown.floor} />
        <div class="row prompt" role="status">
          <span class={pending.prompt ? "grow" : "grow hint"}>
            {pending.prompt ?? "Choose a cell to edit it, or to add a monster. Drag a monster or an object to move it."}
          </span>
          {pending.prompt && (
            <button type="button" onClick={pending.cancel}>
              Cancel
            </button>
          )}
        </div>
        <Notices notices={[...floor.refusal, ...(floor.reply?.notices ?? [])]} />
        {board && floor.refusal.length === 0 && (
          <Plan
            board={board}
            zoom={zoom.value}
            selected={selected}
            links={selected && sheet.reply && sheet.isForRequest ? linksOf(selected, sheet.reply.result) : []}
            onChoose={choose}
            onDrag={dragOnFloor}
          />
        )}
      </section>
      <div class="stack panel">
        <Search />
        {selected && <CellView cell={selected} query={sheet} start={pending.start} key={keyOf(selected)} />}
        <OutlookCard isOnlyForTrouble />
        {board && <Spots board={board} onChoose={choose} />}
        <Levels tower={tower} />
      </div>
    </div>
  );
}

export function Towers(): VNode {
  const { towers } = useCopy();
  const chosen = towers.find(({ id }) => id === storey.value?.tower);
  const tower = chosen ?? towers.find(({ is_current }) => is_current) ?? towers[0];
  return (
    <>
      <h1 class="unseen">Towers</h1>
      {tower ? (
        <TowerView tower={tower} shown={(chosen && storey.value) ?? mainFloorOf(tower)} />
      ) : (
        <p class="card">The towers of this copy cannot be read. The Open screen lists what it lacks.</p>
      )}
    </>
  );
}
