// Labelled controls for choices that edit nothing.

import type { VNode } from "preact";
import { pageError } from "../api/refusal";
import type { WholeNumber } from "../state/number";
import { Notices } from "./Notices";

interface SelectProps {
  label: string;
  value: string;
  /** Each value, with its text. */
  options: (readonly [string, string])[];
  onChoose: (value: string) => void;
}

export function Select({ label, value, options, onChoose }: SelectProps): VNode {
  return (
    <label class="control">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
        {options.map(([option, text]) => (
          <option value={option} key={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface NumberProps {
  label: string;
  number: WholeNumber;
  /** What a blank box means. Without that, a blank box is an error. */
  whenBlank?: string;
  onInput: (text: string) => void;
}

export function NumberBox({ label, number, whenBlank, onInput }: NumberProps): VNode {
  const { text, value, least, most } = number;
  const isBlank = text.trim() === "";
  const isWrong = value === null && !(isBlank && whenBlank);
  const cause = isBlank ? `“${label}” is blank` : `“${label}” cannot be ${text}`;
  const error = pageError("out_of_range", null, cause, `give a whole number from ${least} to ${most}`);
  return (
    <>
      <label class="control narrow">
        <span>{label}</span>
        <input
          type="text"
          inputMode="numeric"
          autocomplete="off"
          placeholder={whenBlank}
          value={text}
          aria-invalid={isWrong}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      </label>
      <Notices notices={isWrong ? [error] : []} />
    </>
  );
}

interface CheckProps {
  label: string;
  isChecked: boolean;
  onChange: (isChecked: boolean) => void;
}

export function Check({ label, isChecked, onChange }: CheckProps): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={isChecked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
