// The user's own law, and the choices on the Laws screen that other screens use too.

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

/** Whether the user has typed a formula, and the last law to be installed is not that formula with these values. */
export const hasUninstalledFormula = computed(() => {
  const { define, armour_scale, param } = mapping.value;
  const edits = steps.value.flatMap(({ request }) => request.edits);
  const rules = edits.flatMap((edit) => (typeof edit === "object" && "rules" in edit ? [edit.rules] : []));
  const last = rules.findLast(({ law }) => law !== undefined);
  const used = last?.param.map((one) => one.split("=")[0]) ?? [];
  const isInstalled =
    last?.define[0] === define[0] &&
    last?.armour_scale === armour_scale &&
    param.every((one) => last?.param.includes(one) || !used.includes(one.split("=")[0]));
  return define.length > 0 && !isInstalled;
});

export function sendToFight(cell: Cell): void {
  foeCell.value = cell;
  lawsView.value = "fight";
  go("laws");
}
