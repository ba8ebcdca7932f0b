// Keeps the edits in the browser's storage, and offers those of earlier visits to the same copy.

import { computed, effect, signal } from "@preact/signals";
import { applyFiles, headline } from "./editing";
import { keyOf } from "./key";
import { hasUninstalledFormula, ownLaw } from "./laws";
import { ask, type Opened, opened, type Step, settled, steps } from "./session";
import { newKey, packed, store, storedFor, unpacked, type Work } from "./storage";

/** A burst of edits is stored once, so that storing does not slow it. */
const MILLISECONDS_OF_QUIET = 200;

const RESTORED = "Your earlier edits";

/** Work from an earlier visit. */
export interface Earlier {
  key: string;
  work: Work;
  /** The step that restored the work's edits, or `true` once work without edits is restored. */
  restoredBy?: Step | true;
}

const earlier = signal<Earlier[]>([]);
let ownKey = "";

function isRestored({ restoredBy }: Earlier): boolean {
  return restoredBy === true || (restoredBy !== undefined && steps.value.includes(restoredBy));
}

/** Undoing a restore puts that work on offer again. */
export const offered = computed(() => earlier.value.filter((one) => !isRestored(one)));

/** Whether the storage holds the present edits. */
export const keeping = signal<"pending" | "kept" | "refused">("kept");

const uninstalledLaw = computed(() => (hasUninstalledFormula.value ? ownLaw.value : null));

/** The present edits, and the law that no edit holds. */
async function presentWork(): Promise<[Work | null, Opened | null]> {
  const [{ files }, { steps, opened }] = await Promise.all([ask("snapshot", null), settled()]);
  const [step, law] = [steps.at(-1), uninstalledLaw.value];
  const restored = earlier.value.find(({ restoredBy }) => restoredBy === step)?.work.latest;
  const work = { when: Date.now(), latest: step ? (restored ?? headline(step)) : null, law };
  return [step || law ? { ...work, files: step ? packed(files) : [] } : null, opened];
}

function write(work: Work | null): boolean {
  // Earlier work is deleted only while this visit's work holds it, and is written back before that ends.
  const undone = earlier.value.filter((one) => one.restoredBy && !isRestored(one));
  const isKept = undone.every((one) => store(one.key, one.work)) && store(ownKey, work);
  for (const one of earlier.value.filter((one) => isKept && isRestored(one))) {
    store(one.key, null);
  }
  return isKept;
}

/** Stores the present work now. */
export async function keep(): Promise<void> {
  try {
    const [work, copy] = await presentWork();
    if (copy === opened.value) {
      keeping.value = write(work) ? "kept" : "refused";
    }
  } catch {
    keeping.value = "refused";
  }
}

/** Deletes this visit's work from the storage, since the user has thrown it away. */
export function forgetPresentWork(): void {
  store(ownKey, null);
}

export async function restore(chosen: Earlier): Promise<void> {
  const { files, law } = chosen.work;
  const restoredBy =
    files.length === 0 || (await applyFiles({ edits: [{ files: unpacked(files) }], force: false }, RESTORED));
  if (restoredBy) {
    ownLaw.value = law ?? ownLaw.value;
    earlier.value = earlier.value.map((one) => (one === chosen ? { ...one, restoredBy } : one));
  }
}

export function discard(chosen: Earlier): void {
  store(chosen.key, null);
  earlier.value = earlier.value.filter((one) => one !== chosen);
}

/** Lists a copy's stored work. Of several visits that left the same, only the latest is kept. */
function findEarlier(sha256: string): Earlier[] {
  const byContent = new Map<string, Earlier>();
  for (const [key, work] of storedFor(sha256)) {
    const content = keyOf([work.files, work.law]);
    if (byContent.has(content)) {
      store(key, null);
    } else {
      byContent.set(content, { key, work });
    }
  }
  return [...byContent.values()];
}

export function startKeeping(): void {
  opened.subscribe((copy) => {
    // A save that is given its game is opened again with its edits, and its visit goes on.
    if (copy && steps.peek().length === 0) {
      ownKey = newKey(copy.identity.result.sha256);
      earlier.value = findEarlier(copy.identity.result.sha256);
    }
  });
  effect(() => {
    const [copy] = [opened.value, steps.value, uninstalledLaw.value, earlier.value];
    keeping.value = copy ? "pending" : "kept";
    const timer = copy ? setTimeout(keep, MILLISECONDS_OF_QUIET) : undefined;
    return () => clearTimeout(timer);
  });
}
