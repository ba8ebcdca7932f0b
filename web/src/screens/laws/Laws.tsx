// The laws side by side: in one blow, in a fight, and in the whole game.

import type { VNode } from "preact";
import { Switch } from "../../parts/Buttons";
import { LAWS_VIEWS, type LawsView, lawsView, mapping } from "../../state/laws";
import { useQuery } from "../../state/query";
import { Blow } from "./Blow";
import { Campaign } from "./Campaign";
import { Compare } from "./Compare";
import { Fight } from "./Fight";
import { Installing } from "./Installing";
import { LawPanel } from "./LawPanel";
import { LawsContext } from "./styles";

const TITLES: Record<LawsView, string> = { compare: "Odds", blow: "One blow", fight: "Fight", campaign: "Campaign" };

export function Laws(): VNode {
  const parameters = useQuery("parameters", mapping.value).reply?.result ?? [];
  const { reply, refusal } = useQuery("laws", mapping.value);
  const notices = refusal.length > 0 ? refusal : (reply?.notices ?? []);
  const view = lawsView.value;
  return (
    <LawsContext.Provider value={reply?.result ?? []}>
      <div class="laws">
        <h1 class="unseen">Laws</h1>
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
          {view === "compare" && <Compare shownAlready={notices} />}
          {view === "blow" && <Blow />}
          {view === "fight" && <Fight />}
          {view === "campaign" && <Campaign />}
        </div>
        <LawPanel parameters={parameters} notices={notices} />
        <Installing isFormulaSound={refusal.length === 0} />
      </div>
    </LawsContext.Provider>
  );
}
