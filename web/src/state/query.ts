// A query whose answer is refreshed whenever the copy or the request changes.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Name, RequestOf, ResultOf } from "../api/messages";
import { noticesOf } from "../api/refusal";
import type { Notice, Reply } from "../api/types";
import { keyOf } from "./key";
import { ask, revision } from "./session";

export interface Query<T> {
  /** The latest answer. It is kept while the next request is pending, and if that request is refused. */
  reply: Reply<T> | null;
  /** Why the latest request was refused, if it was. */
  refusal: Notice[];
  /** Whether `reply` answers the present request, though perhaps for the copy before the latest edit. */
  isForRequest: boolean;
  /** Whether the copy or the request has changed since the latest answer. */
  isStale: boolean;
}

/** Asks nothing while `request` is `undefined`. A slow query lets the others of the same redraw go first. */
export function useQuery<N extends Name>(
  name: N,
  request: RequestOf<N> | undefined,
  { isSlow = false } = {},
): Query<ResultOf<N>> {
  const key = keyOf(request);
  const copy = revision.value;
  const [answered, setAnswered] = useState({
    reply: null as Reply<ResultOf<N>> | null,
    keyOfReply: "",
    refusal: [] as Notice[],
    key: "",
    copy: null as typeof copy | null,
  });
  const isStale = answered.key !== key || answered.copy !== copy;

  // One request at a time, so that a slider's many values never queue up: the next request uses the latest value.
  const isAsking = useRef(false);
  useLayoutEffect(() => {
    if (!isStale || isAsking.current || request === undefined) {
      return;
    }
    isAsking.current = true;
    (isSlow ? Promise.resolve().then(() => ask(name, request)) : ask(name, request))
      .then(
        (reply) => ({ reply, keyOfReply: key, refusal: [] }),
        (error) => ({ ...answered, refusal: noticesOf(error) }),
      )
      .then((outcome) => {
        isAsking.current = false;
        setAnswered({ ...outcome, key, copy });
      });
  });

  const refusal = request === undefined ? [] : answered.refusal;
  return { reply: answered.reply, refusal, isForRequest: answered.keyOfReply === key, isStale };
}
