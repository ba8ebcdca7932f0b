// The user's own law and the other choices on the Laws screen that more than that screen needs.

import { computed, signal } from "@preact/signals";
import type { Cell, MappingRequest, NamedBytes } from "../api/types";
import { go } from "./navigation";
import { opened, steps } from "./session";

export const LAWS_VIEWS = ["compare", "blow", "fight", "campaign"] as const;
export type LawsView = (typeof LAWS_VIEWS)[number];

export const PLAIN_SCALE = "1";

/** What the user has typed into the panel of the law. */
export interface OwnLaw {
  name: string;
  formula: string;
  armourScale: string;
  parameters: Record<string, string>;
}

export const lawsView = signal<LawsView>("compare");
export const ownLaw = signal<OwnLaw>({ name: "mine", formula: "", armourScale: PLAIN_SCALE, parameters: {} });
export const rulesFile = signal<NamedBytes | null>(null);
/** The cell of the monster or team to fight. A slot number would not do, since edits move slots. */
export const foeCell = signal<Cell | null>(null);

opened.subscribe(() => {
  foeCell.value = null;
});

export function changeLaw(some: Partial<OwnLaw>): void {
  ownLaw.value = { ...ownLaw.value, ...some };
}

export function setParameter(name: string, value: string): void {
  changeLaw({ parameters: { ...ownLaw.value.parameters, [name]: value } });
}

export const mapping = computed<MappingRequest>(() => {
  const { name, formula, armourScale, parameters } = ownLaw.value;
  return {
    armour_scale: armourScale,
    define: formula.trim() === "" ? [] : [`${name} = ${formula}`],
    param: Object.entries(parameters).map((parameter) => parameter.join("=")),
    rules: rulesFile.value ?? undefined,
  };
});

/** Whether the user has typed a formula that no edit has installed. */
export const hasUninstalledFormula = computed(() => {
  const [typed] = mapping.value.define;
  const edits = steps.value.flatMap(({ request }) => request.edits);
  const installed = edits.flatMap((edit) => (typeof edit === "object" && "rules" in edit ? edit.rules.define : []));
  return typed !== undefined && !installed.includes(typed);
});

export function sendToFight(cell: Cell): void {
  foeCell.value = cell;
  lawsView.value = "fight";
  go("laws");
}
