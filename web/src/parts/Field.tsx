// One field of a form. It is applied on blur or Enter, and its problems are shown beside it.

import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Choice, Form, Input, Notice } from "../api/types";
import { useCopy } from "../state/copy";
import { setFields } from "../state/editing";
import type { Guard } from "../state/session";
import { useEntry } from "./entry";
import { Notices, Problems } from "./Notices";

const MOST_LETTERS_IN_A_COLUMN = 14;

/** Sets the field with this key. Returns or throws the reasons for a refusal. */
export type Setter = (key: string, text: string) => Promise<Notice[]>;

/** Sets the fields of a form in the copy. */
export function editorOf(form: Form, guard?: Guard): Setter {
  return (key, text) => setFields(form.row, { [key]: text }, guard);
}

interface Props {
  input: Input;
  set: Setter;
  /** The accessible name of a field in a table. Such a field has no visible label. */
  name?: string;
}

export function Field({ input, set, name }: Props): VNode {
  const id = useId();
  const { objects } = useCopy();
  const entry = useEntry(input, (text) => set(input.key, text));
  const { takes } = input;

  const common = {
    id,
    value: entry.text,
    disabled: input.why_fixed !== null,
    "aria-label": name,
    "aria-invalid": entry.refusal.length > 0 || input.problems.some(({ severity }) => severity === "error"),
    "aria-describedby": `${id}-notes`,
  };
  const press = ({ key }: KeyboardEvent) => {
    if (key === "Enter") {
      entry.commit();
    } else if (key === "Escape") {
      entry.abandon();
    }
  };

  let choices: Choice[] | null = takes.kind === "one_of" ? takes.choices : null;
  if (takes.kind === "object") {
    const allowed = objects.filter(({ code }) => code !== 0 || takes.is_optional);
    choices = allowed.map(({ code, name }) => ({ value: String(code), label: name }));
  }
  const examples = takes.kind === "text" ? takes.examples : [];
  const isLong = choices?.some(({ label }) => label.length > MOST_LETTERS_IN_A_COLUMN);

  return (
    <div class={`control field ${takes.kind}`} data-long={isLong}>
      {!name && <label for={id}>{input.label}</label>}
      {choices ? (
        <select {...common} onKeyDown={press} onChange={(event) => entry.commit(event.currentTarget.value)}>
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
          data-settled={entry.isSettled}
          onInput={(event) => entry.type(event.currentTarget.value)}
          onBlur={() => entry.commit()}
          onKeyDown={press}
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
        <Notices notices={entry.refusal} />
        <Problems problems={input.problems} />
      </div>
    </div>
  );
}

export function Fields({ inputs, set }: { inputs: Input[]; set: Setter }): VNode {
  return (
    <div class="fields">
      {inputs.map((input) => (
        <Field input={input} set={set} key={input.key} />
      ))}
    </div>
  );
}
