// Errors from the library or the page, as notices for the user.

import type { Code, Notice } from "./types";

export class Refusal extends Error {
  constructor(readonly notices: Notice[]) {
    super(notices[0]?.cause);
  }
}

/** An error that the page finds itself, in the same form as the library's errors. */
export function pageError(code: Code, source: string | null, cause: string, help: string): Notice {
  return { level: "error", code, source, cause, help, span: null, excerpt: null, about: [], offers: [] };
}

export function pageNote(cause: string, help: string): Notice {
  return { ...pageError("partial", null, cause, help), level: "note" };
}

/** The notices to show for any thrown value. */
export function noticesOf(error: unknown): Notice[] {
  if (error instanceof Refusal) {
    return error.notices;
  }
  return [pageError("other", null, `this could not be done (${error})`, "your edits are kept, so try again")];
}
