// Why something was not done.

import type { Code, Notice } from "./types";

export class Refusal extends Error {
  constructor(readonly notices: Notice[]) {
    super(notices[0]?.cause);
  }
}

/** An error that the page finds itself, in the form of the library's. */
export function pageError(code: Code, source: string | null, cause: string, help: string): Notice {
  return { level: "error", code, source, cause, help, span: null, excerpt: null, about: [], offers: [] };
}

/** What to tell the user of anything that was thrown. */
export function noticesOf(error: unknown): Notice[] {
  if (error instanceof Refusal) {
    return error.notices;
  }
  return [pageError("other", null, `this could not be done (${error})`, "your edits are kept, so try again")];
}
