// Messages about the user's latest action. Each lasts until the next edit, screen or file.

import { computed, signal } from "@preact/signals";
import type { Notice } from "../api/types";
import { screen } from "./navigation";
import { revision } from "./session";

/** How often the user has dropped or chosen files. */
export const fileDrops = signal(0);

/** Changes with anything that can take away a message's cause. */
export const messageScope = computed(() => [revision.value, screen.value, fileDrops.value]);

/** A value that is gone once `messageScope` changes. */
export class Transient<T> {
  readonly #held = signal<{ value: T | null; at: unknown }>({ value: null, at: null });

  get value(): T | null {
    const { value, at } = this.#held.value;
    return at === messageScope.value ? value : null;
  }

  set value(value: T | null) {
    this.#held.value = { value, at: messageScope.peek() };
  }
}

export interface Status {
  headline: string | null;
  notices: Notice[];
  /** Other ways to do what was refused. */
  remedies?: { label: string; run: () => void }[];
}

/** What the bar at the foot of the page says. */
export const status = new Transient<Status>();
