// Names and numbers as people read them.

import type { Weight } from "./api/types";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A weight's exact digits. From 2⁵³ up, a weight arrives as text and must never be converted to a number. */
export function digits(weight: Weight): string {
  return typeof weight === "number" ? String(weight) : weight.digits;
}

/** Formats a chance as a percentage, which is 0% or 100% only if the chance is exactly that. */
export function percent(chance: number): string {
  if (chance === 0 || chance === 1) {
    return `${chance * 100}%`;
  }
  if (chance < 0.001) {
    return "<0.1%";
  }
  return chance > 0.999 ? ">99.9%" : `${(chance * 100).toFixed(1)}%`;
}
