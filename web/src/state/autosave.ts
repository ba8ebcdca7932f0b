// Keeps this visit's edits and law in the browser's storage, and knows which earlier work is left to offer.

import { computed, effect, signal } from "@preact/signals";
import { headline } from "./editing";
import { keyOf } from "./key";
import { ownLaw } from "./laws";
import { ask, opened, type Step, settled, steps } from "./session";
import { type Content, newKey, packed, type Stored, store, stored, versionOf } from "./storage";

/** A burst of edits is stored once, so that storing does not slow it. */
const MILLISECONDS_OF_QUIET = 200;

const PARTS = ["edits", "law"] as const;

/** Whether the storage holds the present work. */
export const autosave = signal<"pending" | "kept" | "refused">("kept");

/** The storage's work on the open copy, as it was last read. */
const inStorage = signal<Stored[]>([]);
/** Earlier work that this visit has taken up. Edits count as taken up only while their step is not undone. */
const takenUp = signal<{ earlier: Stored; step?: Step }[]>([]);
let visitKey = "";

const held = computed(() => takenUp.value.filter(({ step }) => !step || steps.value.includes(step)));

function isOwn({ key }: Stored): boolean {
  return PARTS.some((part) => key === `${visitKey} ${part}`);
}

/** Two pieces of work have the same key if they give the same edits or the same law. */
function contentKey(content: Content): string {
  return keyOf("law" in content ? content.law : content.files);
}

/** Work that later work replaces stays in the storage, and is offered again if that is undone or thrown away. */
export const offered = computed(() => {
  const others = inStorage.value.filter((one) => !isOwn(one));
  const replaced = [
    ...others.flatMap(({ work }) => work.replaces),
    ...held.value.map(({ earlier }) => versionOf(earlier)),
  ];
  return others.filter((one) => !replaced.includes(versionOf(one)));
});

function readStorage(): void {
  inStorage.value = opened.peek() ? stored(opened.peek()?.identity.result.sha256) : [];
}

/** Deletes the older work that `later` replaces, so that the storage does not grow with every visit. */
function deleteReplacedBy(later: Stored): void {
  for (const older of stored().filter((one) => later.work.replaces.includes(versionOf(one)))) {
    store(older.key, null);
  }
}

/** Records that this visit goes on from earlier work: from its edits since `step`, or else from its law. */
export function takeUp(earlier: Stored, step?: Step): void {
  deleteReplacedBy(earlier);
  takenUp.value = [...takenUp.value, { earlier, step }];
  readStorage();
}

export function discard(earlier: Stored): void {
  deleteReplacedBy(earlier);
  if (stored().some((one) => versionOf(one) === versionOf(earlier))) {
    store(earlier.key, null);
  }
  readStorage();
}

/** Returns whether the storage holds `content` now. */
function write(part: (typeof PARTS)[number], content: Content | null, step?: Step): boolean {
  const key = `${visitKey} ${part}`;
  if (!content) {
    return store(key, null);
  }
  // Earlier work may also have come back from its saved file, or by hand.
  for (const same of offered.value.filter(({ work }) => contentKey(work.content) === contentKey(content))) {
    takeUp(same, step);
  }
  const ofPart = held.value.filter((one) => (one.step ? "edits" : "law") === part);
  const replaces = ofPart.map(({ earlier }) => versionOf(earlier));
  const former = inStorage.value.find((one) => one.key === key)?.work;
  const isSame = former && contentKey(former.content) === contentKey(content);
  const copy = opened.value?.identity.result.name ?? "";
  return store(key, { copy, when: isSame ? former.when : Date.now(), content, replaces });
}

/** Stores the present work now. */
export async function saveInBrowser(): Promise<void> {
  try {
    const [{ files }, now] = await Promise.all([ask("snapshot", null), settled()]);
    if (now.opened !== opened.value) {
      return;
    }
    const step = now.steps.at(-1);
    const restored = takenUp.value.find((one) => step && one.step === step)?.earlier.work.content;
    const latest = restored && "latest" in restored ? restored.latest : step && headline(step);
    readStorage();
    const hasEdits = write("edits", latest && files.length > 0 ? { files: packed(files), latest } : null, step);
    const hasLaw = write("law", ownLaw.value.formula.trim() === "" ? null : { law: ownLaw.value });
    autosave.value = hasEdits && hasLaw ? "kept" : "refused";
    readStorage();
  } catch {
    autosave.value = "refused";
  }
}

/** Deletes this visit's edits from the storage, since the user has thrown them away. */
export function forgetEdits(): void {
  store(`${visitKey} edits`, null);
}

export function startAutosave(): void {
  opened.subscribe((copy) => {
    // A save that is given its game is opened again with its edits, and its visit goes on.
    if (copy && steps.peek().length === 0) {
      visitKey = newKey(copy.identity.result.sha256);
      takenUp.value = [];
    }
    readStorage();
  });
  effect(() => {
    const [copy] = [opened.value, steps.value, ownLaw.value, takenUp.value];
    autosave.value = copy ? "pending" : "kept";
    const timer = copy ? setTimeout(saveInBrowser, MILLISECONDS_OF_QUIET) : undefined;
    return () => clearTimeout(timer);
  });
  // Another tab may have stored more work, or deleted this visit's.
  addEventListener("storage", ({ key, newValue }) => {
    readStorage();
    if (opened.value && newValue === null && (key === null || key.startsWith(visitKey))) {
      saveInBrowser();
    }
  });
}
