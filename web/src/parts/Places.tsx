// Links to champions and cells.

import type { VNode } from "preact";
import type { Sighting } from "../api/types";
import { show } from "../state/navigation";

export function Places({ sightings }: { sightings: Sighting[] }): VNode {
  return (
    <ul class="places">
      {sightings.map(({ words, place }, index) => (
        <li key={index}>
          <button type="button" class="link" onClick={() => show(place)}>
            {words}
          </button>
        </li>
      ))}
    </ul>
  );
}
