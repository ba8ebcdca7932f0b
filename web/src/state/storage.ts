// The work that the browser's storage holds. Where storage is refused, nothing is found and nothing is written.

import type { NamedBytes } from "../api/types";
import type { OwnLaw } from "./laws";

export interface PackedFile {
  name: string;
  base64: string;
}

/** What one visit left of one copy: its edits, or the user's law. */
export type Content = { files: PackedFile[]; latest: string } | { law: OwnLaw };

export interface Work {
  /** The name of the copy's file. */
  copy: string;
  /** When the work last changed, in milliseconds since 1970. */
  when: number;
  /** The files give the edits again, and hold nothing else of the copy. `latest` is the last edit, in words. */
  content: Content;
  /** The versions of earlier work that this goes on from, and so replaces. */
  replaces: string[];
}

export interface Stored {
  key: string;
  work: Work;
}

/** The number is that of the format of `Work`. */
const PREFIX = "wych 1 ";

/** A key of its own for each visit, so that neither another tab nor a later visit overwrites the work. */
export function newKey(sha256: string): string {
  return `${PREFIX}${sha256} ${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
}

/** Work that another tab goes on with gets a new version. */
export function versionOf({ key, work }: Stored): string {
  return `${key} ${work.when}`;
}

function parsed([key, text]: [string, string]): Stored[] {
  try {
    const work: Work = JSON.parse(text);
    return work.content && Array.isArray(work.replaces) ? [{ key, work }] : [];
  } catch {
    return [];
  }
}

/** The work on the copy with this hash, or on any copy, newest first. */
export function stored(sha256 = ""): Stored[] {
  try {
    const entries = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX + sha256));
    return entries.flatMap(parsed).sort((one, other) => other.work.when - one.work.when);
  } catch {
    return [];
  }
}

/** Stores work, or with `null` deletes it. Returns whether the browser did so. */
export function store(key: string, work: Work | null): boolean {
  try {
    if (work) {
      localStorage.setItem(key, JSON.stringify(work));
    } else {
      localStorage.removeItem(key);
    }
    return true;
  } catch {
    return false;
  }
}

export function packed(files: NamedBytes[]): PackedFile[] {
  const base64 = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return files.map(({ name, bytes }) => ({ name, base64: base64(bytes) }));
}

export function unpacked(files: PackedFile[]): NamedBytes[] {
  return files.map(({ name, base64 }) => ({ name, bytes: Uint8Array.from(atob(base64), (one) => one.charCodeAt(0)) }));
}
