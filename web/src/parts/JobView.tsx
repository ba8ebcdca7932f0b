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
  children: (reply: Reply<ResultOf<N>>) => ComponentChildren;
}

export function JobView<N extends Name>({ job, doing, children }: Props<N>): VNode | null {
  const state = job.state.value;
  switch (state.phase) {
    case "idle":
      return null;
    case "running":
      return <Progress doing={doing} share={state.share} onCancel={() => job.cancel()} />;
    case "cancelled":
      return <p role="status">Cancelled.</p>;
    case "refused":
      return <Notices notices={state.notices} />;
    case "done":
      return (
        <div class="stack">
          {job.isOutOfDate.value && <p class="hint">This is from before your latest change.</p>}
          <Notices notices={state.reply.notices} />
          {children(state.reply)}
        </div>
      );
  }
}
