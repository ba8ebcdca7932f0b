// Adds a monster or an object to a cell.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Cell, Occupant } from "../../api/types";
import { Action } from "../../parts/Buttons";
import { NumberBox, Select } from "../../parts/Controls";
import { Icon } from "../../parts/Pictures";
import { useCopy } from "../../state/copy";
import { setFields, type Values } from "../../state/editing";
import { WholeNumber } from "../../state/number";
import { guardCellUnchanged, slotToJoin } from "../../state/occupants";

/** The choices stay from cell to cell, so that several of a kind are quick to add. */
const chosen = signal({ creature: "humanoid", level: "1", object: "" });

function choose(some: Partial<typeof chosen.value>): void {
  chosen.value = { ...chosen.value, ...some };
}

export function AddMonster({ cell, occupants }: { cell: Cell; occupants: Occupant[] }): VNode {
  const { creatures } = useCopy();
  const form = creatures.find((name) => name === chosen.value.creature) ?? creatures[0] ?? "";
  const level = new WholeNumber(chosen.value.level);
  const joins = slotToJoin(occupants);
  const place: Values = joins === undefined ? { ...cell } : { tower: cell.tower, joins };
  const add = () =>
    setFields(
      { table: "monster", keys: {} },
      { ...place, form, level: level.text },
      guardCellUnchanged(cell, occupants),
    );
  return (
    <fieldset class="row adding" aria-label="A new monster">
      <Select
        label="Add a monster here"
        value={form}
        options={creatures.map((name) => [name, name])}
        onChoose={(creature) => choose({ creature })}
      />
      <NumberBox label="Its level" number={level} onInput={(level) => choose({ level })} />
      <Action run={add} settings={chosen.value} isDisabled={level.value === null}>
        {joins === undefined ? "Add" : "Add to the team"}
      </Action>
    </fieldset>
  );
}

export function PlaceObject({ cell }: { cell: Cell }): VNode {
  const objects = useCopy().objects.filter(({ code }) => code !== 0);
  objects.sort((one, other) => one.name.localeCompare(other.name));
  const object = (objects.find(({ code }) => String(code) === chosen.value.object) ?? objects[0])?.code ?? 0;
  return (
    <fieldset class="row adding" aria-label="A new object">
      <Select
        label="Place an object here"
        value={String(object)}
        options={objects.map(({ code, name }) => [String(code), name])}
        onChoose={(object) => choose({ object })}
      />
      <Icon code={object} />
      <Action run={() => setFields({ table: "item", keys: {} }, { ...cell, object })} settings={object}>
        Place
      </Action>
    </fieldset>
  );
}
