// Hands files to the user, and saves the edits as a mod file.

import { noticesOf, pageNote } from "../api/refusal";
import type { Download } from "../api/types";
import { hasUninstalledFormula } from "./laws";
import { ask, markSaved, settled } from "./session";
import { status } from "./status";

const MILLISECONDS_TO_START_SAVING = 60_000;

export function saveFile({ name, bytes }: Download): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), MILLISECONDS_TO_START_SAVING);
}

/** Downloads every edit in one file, whatever the checks find. Returns whether there was such a file. */
export async function saveWork(): Promise<boolean> {
  // Leaving a field applies the text that is being typed in it.
  const focused = document.activeElement;
  if (focused instanceof HTMLInputElement) {
    focused.blur();
    focused.focus();
  }
  try {
    const [{ files, notices }, saved] = await Promise.all([ask("mod_file", null), settled()]);
    if (hasUninstalledFormula.value) {
      notices.push(
        pageNote(
          "the file holds the law that is installed, and not the formula as it is typed",
          "to save that, install it on the Laws screen",
        ),
      );
    }
    const [file] = files;
    if (!file || saved.steps.length === 0) {
      status.value = { headline: "There are no edits to save yet.", notices };
      return false;
    }
    saveFile(file);
    markSaved(saved);
    const headline = `Saved as ${file.name}. To go on another day, open the same copy and drop that file on the page.`;
    status.value = { headline, notices };
    return true;
  } catch (error) {
    status.value = { headline: "Your work was not saved", notices: noticesOf(error) };
    return false;
  }
}
