// Chooses the four party members who fight.

import { computed, signal } from "@preact/signals";
import type { VNode } from "preact";
import { Select } from "../../parts/Controls";
import { useCopy } from "../../state/copy";
import { opened } from "../../state/session";

const PLACES = ["Leader", "In front", "Behind, left", "Behind, right"];
const NOBODY = PLACES.map(() => "");

const places = signal(NOBODY);
/** The chosen members. If the list is empty, the library uses the default party. */
export const party = computed(() => places.value.filter((member) => member !== ""));

opened.subscribe(() => {
  places.value = NOBODY;
});

export function PartyChoice(): VNode {
  const { champions, is_save } = useCopy();
  const options = [["", "–"] as const, ...champions.map(({ index, name }) => [String(index), name] as const)];
  // The library fills the places in order, so a gap closes.
  const put = (place: number, member: string) => {
    const members = places.value.with(place, member).filter((other) => other !== "");
    places.value = [...members, ...NOBODY].slice(0, PLACES.length);
  };
  return (
    <fieldset class="stack">
      <legend>Party</legend>
      <div class="fields">
        {PLACES.map((label, place) => (
          <Select
            label={label}
            value={places.value[place] ?? ""}
            options={options}
            onChoose={(member) => put(place, member)}
            key={label}
          />
        ))}
      </div>
      <p class="hint">Choose nobody for {is_save ? "the save’s own party" : "the game’s quick-start party"}.</p>
    </fieldset>
  );
}
