// One field of a form. It is applied on blur or Enter, and its problems are shown beside it.

import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Choice, Form, Input, Notice } from "../api/types";
import { useCopy } from "../state/copy";
import { setFields } from "../state/editing";
import { type Guard, steps } from "../state/session";
import { labelOf } from "../words";
import { Notices, Problems } from "./Notices";

interface Props {
  form: Form;
  input: Input;
  /** The accessible name of a field in a table. Such a field has no visible label. */
  name?: string;
  guard?: Guard;
}

/** Text that the user has typed but that is not applied to the copy, with any reason for refusing it. */
interface Typed {
  text: string;
  /** The field's value when the text was typed. If that changes, even by an undo, the text is dropped. */
  over: string;
  refusal: Notice[];
}

export function Field({ form, input, name, guard }: Props): VNode {
  const id = useId();
  const { objects } = useCopy();
  const [latest, setTyped] = useState<Typed | null>(null);
  const typed = latest?.over === input.value ? latest : null;
  if (latest && !typed) {
    setTyped(null);
  }
  const refusal = typed?.refusal ?? [];
  const { takes } = input;

  const type = (text: string) => setTyped({ text, over: input.value, refusal });
  const commit = async (text: string) => {
    type(text);
    const before = steps.peek();
    const refusal = await setFields(form.row, { [input.key]: text }, guard);
    if (refusal.length > 0) {
      setTyped({ text, over: input.value, refusal });
    } else if (steps.peek() === before) {
      // The field's value will not change, so the typed text has to be cleared here.
      setTyped(null);
    }
  };

  const isInvalid = refusal.length > 0 || input.problems.some(({ severity }) => severity === "error");
  const common = {
    id,
    value: typed?.text ?? input.value,
    disabled: input.why_fixed !== null,
    "aria-label": name,
    "aria-invalid": isInvalid,
    "aria-describedby": `${id}-notes`,
    onChange: (event: { currentTarget: { value: string } }) => commit(event.currentTarget.value),
  };

  let choices: Choice[] | null = takes.kind === "one_of" ? takes.choices : null;
  if (takes.kind === "object") {
    const allowed = objects.filter(({ code }) => code !== 0 || takes.is_optional);
    choices = allowed.map(({ code, name }) => ({ value: String(code), label: name }));
  }
  const examples = takes.kind === "text" ? takes.examples : [];

  return (
    <div class={`control field ${takes.kind}`}>
      {!name && <label for={id}>{labelOf(input.key)}</label>}
      {choices ? (
        <select {...common}>
          {choices.map(({ value, label }) => (
            <option value={value} key={value}>
              {label}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...common}
          type="text"
          inputMode={takes.kind === "number" && takes.least >= 0 ? "numeric" : "text"}
          title={input.why_fixed ?? (takes.kind === "number" ? `${takes.least} to ${takes.most}` : undefined)}
          list={examples.length > 0 ? `${id}-examples` : undefined}
          autocomplete="off"
          spellcheck={false}
          data-settled={typed === null}
          onInput={(event) => type(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Escape" && setTyped(null)}
        />
      )}
      {examples.length > 0 && (
        <datalist id={`${id}-examples`}>
          {examples.map((example) => (
            <option value={example} key={example} />
          ))}
        </datalist>
      )}
      <div class="notes" id={`${id}-notes`}>
        <Notices notices={refusal} />
        <Problems problems={input.problems} />
      </div>
    </div>
  );
}
