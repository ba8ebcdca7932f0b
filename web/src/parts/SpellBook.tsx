// A box to tick for each spell.

import type { VNode } from "preact";
import type { Input } from "../api/types";
import { Check } from "./Controls";
import { useEntry } from "./entry";
import type { Setter } from "./Field";
import { Notices, Problems } from "./Notices";

export function SpellBook({ input, set }: { input: Input; set: Setter }): VNode {
  const entry = useEntry(input, (text) => set(input.key, text));
  const names = input.takes.kind === "some_of" ? input.takes.names : [];
  const known = entry.text.split(" + ");
  const tick = (spell: string, isKnown: boolean) => {
    const ticked = names.filter((name) => (name === spell ? isKnown : known.includes(name)));
    entry.commit(ticked.join(" + ") || "none");
  };
  return (
    <>
      <fieldset class="spells" aria-label={input.label}>
        {names.map((name) => (
          <Check label={name} isChecked={known.includes(name)} onChange={(isKnown) => tick(name, isKnown)} key={name} />
        ))}
      </fieldset>
      <Notices notices={entry.refusal} />
      <Problems problems={input.problems} />
    </>
  );
}
