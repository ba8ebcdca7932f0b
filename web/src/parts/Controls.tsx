// Labelled controls for choices that edit nothing.

import type { VNode } from "preact";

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
  value: string;
  least?: number;
  most?: number;
  placeholder?: string;
  onInput: (value: string) => void;
}

export function NumberBox({ label, value, least = 0, most = 255, placeholder, onInput }: NumberProps): VNode {
  return (
    <label class="control narrow">
      <span>{label}</span>
      <input
        type="number"
        min={least}
        max={most}
        placeholder={placeholder}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}
