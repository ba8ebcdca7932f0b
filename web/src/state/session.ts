// The open copy and its edits. The page keeps them, so they can always be replayed into a new worker.

import { batch, computed, signal } from "@preact/signals";
import { Engine } from "../api/engine";
import type { Name, RequestOf, ResultOf } from "../api/messages";
import type { Identity, Notice, Opening, Reply, StepRequest } from "../api/types";

export interface Opened {
  opening: Opening;
  identity: Reply<Identity>;
}

/** One thing that the user did, and can undo. */
export interface Step {
  request: StepRequest;
  /** The step's title, if its changes are too many to list: its files, or what the user asked for. */
  title: string | null;
  changes: string[];
  notices: Notice[];
}

export const opened = signal<Opened | null>(null);
export const steps = signal<readonly Step[]>([]);
/** The steps that can be redone, with the next one last. */
export const undone = signal<readonly Step[]>([]);
/** Changes whenever the copy does. */
export const revision = computed(() => ({ opened: opened.value, steps: steps.value }));

/** The last step that was included in a download. */
const savedStep = signal<Step | undefined>(undefined);
export const hasUnsavedEdits = computed(() => steps.value.length > 0 && steps.value.at(-1) !== savedStep.value);

/** How many edits, undos and redos the user has asked for, whether or not they are done yet. */
export const editsAsked = signal(0);

const waiting = signal(0);
/** Whether the worker has calls to answer. */
export const isBusy = computed(() => waiting.value > 0);

let engine = new Engine();
let queue: Promise<unknown> = Promise.resolve();

/** Queues `work` behind all earlier work, so that the worker and `steps` never disagree. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  waiting.value = waiting.peek() + 1;
  const done = queue.then(async () => {
    if (engine.isStopped) {
      engine = new Engine();
      await replay(engine, revision.value);
    }
    return work();
  });
  queue = done.catch(() => {}).then(() => void waiting.value--);
  return done;
}

function editInTurn<T>(work: () => Promise<T>): Promise<T> {
  editsAsked.value += 1;
  return inTurn(work);
}

/** Waits until every pending edit is done, and the screen has asked for and drawn the result. */
export async function drawn(): Promise<void> {
  do {
    await queue;
    await new Promise((resume) => setTimeout(resume));
  } while (isBusy.peek());
}

export type Revision = typeof revision.value;

/** The copy's revision once every pending edit has finished. */
export function settled(): Promise<Revision> {
  return inTurn(async () => revision.value);
}

/** Opens this copy in a new worker, and replays its edits there. */
export async function replay(fresh: Engine, { opened, steps }: Revision): Promise<void> {
  if (opened) {
    await fresh.call("open", opened.opening);
  }
  await retake(fresh, steps);
}

export async function retake(holder: Engine, taken: readonly Step[]): Promise<void> {
  for (const step of taken) {
    await holder.call("edit", step.request);
  }
}

/** Makes a quick call about the copy in its current state. */
export function ask<N extends Name>(name: N, request: RequestOf<N>): Promise<Reply<ResultOf<N>>> {
  return inTurn(() => engine.call(name, request));
}

/** Replaces the current copy with the one that `holder` has opened and applied the `taken` steps to. */
export function adopt(holder: Engine, copy: Opened, taken: readonly Step[]): Promise<void> {
  return inTurn(async () => {
    engine.stop();
    engine = holder;
    batch(() => {
      opened.value = copy;
      steps.value = taken;
      undone.value = [];
    });
  });
}

/** Throws if a step is no longer what the user meant. It runs just before the step, after all earlier ones. */
export type Guard = (engine: Engine) => Promise<void>;

/** Applies a step. One that changes nothing is returned, but not added to the undo history. */
export function takeStep(request: StepRequest, title: string | null, guard?: Guard): Promise<Step> {
  return editInTurn(async () => {
    await guard?.(engine);
    const reply = await engine.call("edit", request);
    const step = { request, title, changes: reply.result, notices: reply.notices };
    if (step.changes.length > 0) {
      batch(() => {
        steps.value = [...steps.value, step];
        undone.value = [];
      });
    }
    return step;
  });
}

export function undoStep(): Promise<Step | undefined> {
  return editInTurn(async () => {
    const step = steps.value.at(-1);
    if (step) {
      await engine.call("rewind", steps.value.length - 1);
      batch(() => {
        steps.value = steps.value.slice(0, -1);
        undone.value = [...undone.value, step];
      });
    }
    return step;
  });
}

export function redoStep(): Promise<Step | undefined> {
  return editInTurn(async () => {
    const step = undone.value.at(-1);
    if (step) {
      await engine.call("edit", step.request);
      batch(() => {
        steps.value = [...steps.value, step];
        undone.value = undone.value.slice(0, -1);
      });
    }
    return step;
  });
}

export function markSaved(saved: Revision): void {
  savedStep.value = saved.steps.at(-1);
}
