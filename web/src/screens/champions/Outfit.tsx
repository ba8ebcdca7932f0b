// The hands, the worn slots and the pockets, each with its object's icon.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Form, Input, Person } from "../../api/types";
import { Notices, Problems } from "../../parts/Notices";
import { Icon } from "../../parts/Pictures";
import { useAttempt } from "../../state/attempt";
import { useCopy } from "../../state/copy";
import { setFields } from "../../state/editing";
import { ObjectPicker } from "./ObjectPicker";

const IN_USE = ["left", "right", "body", "shield", "gloves"];

interface SlotProps {
  person: Person;
  form: Form;
  input: Input;
}

function Slot({ person, form, input }: SlotProps): VNode {
  const [isPicking, setPicking] = useState(false);
  const [refusal, attempt] = useAttempt();
  const code = Number(input.value);
  const pick = (picked: number) => {
    setPicking(false);
    attempt(() => setFields(form.row, { [input.key]: picked }));
  };
  return (
    <li>
      <button type="button" class="slot" aria-haspopup="dialog" onClick={() => setPicking(true)}>
        <Icon code={code} times={IN_USE.includes(input.key) ? 3 : 2} />
        <span>
          <span class="hint">{input.label}</span> {useCopy().objects[code]?.name ?? `object ${code}`}
        </span>
      </button>
      <div class="notes">
        <Notices notices={refusal} />
        <Problems problems={input.problems} />
      </div>
      {isPicking && <ObjectPicker person={person} slot={input} onPick={pick} onClose={() => setPicking(false)} />}
    </li>
  );
}

export function Outfit({ person, form, slots }: { person: Person; form: Form; slots: Input[] }): VNode {
  const inUse = IN_USE.flatMap((key) => slots.filter((slot) => slot.key === key));
  const pockets = slots.filter((slot) => !inUse.includes(slot));
  const slot = (input: Input) => <Slot person={person} form={form} input={input} key={input.key} />;
  return (
    <>
      <p class="hint">Choose a slot to see what each object would do there.</p>
      <ul class="slots in-use">{inUse.map(slot)}</ul>
      <ul class="slots pockets">{pockets.map(slot)}</ul>
    </>
  );
}
