// The edit, if any, that waits for the user to choose a cell.

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { noticesOf } from "../../api/refusal";
import type { Cell, Notice } from "../../api/types";
import { editsAsked } from "../../state/session";
import { status } from "../../state/status";
import type { PendingEdit } from "./moving";

interface Waiting {
  edit: PendingEdit;
  /** The value of `editsAsked` at the start. Any later edit cancels this one, since it may shift the slots. */
  since: number;
  opener: Element | null;
}

interface Pending {
  prompt: string | undefined;
  start: (edit: PendingEdit) => void;
  cancel: () => void;
  /** Gives the waiting edit its cell. Returns whether one was waiting. */
  finish: (target: Cell) => boolean;
}

/** An edit that is made on the plan has no control beside which to show a refusal. */
export async function reportRefusal(headline: string, editing: Promise<Notice[]>): Promise<void> {
  const notices = await editing.catch(noticesOf);
  if (notices.length > 0) {
    status.value = { headline, notices };
  }
}

/** Showing another tower cancels the pending edit. */
export function usePendingEdit(tower: string): Pending {
  const latest = useSignal<Waiting | null>(null);
  const waiting = () => (latest.value?.since === editsAsked.value ? latest.value : null);

  const start = (edit: PendingEdit) => {
    const opener = document.activeElement;
    // This comes first, since it applies any text that is still being typed.
    document.querySelector<HTMLElement>(".cells [tabindex='0']")?.focus();
    latest.value = { edit, since: editsAsked.value, opener };
  };
  const cancel = () => {
    const opener = waiting()?.opener;
    latest.value = null;
    if (opener instanceof HTMLElement) {
      opener.focus();
    }
  };
  const finish = (target: Cell) => {
    const edit = waiting()?.edit;
    latest.value = null;
    if (edit) {
      reportRefusal(edit.failure, edit.finish(target));
    }
    return edit !== undefined;
  };

  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => event.key === "Escape" && cancel();
    addEventListener("keydown", press);
    return () => {
      removeEventListener("keydown", press);
      latest.value = null;
    };
  }, [tower]);
  return { prompt: waiting()?.edit.prompt, start, cancel, finish };
}
