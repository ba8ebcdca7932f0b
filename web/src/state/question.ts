// A question that must be answered before edits are thrown away.

import { signal } from "@preact/signals";
import { forgetEdits, saveInBrowser } from "./autosave";
import { hasUnsavedEdits } from "./session";

/** The callback that receives the answer, while the question is shown. */
export const discardQuestion = signal<((isAgreed: boolean) => void) | null>(null);

export async function mayDiscardEdits(): Promise<boolean> {
  if (!hasUnsavedEdits.value) {
    await saveInBrowser();
    return true;
  }
  const isAgreed = await new Promise<boolean>((answer) => {
    discardQuestion.value = answer;
  });
  discardQuestion.value = null;
  if (isAgreed && hasUnsavedEdits.value) {
    forgetEdits();
  }
  return isAgreed;
}
