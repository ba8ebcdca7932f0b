// A box to tick for each spell.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Form, Input, Notice } from "../../api/types";
import { Notices, Problems } from "../../parts/Notices";
import { setFields } from "../../state/editing";
import { labelOf } from "../../words";

export function SpellBook({ form, input }: { form: Form; input: Input }): VNode {
  const [refusal, setRefusal] = useState<Notice[]>([]);
  const names = input.takes.kind === "some_of" ? input.takes.names : [];
  const known = input.value.split(" + ");
  // Read the checkboxes themselves, since a second may be ticked before the first edit has finished.
  const commit = async (boxes: HTMLFormElement) => {
    const ticked = new FormData(boxes).getAll("spell");
    setRefusal(await setFields(form.row, { [input.key]: ticked.join(" + ") || "none" }));
  };
  return (
    <section class="card">
      <h2>{labelOf(input.key)}</h2>
      <form class="spells" aria-label={labelOf(input.key)} onChange={(event) => commit(event.currentTarget)}>
        {names.map((name) => (
          <Spell name={name} isKnown={known.includes(name)} key={name} />
        ))}
      </form>
      <Notices notices={refusal} />
      <Problems problems={input.problems} />
    </section>
  );
}

/** The checkbox is synced only when the spell book changes, so that a pending tick is not reverted. */
function Spell({ name, isKnown }: { name: string; isKnown: boolean }): VNode {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (box.current) {
      box.current.checked = isKnown;
    }
  }, [isKnown]);
  return (
    <label class="check">
      <input ref={box} type="checkbox" name="spell" value={name} />
      {name}
    </label>
  );
}
