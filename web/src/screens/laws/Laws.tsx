// The laws side by side: in one blow, in a fight, and in the whole game.

import type { VNode } from "preact";
import type { Notice } from "../../api/types";
import { Switch } from "../../parts/Buttons";
import { comparisonRequest, LAWS_VIEWS, type LawsView, lawsView, rulesFile } from "../../state/laws";
import { useQuery } from "../../state/query";
import { Blow } from "./Blow";
import { Campaign } from "./Campaign";
import { Compare } from "./Compare";
import { Fight } from "./Fight";
import { Installing } from "./Installing";
import { LawPanel } from "./LawPanel";

const TITLES: Record<LawsView, string> = { compare: "Odds", blow: "One blow", fight: "Fight", campaign: "Campaign" };

function isOfTheLaws({ about, source }: Notice): boolean {
  return about.includes("define") || about.includes("armour_scale") || source === rulesFile.value?.name;
}

export function Laws(): VNode {
  const comparison = useQuery("compare", comparisonRequest.value, comparisonRequest.value);
  const notices = comparison.refusal.length > 0 ? comparison.refusal : (comparison.reply?.notices ?? []);
  const defined = comparison.reply?.result.defined ?? [];
  const view = lawsView.value;
  return (
    <div class="laws">
      <h1 class="unseen">Laws</h1>
      <LawPanel notices={notices.filter(isOfTheLaws)} />
      <div class="stack study">
        <Switch
          label="Study"
          options={LAWS_VIEWS}
          chosen={view}
          onChoose={(chosen) => {
            lawsView.value = chosen;
          }}
          textOf={(name) => TITLES[name]}
        />
        {view === "compare" && <Compare query={comparison} notices={notices.filter((one) => !isOfTheLaws(one))} />}
        {view === "blow" && <Blow />}
        {view === "fight" && <Fight defined={defined} />}
        {view === "campaign" && <Campaign />}
      </div>
      <Installing defined={defined} />
    </div>
  );
}
