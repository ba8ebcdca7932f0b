// A long-running job: its progress, and then its result.

import type { ComponentChildren, VNode } from "preact";
import type { Name, ResultOf } from "../api/messages";
import type { Reply } from "../api/types";
import type { Job } from "../state/job";
import { Notices } from "./Notices";

interface ProgressProps {
  doing: string;
  share: number | null;
  onCancel: () => void;
}

export function Progress({ doing, share, onCancel }: ProgressProps): VNode {
  return (
    <div class="progress">
      <span>{doing}…</span>
      {share === null ? <progress aria-label={doing} /> : <progress aria-label={doing} value={share} />}
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}

interface Props<N extends Name> {
  job: Job<N>;
  doing: string;
  /** The controls' present values, to compare with those that the job was started with. */
  settings?: unknown;
  /** What to show above a result that is out of date. With `null`, such a result is not shown at all. */
  whenOutOfDate?: ComponentChildren;
  children: (reply: Reply<ResultOf<N>>) => ComponentChildren;
}

export function JobView<N extends Name>({ job, doing, settings, whenOutOfDate, children }: Props<N>): VNode | null {
  const state = job.state.value;
  const isOutOfDate = job.isOutOfDate(settings);
  switch (state.phase) {
    case "running":
      return <Progress doing={doing} share={state.share} onCancel={() => job.cancel()} />;
    case "idle":
      return null;
    case "cancelled":
      return <p role="status">Cancelled.</p>;
    case "refused":
      return isOutOfDate ? null : <Notices notices={state.notices} />;
    case "done":
      if (isOutOfDate && whenOutOfDate === null) {
        return null;
      }
      return (
        <>
          {isOutOfDate && (
            <div class="notice warning row" role="status">
              <span class="grow">Out of date: this is from before your latest change.</span>
              {whenOutOfDate}
            </div>
          )}
          <div class={isOutOfDate ? "stack outdated" : "stack"}>
            {children(state.reply)}
            <Notices notices={state.reply.notices} />
          </div>
        </>
      );
  }
}
