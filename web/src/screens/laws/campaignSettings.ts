// The campaign that is played and fitted to. The settings survive a visit to another screen, as the result does.

import { computed, signal } from "@preact/signals";
import type { Beside, CampaignRequest, NamedBytes } from "../../api/types";
import { mapping } from "../../state/laws";
import { WholeNumber } from "../../state/number";
import { opened, steps } from "../../state/session";
import { party } from "./PartyChoice";

export const settings = signal({ runs: "100", level: "", beside: "", hasDetails: false });
export const otherCopy = signal<NamedBytes | null>(null);

opened.subscribe(() => {
  otherCopy.value = null;
});

export function change(some: Partial<typeof settings.value>): void {
  settings.value = { ...settings.value, ...some };
}

export const level = computed(() => new WholeNumber(settings.value.level, 1));

/** The copies that the campaign can be compared with. The first is the default. */
export const others = computed(() => {
  const all: { key: string; label: string; beside: Beside | null }[] = [];
  if (otherCopy.value) {
    all.push({ key: "other", label: otherCopy.value.name, beside: { other: otherCopy.value } });
  }
  if (steps.value.length > 0) {
    all.push({ key: "original", label: "the game without my edits", beside: "original" });
  }
  return [...all, { key: "nothing", label: "nothing", beside: null }];
});

export const campaignRequest = computed<CampaignRequest>(() => {
  const { runs, hasDetails } = settings.value;
  const levels = level.value.value === null ? [] : [level.value.value];
  const details = { stages: hasDetails, groups: hasDetails, outfits: hasDetails, assumptions: hasDetails };
  const unused = { laws: [], vary: [], fit: [], csv: false, plot: false };
  return { party: party.value, levels, mapping: mapping.value, runs: Number(runs), ...details, ...unused };
});
