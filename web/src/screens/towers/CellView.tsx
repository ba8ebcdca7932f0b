// The monsters and the objects of one cell.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { pageError, Refusal } from "../../api/refusal";
import type { Cell, Occupant } from "../../api/types";
import { Action } from "../../parts/Buttons";
import { Select } from "../../parts/Controls";
import { Field } from "../../parts/Field";
import { Notices, Problems } from "../../parts/Notices";
import { Icon } from "../../parts/Pictures";
import { useCopy } from "../../state/copy";
import { setFields } from "../../state/editing";
import { sendToFight } from "../../state/laws";
import { useQuery } from "../../state/query";
import type { Guard } from "../../state/session";
import { capitalised } from "../../words";

/**
 * An edit names an occupant by its slot, and slots move when one is removed or changes its corner. While this text is the
 * same, each slot still means the same occupant.
 */
function arrangementOf(occupants: Occupant[]): string {
  const cornerOf = ({ form }: Occupant) => form.inputs.find(({ key }) => key === "corner")?.value;
  return JSON.stringify(occupants.map((occupant) => [occupant.form.row, cornerOf(occupant)]));
}

function stillArrangedAs(shown: string, cell: Cell): Guard {
  return async (engine) => {
    const { result } = await engine.call("occupants", cell);
    if (arrangementOf(result) !== shown) {
      throw new Refusal([pageError("conflict", null, "the cell has just changed", "look at it again")]);
    }
  };
}

interface OccupantProps {
  occupant: Occupant;
  guard: Guard;
  cell: Cell;
  onMove: (occupant: Occupant) => void;
}

function OccupantView({ occupant, guard, cell, onMove }: OccupantProps): VNode {
  const { title, form, can_move, fighter } = occupant;
  const object = form.inputs.find(({ key }) => key === "object");
  return (
    <fieldset class="occupant stack" aria-label={title}>
      <h3 class="row">
        {object && <Icon code={Number(object.value)} />}
        {capitalised(title)}
      </h3>
      <div class="fields">
        {form.inputs.map((input) => (
          <Field form={form} input={input} guard={guard} key={input.key} />
        ))}
      </div>
      <Problems problems={form.problems} />
      <div class="row">
        {can_move && (
          <button type="button" onClick={() => onMove(occupant)}>
            Move
          </button>
        )}
        {fighter && can_move && (
          <button type="button" onClick={() => sendToFight(cell)}>
            Send to a fight
          </button>
        )}
        <Action run={() => setFields(form.row, { remove: "true" }, guard)}>Remove</Action>
      </div>
    </fieldset>
  );
}

function Placing({ cell }: { cell: Cell }): VNode {
  const objects = useCopy().objects.filter(({ code }) => code !== 0);
  objects.sort((one, other) => one.name.localeCompare(other.name));
  const [object, setObject] = useState(String(objects[0]?.code));
  return (
    <div class="row placing">
      <Select
        label="Place an object here"
        value={object}
        options={objects.map(({ code, name }) => [String(code), name])}
        onChoose={setObject}
      />
      <Icon code={Number(object)} />
      <Action run={() => setFields({ table: "item", keys: {} }, { ...cell, object })}>Place</Action>
    </div>
  );
}

export function CellView({ cell, onMove }: { cell: Cell; onMove: (occupant: Occupant) => void }): VNode {
  const { reply, refusal } = useQuery("occupants", cell);
  const arrangement = arrangementOf(reply?.result ?? []);
  const card = useRef<HTMLElement>(null);
  // On a phone the card is below the plan, and out of sight.
  useEffect(() => card.current?.querySelector("h2")?.scrollIntoView({ block: "nearest" }), []);
  return (
    <section class="card cell" ref={card}>
      <h2>
        Floor {cell.floor}, cell ({cell.x}, {cell.y})
      </h2>
      <Notices notices={refusal} />
      {reply?.result.length === 0 && <p class="hint">No monster or object is here.</p>}
      {reply?.result.map((occupant, index) => (
        <OccupantView
          occupant={occupant}
          guard={stillArrangedAs(arrangement, cell)}
          cell={cell}
          onMove={onMove}
          key={`${index} of ${arrangement}`}
        />
      ))}
      <Placing cell={cell} />
    </section>
  );
}
