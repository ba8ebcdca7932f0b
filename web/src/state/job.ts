// A long-running job, in a worker of its own. Cancelling the job terminates that worker.

import { signal } from "@preact/signals";
import { Engine } from "../api/engine";
import type { Name, RequestOf, ResultOf } from "../api/messages";
import { noticesOf } from "../api/refusal";
import type { Notice, Reply } from "../api/types";
import { keyOf } from "./key";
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
  /** The settings and the copy of the latest run. */
  readonly #basis = signal({ key: "", of: revision.peek() });
  #engine: Engine | null = null;

  constructor(readonly name: N) {
    opened.subscribe(() => this.#end({ phase: "idle" }));
  }

  /** Whether the latest run had other settings than these, or the copy has been edited since. */
  isOutOfDate(settings: unknown = null): boolean {
    const { key, of } = this.#basis.value;
    return key !== keyOf(settings) || of.steps.at(-1) !== revision.value.steps.at(-1);
  }

  /**
   * Starts the job, replacing any earlier run. Returns `null` unless the job completes. `settings` are the controls'
   * values that the result depends on.
   */
  async start(request: RequestOf<N>, settings: unknown = request): Promise<Done<ResultOf<N>> | null> {
    this.#basis.value = { key: keyOf(settings), of: revision.peek() };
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
      if (this.#engine === engine) {
        this.#basis.value = { ...this.#basis.value, of };
      }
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
