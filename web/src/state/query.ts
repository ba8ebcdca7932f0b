// A query whose answer is refreshed whenever the copy or the request changes.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Name, RequestOf, ResultOf } from "../api/messages";
import { noticesOf } from "../api/refusal";
import type { Notice, Reply } from "../api/types";
import { ask, revision } from "./session";

export interface Query<T> {
  /** The latest answer. It is kept while the next request is pending, and if that request is refused. */
  reply: Reply<T> | null;
  /** Why the latest request was refused, if it was. */
  refusal: Notice[];
  /** Whether the copy or the request has changed since the latest answer. */
  isStale: boolean;
}

/** Queries again whenever `key` changes. A request that holds a file is too large to serialise as its own key. */
export function useQuery<N extends Name>(
  name: N,
  request: RequestOf<N>,
  key: unknown = JSON.stringify(request),
): Query<ResultOf<N>> {
  const copy = revision.value;
  const [answered, setAnswered] = useState({
    reply: null as Reply<ResultOf<N>> | null,
    refusal: [] as Notice[],
    key: null as unknown,
    copy: null as typeof copy | null,
  });
  const isStale = answered.key !== key || answered.copy !== copy;

  // One request at a time, so that a slider's many values never queue up: the next request uses the latest value.
  const isAsking = useRef(false);
  useLayoutEffect(() => {
    if (!isStale || isAsking.current) {
      return;
    }
    isAsking.current = true;
    ask(name, request)
      .then(
        (reply) => ({ reply, refusal: [] }),
        (error) => ({ reply: answered.reply, refusal: noticesOf(error) }),
      )
      .then((outcome) => {
        isAsking.current = false;
        setAnswered({ ...outcome, key, copy });
      });
  });

  return { reply: answered.reply, refusal: answered.refusal, isStale };
}
