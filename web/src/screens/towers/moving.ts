// Edits that take a second cell: a move, a team to join, or a mechanism's target.

import { pageError, Refusal } from "../../api/refusal";
import type { Cell, MechanismSheet, Notice, Occupant, RowEdit } from "../../api/types";
import { setFields, setInEach } from "../../state/editing";
import { selectCell } from "../../state/navigation";
import { ask, type Guard } from "../../state/session";

/** An edit that waits for the user to choose a cell. */
export interface Errand {
  prompt: string;
  /** The status bar's headline if the edit is refused. */
  failure: string;
  /** Returns or throws the reasons for a refusal. */
  finish: (target: Cell) => Promise<Notice[]>;
}

function refuse(cause: string, help: string): never {
  throw new Refusal([pageError("conflict", null, cause, help)]);
}

/**
 * An edit names an occupant by its slot, and slots move when one is removed or changes its corner. While this text is the
 * same, each slot still means the same occupant.
 */
export function arrangementOf(occupants: Occupant[]): string {
  const cornerOf = ({ form }: Occupant) => form.inputs.find(({ key }) => key === "corner")?.value;
  return JSON.stringify(occupants.map((occupant) => [occupant.form.row, cornerOf(occupant)]));
}

export function stillHolds(cell: Cell, occupants: Occupant[]): Guard {
  return async (engine) => {
    const { result } = await engine.call("cell", cell);
    if (arrangementOf(result.occupants) !== arrangementOf(occupants)) {
      refuse("the cell has just changed", "look at it again");
    }
  };
}

/** The monster that stands alone in a cell, or leads the team there. */
export function leaderOf(occupants: Occupant[]): Occupant | undefined {
  return occupants.find(({ fighter, can_move }) => fighter !== null && can_move);
}

/** Selects the target once an edit has taken something there. */
async function follow(target: Cell, editing: Promise<Notice[]>): Promise<Notice[]> {
  const refusal = await editing;
  if (refusal.length === 0) {
    selectCell(target);
  }
  return refusal;
}

function placeOf({ floor, x, y }: Cell) {
  return { floor, x, y };
}

export function moving(what: string, row: RowEdit, guard?: Guard): Errand {
  return {
    prompt: `Choose a cell, on any floor, for ${what}.`,
    failure: "Nothing was moved",
    finish: (target) => follow(target, setFields(row, placeOf(target), guard)),
  };
}

export function leaving({ title, form }: Occupant, guard: Guard): Errand {
  return moving(title, { ...form.row, keys: { ...form.row.keys, joins: "none" } }, guard);
}

export function joining({ title, form }: Occupant, guard: Guard): Errand {
  const finish = async (target: Cell) => {
    const { occupants } = (await ask("cell", target)).result;
    const joins = leaderOf(occupants)?.form.row.keys.slot ?? refuse("no monster is in that cell", "choose another");
    return follow(target, setFields(form.row, { joins }, guard));
  };
  return { prompt: `Choose the monster or the team for ${title} to join.`, failure: "No team was joined", finish };
}

/** `null` if the mechanism's action has no target. */
export function aiming({ title, form, target_keys }: MechanismSheet, from: Cell): Errand | null {
  if (!target_keys) {
    return null;
  }
  const [floor, x, y] = target_keys;
  const finish = async (target: Cell) => {
    if (floor === null && target.floor !== from.floor) {
      refuse("this action works only on its own floor", `choose a cell of floor ${from.floor}`);
    }
    const values = { ...(floor && { [floor]: target.floor }), [x]: target.x, [y]: target.y };
    return follow(from, setFields(form.row, values));
  };
  return { prompt: `Choose the cell for ${title} to act on.`, failure: "The target was not changed", finish };
}

/** Moves a cell's monsters, or else its champions, or else all its objects. */
export async function drag(from: Cell, target: Cell): Promise<Notice[]> {
  const { occupants, champions } = (await ask("cell", from)).result;
  const movable = occupants.filter(({ can_move }) => can_move);
  const monsters = movable.filter(({ fighter }) => fighter !== null);
  const choices = [monsters.map(({ form }) => form), champions, movable.map(({ form }) => form)];
  const movers = choices.find((some) => some.length > 0) ?? refuse("nothing there can be moved", "drag another cell");
  const rows = movers.map(({ row }) => row);
  return follow(target, setInEach(rows, placeOf(target), stillHolds(from, occupants)));
}
