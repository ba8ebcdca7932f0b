// One monster, object or champion in a cell.

import type { VNode } from "preact";
import type { Cell, Occupant, StandingHere } from "../../api/types";
import { Action } from "../../parts/Buttons";
import { editorOf, Fields } from "../../parts/Field";
import { Problems } from "../../parts/Notices";
import { Icon, Portrait } from "../../parts/Pictures";
import { useCopy } from "../../state/copy";
import { setFields } from "../../state/editing";
import { sendToFight } from "../../state/laws";
import { show } from "../../state/navigation";
import type { Guard } from "../../state/session";
import { capitalised } from "../../words";
import { joining, leaving, moving, type PendingEdit } from "./moving";

export type StartEdit = (edit: PendingEdit) => void;

interface Props {
  occupant: Occupant;
  guard: Guard;
  cell: Cell;
  start: StartEdit;
}

export function OccupantView({ occupant, guard, cell, start }: Props): VNode {
  const { title, form, can_move, is_in_a_team, fighter } = occupant;
  const object = form.inputs.find(({ key }) => key === "object");
  return (
    <fieldset class="occupant stack" aria-label={title}>
      <h3 class="row">
        {object && <Icon code={Number(object.value)} />}
        {capitalised(title)}
      </h3>
      <Fields inputs={form.inputs} set={editorOf(form, guard)} />
      <Problems problems={form.problems} />
      <div class="row">
        {can_move && (
          <button type="button" onClick={() => start(moving(title, form.row, guard))}>
            Move
          </button>
        )}
        {fighter && (
          <button type="button" onClick={() => start((is_in_a_team ? leaving : joining)(occupant, guard))}>
            {is_in_a_team ? "Leave the team…" : "Join a team…"}
          </button>
        )}
        <Action run={() => setFields(form.row, { remove: "true" }, guard)}>Remove</Action>
        {fighter && can_move && (
          <button type="button" onClick={() => sendToFight(cell)}>
            Send to a fight
          </button>
        )}
      </div>
    </fieldset>
  );
}

export function ChampionHere({ here, start }: { here: StandingHere; start: StartEdit }): VNode | null {
  const person = useCopy().champions.find(({ index }) => index === here.index);
  if (!person) {
    return null;
  }
  return (
    <fieldset class="occupant row" aria-label={person.name}>
      <Portrait person={person} times={1} />
      <span class="grow">
        <button type="button" class="link" onClick={() => show({ champion: person.index })}>
          {person.whole_name}
        </button>
      </span>
      <button type="button" onClick={() => start(moving(person.name, here.row))}>
        Move
      </button>
    </fieldset>
  );
}
