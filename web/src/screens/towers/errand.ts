// The edit, if any, that waits for the user to choose a cell.

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { noticesOf } from "../../api/refusal";
import type { Cell, Notice } from "../../api/types";
import { editsAsked } from "../../state/session";
import { status } from "../../state/status";
import type { Errand } from "./moving";

interface Waiting {
  errand: Errand;
  tower: string;
  /** An edit that is asked for later cancels the errand, since it may shift the slots. */
  since: number;
  opener: Element | null;
}

interface Errands {
  prompt: string | undefined;
  start: (errand: Errand) => void;
  cancel: () => void;
  /** Gives the waiting errand its cell. Returns whether one was waiting. */
  finish: (target: Cell) => boolean;
}

/** An edit that is made on the plan has no control beside which to show a refusal. */
export async function reportRefusal(headline: string, editing: Promise<Notice[]>): Promise<void> {
  const notices = await editing.catch(noticesOf);
  if (notices.length > 0) {
    status.value = { headline, notices };
  }
}

export function useErrands(tower: string): Errands {
  const latest = useSignal<Waiting | null>(null);
  const waiting = () =>
    latest.value?.since === editsAsked.value && latest.value.tower === tower ? latest.value : null;

  const start = (errand: Errand) => {
    const opener = document.activeElement;
    // This comes first, since it applies any text that is still being typed.
    document.querySelector<HTMLElement>(".cells [tabindex='0']")?.focus();
    latest.value = { errand, tower, since: editsAsked.value, opener };
  };
  const cancel = () => {
    const opener = waiting()?.opener;
    latest.value = null;
    if (opener instanceof HTMLElement) {
      opener.focus();
    }
  };
  const finish = (target: Cell) => {
    const errand = waiting()?.errand;
    latest.value = null;
    if (errand) {
      reportRefusal(errand.failure, errand.finish(target));
    }
    return errand !== undefined;
  };

  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => event.key === "Escape" && cancel();
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [tower]);
  return { prompt: waiting()?.errand.prompt, start, cancel, finish };
}
