// One cell: who and what is in it, what it is, and what it acts on.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Cell, CellSheet, Form, MechanismSheet, Sighting } from "../../api/types";
import { editorOf, Fields } from "../../parts/Field";
import { Notices, Problems, WhyNot } from "../../parts/Notices";
import { Places } from "../../parts/Places";
import { keyOf } from "../../state/key";
import type { Query } from "../../state/query";
import { capitalised } from "../../words";
import { AddMonster, PlaceObject } from "./Adding";
import { aiming, arrangementOf, stillHolds } from "./moving";
import { ChampionHere, OccupantView, type StartErrand } from "./OccupantView";

const FIELDS_OF_A_PLAIN_CELL = 2;

function Links({ title, sightings }: { title: string; sightings: Sighting[] }): VNode | null {
  return sightings.length === 0 ? null : (
    <div>
      <p class="hint">{title}</p>
      <Places sightings={sightings} />
    </div>
  );
}

function Terrain({ form }: { form: Form }): VNode {
  return (
    <fieldset class="occupant stack" aria-label="The cell itself">
      <h3>The cell itself</h3>
      <Fields inputs={form.inputs} set={editorOf(form)} />
      <Problems problems={form.problems} />
    </fieldset>
  );
}

function Mechanism({ mechanism, cell, start }: { mechanism: MechanismSheet; cell: Cell; start: StartErrand }): VNode {
  const { title, form, shared_with } = mechanism;
  const errand = aiming(mechanism, cell);
  const whyFixed = form.inputs.find(({ why_fixed }) => why_fixed)?.why_fixed;
  return (
    <fieldset class="occupant stack" aria-label={title}>
      <h3>{capitalised(title)}</h3>
      <Fields inputs={form.inputs} set={editorOf(form)} />
      <Problems problems={form.problems} />
      {whyFixed && <WhyNot why={whyFixed} />}
      {errand && !whyFixed && (
        <div class="row">
          <button type="button" onClick={() => start(errand)}>
            Choose its target…
          </button>
        </div>
      )}
      <Links title={`These use ${title} too, and change with it:`} sightings={shared_with} />
    </fieldset>
  );
}

function Sheet({ sheet, cell, start }: { sheet: CellSheet; cell: Cell; start: StartErrand }): VNode {
  const { what, effect, form, mechanism, occupants, champions } = sheet;
  const guard = stillHolds(cell, occupants);
  const arrangement = arrangementOf(occupants);
  // A door or a switch is chosen for its own sake. The order is settled once, so that no edit moves the controls.
  const [isCellFirst] = useState(occupants.length === 0 && (form?.inputs.length ?? 0) > FIELDS_OF_A_PLAIN_CELL);
  const terrain = form && <Terrain form={form} />;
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

export function CellView({ cell, query, start }: { cell: Cell; query: Query<CellSheet>; start: StartErrand }): VNode {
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
