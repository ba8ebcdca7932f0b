// Tells the occupants of a cell apart, although their slots move.

import { pageError, Refusal } from "../api/refusal";
import type { Cell, Occupant } from "../api/types";
import type { Guard } from "./session";

/**
 * An edit names an occupant by its slot, and slots move when one is removed or changes its corner. While this text is the
 * same, each slot still means the same occupant.
 */
export function arrangementOf(occupants: Occupant[]): string {
  const cornerOf = ({ form }: Occupant) => form.inputs.find(({ key }) => key === "corner")?.value;
  return JSON.stringify(occupants.map((occupant) => [occupant.form.row, cornerOf(occupant)]));
}

export function guardCellUnchanged(cell: Cell, occupants: Occupant[]): Guard {
  return async (engine) => {
    const { result } = await engine.call("cell", cell);
    if (arrangementOf(result.occupants) !== arrangementOf(occupants)) {
      throw new Refusal([pageError("conflict", null, "the cell has just changed", "look at it again")]);
    }
  };
}

/** The monster that stands alone in a cell, or leads the team there. */
export function leaderOf(occupants: Occupant[]): Occupant | undefined {
  return occupants.find(({ is_leader }) => is_leader);
}

/** The value of `joins` that puts a monster in the team of this cell, if the cell has a monster. */
export function slotToJoin(occupants: Occupant[]): string | undefined {
  return leaderOf(occupants)?.form.row.keys.slot;
}
