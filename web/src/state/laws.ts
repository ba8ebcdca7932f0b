// The user's choices on the Laws screen. They survive a visit to another screen.

import { computed, signal } from "@preact/signals";
import type { Cell, MappingRequest, NamedBytes } from "../api/types";
import { go } from "./navigation";
import { opened, steps } from "./session";

export const LAWS_VIEWS = ["compare", "blow", "fight", "campaign"] as const;
export type LawsView = (typeof LAWS_VIEWS)[number];

export const STRIKES = { blow: "Blow", backstab: "Backstab", guarded: "Blow at a guard", shot: "Shot" };

/** A champion by index, or a monster of a level. */
export interface Fighter {
  champion: number | null;
  level: string;
}

export const lawsView = signal<LawsView>("compare");
export const lawName = signal("mine");
export const formula = signal("");
export const PLAIN_SCALE = "1";
export const armourScale = signal(PLAIN_SCALE);
export const rulesFile = signal<NamedBytes | null>(null);

export const attacker = signal<Fighter>({ champion: null, level: "5" });
export const defender = signal<Fighter>({ champion: 0, level: "5" });
/** One of `STRIKES`, or a spell's name. */
export const attack = signal("blow");
/** The cell of the monster or team to fight. A slot number would not do, since edits move slots. */
export const foeCell = signal<Cell | null>(null);

opened.subscribe(() => {
  foeCell.value = null;
});

export const mapping = computed<MappingRequest>(() => ({
  armour_scale: armourScale.value,
  define: formula.value.trim() === "" ? [] : [`${lawName.value} = ${formula.value}`],
  param: [],
  rules: rulesFile.value ?? undefined,
}));

/** Whether the user has typed a formula that no edit has installed. */
export const hasUninstalledFormula = computed(() => {
  const [typed] = mapping.value.define;
  const edits = steps.value.flatMap(({ request }) => request.edits);
  const installed = edits.flatMap((edit) => (typeof edit === "object" && "rules" in edit ? edit.rules.define : []));
  return typed !== undefined && !installed.includes(typed);
});

/** The request fields that a comparison and a single blow share. */
export const bout = computed(() => ({
  attacker: phrase(attacker.value),
  defender: phrase(defender.value),
  stance: { backstab: attack.value === "backstab", guard: attack.value === "guarded", double_damage: false },
  throw: { shoot: attack.value === "shot", cast: attack.value in STRIKES ? undefined : attack.value },
}));

export const comparisonRequest = computed(() => ({ ...bout.value, mapping: mapping.value, by_armour: true }));

function phrase({ champion, level }: Fighter): string {
  return champion === null ? `monster:level=${level || 0}` : String(champion);
}

export function sendToFight(cell: Cell): void {
  foeCell.value = cell;
  lawsView.value = "fight";
  go("laws");
}
