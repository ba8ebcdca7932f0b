// A long-running job, in a worker of its own. Cancelling the job terminates that worker.

import { computed, signal } from "@preact/signals";
import { Engine } from "../api/engine";
import type { Name, RequestOf, ResultOf } from "../api/messages";
import { noticesOf } from "../api/refusal";
import type { Notice, Reply } from "../api/types";
import { opened, type Revision, replay, revision, settled } from "./session";

export interface Done<T> {
  phase: "done";
  reply: Reply<T>;
  /** The revision of the copy that the job ran on. */
  of: Revision;
}

export type JobState<T> =
  | { phase: "idle" }
  | { phase: "running"; share: number | null }
  | { phase: "cancelled" }
  | { phase: "refused"; notices: Notice[] }
  | Done<T>;

export class Job<N extends Name> {
  readonly state = signal<JobState<ResultOf<N>>>({ phase: "idle" });
  /** Whether the copy has been edited since the result was computed. */
  readonly isOutOfDate = computed(() => {
    const state = this.state.value;
    return state.phase === "done" && state.of.steps.at(-1) !== revision.value.steps.at(-1);
  });
  #engine: Engine | null = null;

  constructor(readonly name: N) {
    opened.subscribe(() => this.#end({ phase: "idle" }));
  }

  /** Starts the job, replacing any earlier run. Returns `null` unless the job completes. */
  async start(request: RequestOf<N>): Promise<Done<ResultOf<N>> | null> {
    this.#end({ phase: "running", share: null });
    const engine = new Engine();
    this.#engine = engine;
    const state = await this.#run(engine, request);
    if (this.#engine !== engine) {
      return null;
    }
    this.#end(state);
    return state.phase === "done" ? state : null;
  }

  cancel(): void {
    this.#end({ phase: "cancelled" });
  }

  async #run(engine: Engine, request: RequestOf<N>): Promise<JobState<ResultOf<N>>> {
    try {
      const of = await settled();
      await replay(engine, of);
      const reply = await engine.call(this.name, request, (share) => {
        this.state.value = { phase: "running", share };
      });
      return { phase: "done", reply, of };
    } catch (error) {
      return { phase: "refused", notices: noticesOf(error) };
    }
  }

  #end(state: JobState<ResultOf<N>>): void {
    this.#engine?.stop();
    this.#engine = null;
    this.state.value = state;
  }
}
