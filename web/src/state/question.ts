// A question that must be answered before edits are thrown away.

import { signal } from "@preact/signals";
import { hasUnsavedEdits } from "./session";

/** While it is asked: what takes the answer. */
export const discardQuestion = signal<((isAgreed: boolean) => void) | null>(null);

export async function mayDiscardEdits(): Promise<boolean> {
  if (!hasUnsavedEdits.value) {
    return true;
  }
  const isAgreed = await new Promise<boolean>((answer) => {
    discardQuestion.value = answer;
  });
  discardQuestion.value = null;
  return isAgreed;
}
