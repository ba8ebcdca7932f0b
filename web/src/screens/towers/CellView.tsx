// One cell: who and what is in it, what it is, and what it acts on.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Cell, CellSheet, Form, MechanismSheet, Sighting } from "../../api/types";
import { editorOf, Fields, type Setter } from "../../parts/Field";
import { Notices, Problems, WhyNot } from "../../parts/Notices";
import { Places } from "../../parts/Places";
import { setFields } from "../../state/editing";
import { keyOf } from "../../state/key";
import { arrangementOf, guardCellUnchanged } from "../../state/occupants";
import type { Query } from "../../state/query";
import { capitalised, plural } from "../../words";
import { AddMonster, PlaceObject } from "./Adding";
import { aiming } from "./moving";
import { ChampionHere, OccupantView, type StartEdit } from "./OccupantView";

function Links({ title, sightings }: { title: string; sightings: Sighting[] }): VNode | null {
  return sightings.length === 0 ? null : (
    <div>
      <p class="hint">{title}</p>
      <Places sightings={sightings} />
    </div>
  );
}

function Terrain({ form, free }: { form: Form; free: CellSheet["free_records"] }): VNode {
  const set: Setter = (key, text) => {
    const record = key === "kind" ? free[text] : undefined;
    return setFields(form.row, { [key]: text, ...(record && { [record[0]]: record[1] }) });
  };
  return (
    <fieldset class="occupant stack" aria-label="The cell itself">
      <h3>The cell itself</h3>
      <Fields inputs={form.inputs} set={set} />
      <Problems problems={form.problems} />
    </fieldset>
  );
}

function Mechanism({ mechanism, cell, start }: { mechanism: MechanismSheet; cell: Cell; start: StartEdit }): VNode {
  const { title, form, shared_with } = mechanism;
  const edit = aiming(mechanism, cell);
  const whyFixed = form.inputs.find(({ why_fixed }) => why_fixed)?.why_fixed;
  return (
    <fieldset class="occupant stack" aria-label={title}>
      <h3>{capitalised(title)}</h3>
      {shared_with.length > 0 && (
        <details class="notice warning">
          <summary>A change here also changes {plural(shared_with.length, "other cell")}.</summary>
          <Places sightings={shared_with} />
        </details>
      )}
      <Fields inputs={form.inputs} set={editorOf(form)} />
      <Problems problems={form.problems} />
      {whyFixed && <WhyNot why={whyFixed} />}
      {edit && !whyFixed && (
        <div class="row">
          <button type="button" onClick={() => start(edit)}>
            Choose its target…
          </button>
        </div>
      )}
    </fieldset>
  );
}

function Sheet({ sheet, cell, start }: { sheet: CellSheet; cell: Cell; start: StartEdit }): VNode {
  const { what, effect, form, mechanism, occupants, champions } = sheet;
  const guard = guardCellUnchanged(cell, occupants);
  const arrangement = arrangementOf(occupants);
  // For a door or a switch, the cell's own fields come first. The order is set once, so that no edit moves the controls.
  const [isCellFirst] = useState(occupants.length === 0 && !sheet.is_plain_floor);
  const terrain = form && <Terrain form={form} free={sheet.free_records} />;
  return (
    <>
      {form ? (
        <p>{capitalised([what, effect].filter(Boolean).join(": "))}.</p>
      ) : (
        <p class="hint">This cell is off the floor.</p>
      )}
      <Links title="It acts on" sightings={sheet.acts_on} />
      <Links title="It is worked by" sightings={sheet.worked_by} />
      {champions.map((here) => (
        <ChampionHere here={here} start={start} key={`champion ${here.index}`} />
      ))}
      {occupants.map((occupant, index) => (
        <OccupantView occupant={occupant} guard={guard} cell={cell} start={start} key={`${index} of ${arrangement}`} />
      ))}
      {mechanism && <Mechanism mechanism={mechanism} cell={cell} start={start} key={keyOf(mechanism.form.row)} />}
      {form && (
        <>
          {isCellFirst && terrain}
          <AddMonster cell={cell} occupants={occupants} />
          <PlaceObject cell={cell} />
          {!isCellFirst && terrain}
        </>
      )}
    </>
  );
}

export function CellView({ cell, query, start }: { cell: Cell; query: Query<CellSheet>; start: StartEdit }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  // The side panel may be scrolled, and on a phone it is below the plan.
  useEffect(() => heading.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <section class="card cell">
      <h2 ref={heading}>
        Floor {cell.floor}, cell ({cell.x}, {cell.y})
      </h2>
      <Notices notices={query.refusal} />
      {query.reply && query.isForRequest && <Sheet sheet={query.reply.result} cell={cell} start={start} />}
    </section>
  );
}
