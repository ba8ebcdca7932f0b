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
  // The boxes themselves are read, since a second one may be ticked before the first has come back.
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

/** The box follows the book only when that changes, so that a tick is not taken back while it is on its way. */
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
