// Which screen is shown, and what is selected on each.

import { batch, signal } from "@preact/signals";
import type { Cell, Place, Storey } from "../api/types";
import { opened } from "./session";

export const SCREENS = ["open", "champions", "equipment", "towers", "laws", "changes"] as const;
export type Screen = (typeof SCREENS)[number];

export const screen = signal<Screen>("open");
/** The current selections. `null` stands for the default: the first champion, or the main floor. */
export const champion = signal<number | null>(null);
export const storey = signal<Storey | null>(null);
export const cell = signal<Cell | null>(null);

opened.subscribe(() => {
  champion.value = null;
  storey.value = null;
  cell.value = null;
});

/** Goes to a screen and updates the URL, so that the browser's Back button works. */
export function go(to: Screen): void {
  screen.value = to;
  location.hash = to;
}

export function followAddress(): void {
  screen.value = SCREENS.find((name) => location.hash === `#${name}`) ?? "open";
}

export function selectCell(selected: Cell): void {
  batch(() => {
    storey.value = { tower: selected.tower, floor: selected.floor };
    cell.value = selected;
  });
}

export function show(place: Place): void {
  if ("champion" in place) {
    champion.value = place.champion;
    go("champions");
  } else {
    selectCell(place.cell);
    go("towers");
  }
}
