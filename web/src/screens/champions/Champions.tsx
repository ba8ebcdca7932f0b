// The sixteen portraits, and the sheet of the one that is chosen.

import type { VNode } from "preact";
import type { Person } from "../../api/types";
import { Action } from "../../parts/Buttons";
import { Portrait } from "../../parts/Pictures";
import { useCopy } from "../../state/copy";
import { editAs } from "../../state/editing";
import { champion } from "../../state/navigation";
import { SheetView } from "./SheetView";

function Faces({ people, chosen }: { people: Person[]; chosen?: Person }): VNode {
  const choose = ({ index }: Person) => {
    champion.value = index;
  };
  return (
    <ul class="faces">
      {people.map((person) => (
        <li key={person.index}>
          <button
            type="button"
            class={person.is_dead ? "dead" : undefined}
            aria-pressed={person === chosen}
            onClick={() => choose(person)}
          >
            <Portrait person={person} times={2} />
            <span>{person.name}</span>
            {person.is_dead && <span class="tag">dead</span>}
          </button>
        </li>
      ))}
    </ul>
  );
}

function Repair(): VNode {
  const why = useCopy().needs_repair
    ? "Play has overfilled this save’s lists of objects, which ruins the next tower’s map. A repair shortens the lists, and restores the map."
    : "This save’s lists of objects are sound, so it needs no repair.";
  return (
    <section class="card">
      <p class={useCopy().needs_repair ? "notice warning" : "hint"}>{why}</p>
      <div class="row">
        <Action run={() => editAs("The save is repaired", "repair")}>Repair the save</Action>
      </div>
    </section>
  );
}

export function Champions(): VNode {
  const { champions, players, is_save } = useCopy();
  const chosen = champions.find(({ index }) => index === champion.value) ?? champions[0];
  const ofPlayer = (number: number | null) => champions.filter(({ player }) => player === number);
  return (
    <div class="with-side">
      <h1 class="unseen">Champions</h1>
      <div class="stack side">
        {players.map((place, index) => (
          <section class="card" key={place}>
            <h2>{players.length > 1 ? `Player ${index + 1}’s party` : "The party"}</h2>
            <p class="hint">{place}</p>
            <Faces people={ofPlayer(index + 1)} chosen={chosen} />
          </section>
        ))}
        <section class="card">
          <h2>{players.length > 0 ? "The others" : "Choose a champion"}</h2>
          <Faces people={ofPlayer(null)} chosen={chosen} />
        </section>
        {is_save && <Repair />}
      </div>
      {chosen && <SheetView person={chosen} key={chosen.index} />}
    </div>
  );
}
