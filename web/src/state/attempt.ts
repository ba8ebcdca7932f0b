// Why a control's latest action was refused, for as long as that can still be the reason.

import { useState } from "preact/hooks";
import { noticesOf } from "../api/refusal";
import type { Notice } from "../api/types";
import { keyOf } from "./key";
import { messageScope } from "./status";

/** An action returns or throws the reasons for a refusal. */
type Attempt = (action: () => Promise<Notice[]>) => Promise<void>;

/** The refusal is gone after the next edit, screen or file, and once `settings`, which the action uses, change. */
export function useAttempt(settings?: unknown): [Notice[], Attempt] {
  const key = keyOf(settings);
  const [latest, setLatest] = useState({ refusal: [] as Notice[], key, at: messageScope.peek() });
  const attempt: Attempt = async (action) => {
    const refusal = await action().catch(noticesOf);
    setLatest({ refusal, key, at: messageScope.peek() });
  };
  const isCurrent = latest.refusal.length > 0 && latest.key === key && latest.at === messageScope.value;
  return [isCurrent ? latest.refusal : [], attempt];
}
