// Champions' portraits, as buttons that lead to their sheets.

import type { VNode } from "preact";
import type { Person } from "../api/types";
import { useCopy } from "../state/copy";
import { show } from "../state/navigation";
import { Portrait } from "./Pictures";

/** The champions of one player's party, or with `null` those in no party. */
export function Faces({ player, chosen }: { player: number | null; chosen?: Person }): VNode {
  const people = useCopy().champions.filter((person) => person.player === player);
  return (
    <ul class="faces">
      {people.map((person) => (
        <li key={person.index}>
          <button
            type="button"
            class={person.is_dead ? "dead" : undefined}
            aria-pressed={chosen && person === chosen}
            onClick={() => show({ champion: person.index })}
          >
            <Portrait person={person} times={2} />
            <span>{person.name}</span>
            {!chosen && <span class="hint">level {person.level}</span>}
            {person.is_dead && <span class="tag">dead</span>}
          </button>
        </li>
      ))}
    </ul>
  );
}

/** A card for each player of a save. */
export function Parties({ chosen }: { chosen?: Person }): VNode {
  const { players } = useCopy();
  return (
    <>
      {players.map((place, index) => (
        <section class="card" key={index}>
          <h2>{players.length > 1 ? `Player ${index + 1}’s party` : "The party"}</h2>
          <p class="hint">{place}</p>
          <Faces player={index + 1} chosen={chosen} />
        </section>
      ))}
    </>
  );
}
