// Labelled controls for choices that edit nothing.

import type { VNode } from "preact";
import { pageError } from "../api/refusal";
import { Notices } from "./Notices";

const MOST_IN_A_BYTE = 255;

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

export function NumberBox({
  label,
  value,
  least = 0,
  most = MOST_IN_A_BYTE,
  placeholder,
  onInput,
}: NumberProps): VNode {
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

/** The byte that a box holds, or `null` if it holds anything else. */
export function byteIn(text: string): number | null {
  return /^\d+$/.test(text) && Number(text) <= MOST_IN_A_BYTE ? Number(text) : null;
}

export function NoByte({ label }: { label: string }): VNode {
  const help = `give a whole number up to ${MOST_IN_A_BYTE}`;
  return <Notices notices={[pageError("out_of_range", null, `“${label}” takes one byte`, help)]} />;
}
