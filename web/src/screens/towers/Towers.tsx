// A tower's floors, with whoever and whatever is on them.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Board, Cell, Notice, Occupant, Storey, TowerSummary } from "../../api/types";
import { Action, Switch } from "../../parts/Buttons";
import { NumberBox, Select } from "../../parts/Controls";
import { Notices } from "../../parts/Notices";
import { svgUrl } from "../../parts/Pictures";
import { useCopy } from "../../state/copy";
import { editAs, setFields } from "../../state/editing";
import { cell, selectCell, storey } from "../../state/navigation";
import { useQuery } from "../../state/query";
import { revision } from "../../state/session";
import { plural } from "../../words";
import { CellView } from "./CellView";
import { Plan } from "./Plan";

/** An occupant to move to the next cell chosen. Any other edit cancels the move, since it may shift the slots. */
interface Move {
  occupant: Occupant;
  since: typeof revision.value;
}

function showStorey(tower: string, floor: number): void {
  storey.value = { tower, floor };
}

function Levels({ tower }: { tower: TowerSummary }): VNode {
  const [amount, setAmount] = useState("1");
  const change = (sign: string, verb: string) => {
    const row = { table: "monster", keys: { tower: tower.id, level: `${sign}=${amount}` } };
    return editAs(`Levels ${verb} by ${amount} in ${tower.name}`, { row });
  };
  const canLower = Number(amount) <= (tower.levels?.[0] ?? 0);
  return (
    <section class="card">
      <h2>The whole tower</h2>
      <p class="hint">
        It has {plural(tower.creatures, "creature")}
        {tower.levels && `, of levels ${tower.levels[0]} to ${tower.levels[1]}`}.
      </p>
      <div class="row">
        <NumberBox label="By how many levels" value={amount} least={1} onInput={setAmount} />
        <Action run={() => change("+", "raised")}>Raise all</Action>
        {canLower && <Action run={() => change("-", "lowered")}>Lower all</Action>}
      </div>
      {!canLower && <p class="hint">They cannot all be lowered by that, since no level is below 0.</p>}
    </section>
  );
}

function Spots({ board, onChoose }: { board: Board; onChoose: (x: number, y: number) => void }): VNode {
  const symbols = new Map(board.legend.map(({ title, svg }) => [title, svgUrl(svg)]));
  return (
    <section class="card">
      <h2>On this floor</h2>
      {board.spots.length === 0 && <p class="hint">No monster, champion or equipment.</p>}
      <ul class="spots">
        {board.spots.map(({ x, y, symbol, what }, index) => (
          <li key={index}>
            <img class="drawing" src={symbols.get(symbol)} width={16} height={16} alt={symbol} />
            <button type="button" class="link" onClick={() => onChoose(x, y)}>
              ({x}, {y}) {what}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function TowerView({ tower, shown }: { tower: TowerSummary; shown: Storey }): VNode {
  const { reply, refusal } = useQuery("floor", shown);
  const [move, setMove] = useState<Move | null>(null);
  const [moveRefusal, setMoveRefusal] = useState<Notice[]>([]);
  const mover = move?.since === revision.value ? move.occupant : null;
  const selected = cell.value?.tower === shown.tower && cell.value.floor === shown.floor ? cell.value : null;

  const startMove = (occupant: Occupant | null) => {
    setMove(occupant && { occupant, since: revision.value });
    setMoveRefusal([]);
    document.querySelector<HTMLElement>(".cells [tabindex='0']")?.focus();
  };
  const choose = async (x: number, y: number) => {
    const target: Cell = { ...shown, x, y };
    const why = mover ? await setFields(mover.form.row, { floor: shown.floor, x, y }) : [];
    setMoveRefusal(why);
    if (why.length === 0) {
      setMove(null);
      selectCell(target);
    }
  };

  return (
    <div class="with-side right">
      <section class="card" aria-label="Floor plan">
        <div class="row">
          <span class="hint">Floor</span>
          <Switch
            label="Floor"
            options={tower.floors}
            chosen={shown.floor}
            onChoose={(floor) => showStorey(tower.id, floor)}
            textOf={String}
          />
        </div>
        {mover && (
          <div class="notice note row moving" role="status">
            <span class="grow">Choose a cell, on any floor, for {mover.title}.</span>
            <button type="button" onClick={() => startMove(null)}>
              Cancel
            </button>
          </div>
        )}
        <Notices notices={[...refusal, ...moveRefusal, ...(reply?.notices ?? [])]} />
        {reply && <Plan board={reply.result} selected={selected} onChoose={choose} />}
      </section>
      <div class="stack">
        {selected ? (
          <CellView cell={selected} onMove={startMove} key={JSON.stringify(selected)} />
        ) : (
          <section class="card">
            <h2>Choose a cell</h2>
            <p class="hint">
              Choose one on the plan to edit, move or remove what is in it, or to place an object there. The arrow keys
              move over the plan.
            </p>
          </section>
        )}
        {reply && <Spots board={reply.result} onChoose={choose} />}
        <Levels tower={tower} />
      </div>
    </div>
  );
}

export function Towers(): VNode {
  const { towers } = useCopy();
  const chosen = towers.find(({ id }) => id === storey.value?.tower);
  const tower = chosen ?? towers.find(({ is_current }) => is_current) ?? towers[0];
  const mainFloor = (id: string) => towers.find((other) => other.id === id)?.main_floor ?? 0;
  return (
    <div class="stack">
      <h1 class="unseen">Towers</h1>
      {tower ? (
        <>
          <div class="row">
            <Select
              label="Tower"
              value={tower.id}
              options={towers.map(({ id, name, is_current }) => [id, `${name}${is_current ? ", the party’s" : ""}`])}
              onChoose={(id) => showStorey(id, mainFloor(id))}
            />
          </div>
          <TowerView
            tower={tower}
            shown={(chosen && storey.value) ?? { tower: tower.id, floor: mainFloor(tower.id) }}
            key={tower.id}
          />
        </>
      ) : (
        <p class="card">The towers of this copy cannot be read. The Open screen lists what it lacks.</p>
      )}
    </div>
  );
}
