// Messages about the user's latest action. Each lasts until the next edit, screen or file.

import { computed, signal } from "@preact/signals";
import type { Notice } from "../api/types";
import { screen } from "./navigation";
import { revision } from "./session";

/** How often the user has dropped or chosen files. */
export const deliveries = signal(0);

/** Changes with anything that can take away a message's cause. */
export const moment = computed(() => [revision.value, screen.value, deliveries.value]);

/** A value that is gone once the moment at which it was set has passed. */
export class Passing<T> {
  readonly #held = signal<{ value: T | null; at: unknown }>({ value: null, at: null });

  get value(): T | null {
    const { value, at } = this.#held.value;
    return at === moment.value ? value : null;
  }

  set value(value: T | null) {
    this.#held.value = { value, at: moment.peek() };
  }
}

export interface Status {
  headline: string | null;
  notices: Notice[];
  /** Other ways to do what was refused. */
  remedies?: { label: string; run: () => void }[];
}

/** What the bar at the foot of the page says. */
export const status = new Passing<Status>();
