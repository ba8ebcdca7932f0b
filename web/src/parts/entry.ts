// What the user has entered in a control, until the control can show the real value again.

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { noticesOf } from "../api/refusal";
import type { Input, Notice } from "../api/types";
import { drawn } from "../state/session";
import { status } from "../state/status";

/** Applies a control's text. Returns or throws the reasons for a refusal. */
export type Apply = (text: string) => Promise<Notice[]>;

interface Entered {
  text: string;
  phase: "typing" | "sent" | "refused";
  refusal: Notice[];
  /** The real value when the text was refused. If that changes, even by an undo, the text is dropped. */
  over?: string;
}

interface Entry {
  /** What the control shows. */
  text: string;
  refusal: Notice[];
  /** Whether the control holds no text that is still the user's to finish or correct. */
  isSettled: boolean;
  type: (text: string) => void;
  /** Applies `text`, or else whatever has been typed. */
  commit: (text?: string) => Promise<void>;
  abandon: () => void;
}

export function useEntry({ label, value }: Input, apply: Apply): Entry {
  const entered = useSignal<Entered | null>(null);
  const real = useSignal<string | null>(value);

  // A refusal must outlive its control, or the user would take the value for applied.
  const report = ({ text, refusal }: Entered) => {
    status.value = { headline: `${label} was not set to “${text}”`, notices: refusal };
  };
  useLayoutEffect(() => {
    real.value = value;
    if (entered.value?.phase === "refused" && entered.value.over !== value) {
      entered.value = null;
    }
  }, [value]);
  useLayoutEffect(
    () => () => {
      real.value = null;
      if (entered.value?.phase === "refused") {
        report(entered.value);
      }
    },
    [],
  );

  const commit = async (text = entered.value?.phase === "typing" ? entered.value.text : undefined) => {
    if (text === undefined) {
      return;
    }
    const sent: Entered = { text, phase: "sent", refusal: [] };
    entered.value = sent;
    const refusal = await apply(text).catch(noticesOf);
    await drawn();
    if (refusal.length > 0 && real.value === null) {
      report({ ...sent, refusal });
    } else if (entered.value === sent) {
      entered.value = refusal.length > 0 ? { text, phase: "refused", refusal, over: real.value ?? value } : null;
    }
  };

  const { text = value, refusal = [], phase = "sent" } = entered.value ?? {};
  return {
    text,
    refusal,
    isSettled: phase === "sent",
    type: (text) => {
      entered.value = { text, phase: "typing", refusal };
    },
    commit,
    abandon: () => {
      entered.value = null;
    },
  };
}
