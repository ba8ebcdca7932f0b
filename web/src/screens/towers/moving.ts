// Edits that take a second cell: a move, a team to join, or a mechanism's target.

import { pageError, Refusal } from "../../api/refusal";
import type { Cell, MechanismSheet, Notice, Occupant, RowEdit } from "../../api/types";
import { setFields, setInEach } from "../../state/editing";
import { selectCell } from "../../state/navigation";
import { guardCellUnchanged, slotToJoin } from "../../state/occupants";
import { ask, type Guard } from "../../state/session";

/** An edit that waits for the user to choose a cell. */
export interface PendingEdit {
  prompt: string;
  /** The status bar's headline if the edit is refused. */
  failure: string;
  /** Returns or throws the reasons for a refusal. */
  finish: (target: Cell) => Promise<Notice[]>;
}

function refuse(cause: string, help: string): never {
  throw new Refusal([pageError("conflict", null, cause, help)]);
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

export function moving(what: string, row: RowEdit, guard?: Guard): PendingEdit {
  return {
    prompt: `Choose a cell, on any floor, for ${what}.`,
    failure: "Nothing was moved",
    finish: (target) => follow(target, setFields(row, placeOf(target), guard)),
  };
}

export function leaving({ title, form }: Occupant, guard: Guard): PendingEdit {
  return moving(title, { ...form.row, keys: { ...form.row.keys, joins: "none" } }, guard);
}

export function joining({ title, form }: Occupant, guard: Guard): PendingEdit {
  const finish = async (target: Cell) => {
    const { occupants } = (await ask("cell", target)).result;
    const joins = slotToJoin(occupants) ?? refuse("no monster is in that cell", "choose another");
    return follow(target, setFields(form.row, { joins }, guard));
  };
  return { prompt: `Choose the monster or the team for ${title} to join.`, failure: "No team was joined", finish };
}

/** `null` if the mechanism's action has no target. */
export function aiming({ title, form, target_keys }: MechanismSheet, from: Cell): PendingEdit | null {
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

/** Moves a cell's monsters, or else its champions, or else all its objects. A lone monster joins any at the target. */
export async function drag(from: Cell, target: Cell): Promise<Notice[]> {
  const { occupants, champions } = (await ask("cell", from)).result;
  const movable = occupants.filter(({ can_move }) => can_move);
  const monsters = movable.filter(({ fighter }) => fighter !== null);
  const [mover, other] = monsters;
  const host = slotToJoin((await ask("cell", target)).result.occupants);
  if (mover && !other && !mover.is_in_a_team && host !== undefined) {
    return follow(target, setFields(mover.form.row, { joins: host }, guardCellUnchanged(from, occupants)));
  }
  const choices = [monsters.map(({ form }) => form), champions, movable.map(({ form }) => form)];
  const movers = choices.find((some) => some.length > 0) ?? refuse("nothing there can be moved", "drag another cell");
  const rows = movers.map(({ row }) => row);
  return follow(target, setInEach(rows, placeOf(target), guardCellUnchanged(from, occupants)));
}
