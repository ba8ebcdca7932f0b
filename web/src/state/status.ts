// What the bar at the foot of the page says.

import { signal } from "@preact/signals";
import type { Notice } from "../api/types";

export interface Status {
  headline: string | null;
  notices: Notice[];
  /** Other ways to do what was refused. */
  remedies?: { label: string; run: () => void }[];
}

export const status = signal<Status | null>(null);
