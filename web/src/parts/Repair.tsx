// The repair of a save, which is offered only to a save that needs it.

import type { VNode } from "preact";
import { useCopy } from "../state/copy";
import { editAs } from "../state/editing";
import { Action } from "./Buttons";

export function Repair(): VNode | null {
  const { needs_repair, ruined_towers } = useCopy();
  if (!needs_repair) {
    return null;
  }
  const towers = new Intl.ListFormat("en").format(ruined_towers);
  return (
    <section class="card" aria-label="Repair">
      <h2 class="bad">{towers ? `Ruined: ${towers}` : "This save needs a repair"}</h2>
      <p>
        Play has overfilled a list of objects, which then overwrites the next tower’s map. A repair restores the map,
        and shortens the list by dropping food and drink first, and then coins and plain arrows.
      </p>
      <div class="row">
        <Action isPrimary run={() => editAs("The save is repaired", "repair")}>
          Repair the save
        </Action>
      </div>
    </section>
  );
}
