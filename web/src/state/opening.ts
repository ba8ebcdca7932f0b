// From files to an open copy: choosing among several, finding a save its game, and starting the proof.

import { signal } from "@preact/signals";
import { Engine } from "../api/engine";
import { noticesOf } from "../api/refusal";
import type { Found, NamedBytes, Notice, Source, TrackMap } from "../api/types";
import { Job } from "./job";
import { go } from "./navigation";
import { mayDiscardEdits } from "./question";
import { adopt, opened, retake, steps } from "./session";
import { Transient } from "./status";

export interface Candidate {
  source: Source;
  found: Found;
}

/** What the Open screen is waiting for. */
export type Stage =
  | { kind: "nothing" }
  | { kind: "reading" }
  | { kind: "choice"; candidates: Candidate[] }
  | { kind: "game"; save: Candidate; games: Candidate[] };

export const stage = signal<Stage>({ kind: "nothing" });
/** Why the latest files were not opened. */
export const refusal = new Transient<Notice[]>();
/** The tracks of the latest disks that hold no copy, which may show why. */
export const refusedDisks = new Transient<{ name: string; map: TrackMap }[]>();
export const proof = new Job("prove");

/** The worker that is reading files. It replaces the current worker only once its copy is open. */
let reader: Engine | null = null;
/** Callbacks to run once a copy is open. They apply the edits that came with the copy. */
let afterwards: (() => Promise<void>)[] = [];

export function cancelOpening(): void {
  reader?.stop();
  reader = null;
  afterwards = [];
  stage.value = { kind: "nothing" };
}

/** Runs `work` in a new worker. On a refusal, the screen shows why and returns to its previous state. */
async function read<T>(work: (engine: Engine) => Promise<T>): Promise<[T, Engine] | null> {
  const before: Stage = stage.value.kind === "reading" ? { kind: "nothing" } : stage.value;
  reader?.stop();
  const engine = new Engine();
  reader = engine;
  refusal.value = null;
  stage.value = { kind: "reading" };
  go("open");
  try {
    const result = await work(engine);
    reader = null;
    stage.value = before;
    return [result, engine];
  } catch (error) {
    engine.stop();
    if (reader === engine) {
      refusal.value = noticesOf(error);
      stage.value = before;
    }
    return null;
  }
}

/** Every copy in these files, and a notice for each file that has none, with its tracks if it is a disk. */
async function copiesIn(engine: Engine, files: NamedBytes[]) {
  const candidates: Candidate[] = [];
  const notices: Notice[] = [];
  const disks: NonNullable<typeof refusedDisks.value> = [];
  for (const file of files) {
    try {
      const { result } = await engine.call("look", file);
      candidates.push(...result.map((found, number) => ({ found, source: { copy: { file, number } } })));
    } catch (error) {
      if (engine.isStopped) {
        throw error;
      }
      notices.push(...noticesOf(error));
      const tracks = await engine.call("track_map", file).catch(() => null);
      disks.push(...(tracks ? [{ name: file.name, map: tracks.result }] : []));
    }
  }
  return { candidates, notices, disks };
}

/** Opens files, and returns whether they hold a copy. If so, `andThen` runs once that copy is open. */
export async function openFiles(files: NamedBytes[], andThen: () => Promise<void>): Promise<boolean> {
  const looked = await read((engine) => copiesIn(engine, files));
  if (!looked) {
    return false;
  }
  const [{ candidates, notices, disks }, engine] = looked;
  engine.stop();
  const [first, second] = candidates;
  const waiting = stage.value;
  if (first && waiting.kind === "game" && candidates.some(isGame)) {
    afterwards.push(andThen);
    await offerGames(waiting.save, candidates.filter(isGame));
  } else if (first && second) {
    afterwards = [andThen];
    stage.value = { kind: "choice", candidates };
  } else if (first) {
    afterwards = [andThen];
    await choose(first, []);
  }
  refusal.value = [...(refusal.value ?? []), ...notices];
  refusedDisks.value = disks;
  return first !== undefined;
}

function isGame({ found }: Candidate): boolean {
  return !found.is_save;
}

async function offerGames(save: Candidate, games: Candidate[]): Promise<void> {
  stage.value = { kind: "game", save, games };
  if (games.length === 1 && games[0]) {
    await open(save.source, games[0].source);
  }
}

/**
 * Opens a candidate. A save that came with one game takes that game. For any other save, the user chooses among the games
 * that came with it and the game that is open.
 */
export async function choose(candidate: Candidate, others: Candidate[]): Promise<void> {
  if (!candidate.found.needs_game) {
    return open(candidate.source, null);
  }
  const [onlyGame, anotherGame] = others.filter(isGame);
  if (onlyGame && !anotherGame) {
    return offerGames(candidate, [onlyGame]);
  }
  stage.value = { kind: "game", save: candidate, games: [...others, ...openGame()].filter(isGame) };
}

function openGame(): Candidate[] {
  const copy = opened.value;
  return copy ? [{ source: copy.opening.source, found: copy.identity.result }] : [];
}

export async function open(source: Source, game: Source | null): Promise<void> {
  const opening = { source, game };
  // The open save is only being given its game, and so keeps its edits.
  const isSameSave = typeof source === "object" && source === opened.value?.opening.source;
  const kept = isSameSave ? steps.value : [];
  const result = await read(async (engine) => {
    const identity = await engine.call("open", opening);
    await retake(engine, kept);
    return identity;
  });
  if (!result) {
    return;
  }
  const [identity, engine] = result;
  const keepsEveryEdit = isSameSave && kept === steps.value;
  const isAgreed = keepsEveryEdit || (await mayDiscardEdits());
  const tasks = afterwards;
  cancelOpening();
  if (!isAgreed) {
    return engine.stop();
  }
  await adopt(engine, { opening, identity }, kept);
  if (!identity.result.needs_game) {
    proof.start(null);
  }
  for (const task of tasks) {
    await task();
  }
}
