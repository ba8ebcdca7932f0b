// The work that the browser's storage holds. Where storage is refused, nothing is found and nothing is written.

import type { NamedBytes } from "../api/types";
import type { OwnLaw } from "./laws";

/** One visit's edits of one copy. */
export interface Work {
  /** When the work last changed, in milliseconds since 1970. */
  when: number;
  /** The latest edit, in words. */
  latest: string | null;
  /** The files that give the edits again, each with its bytes in base 64. They hold nothing else of the copy. */
  files: { name: string; base64: string }[];
  /** The user's law, if no edit installs it. */
  law: OwnLaw | null;
}

/** The number is that of the format of `Work`. */
const PREFIX = "wych 1";

/** A key of its own for each visit, so that neither another tab nor a later visit overwrites the work. */
export function newKey(sha256: string): string {
  return `${PREFIX} ${sha256} ${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
}

function parsed(text: string): Work | null {
  try {
    const work = JSON.parse(text);
    return typeof work.when === "number" && Array.isArray(work.files) ? work : null;
  } catch {
    return null;
  }
}

/** The work on one copy, newest first, each with its key. */
export function storedFor(sha256: string): [string, Work][] {
  try {
    const ofCopy = Object.entries(localStorage).filter(([key]) => key.startsWith(`${PREFIX} ${sha256} `));
    const all = ofCopy.map(([key, text]): [string, Work | null] => [key, parsed(text)]);
    return all.filter((one): one is [string, Work] => one[1] !== null).sort(([, a], [, b]) => b.when - a.when);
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

export function packed(files: NamedBytes[]): Work["files"] {
  const base64 = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return files.map(({ name, bytes }) => ({ name, base64: base64(bytes) }));
}

export function unpacked(files: Work["files"]): NamedBytes[] {
  return files.map(({ name, base64 }) => ({ name, bytes: Uint8Array.from(atob(base64), (one) => one.charCodeAt(0)) }));
}
