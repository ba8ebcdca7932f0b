// The whole game, tower by tower, with a mod beside its stock game.

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { CampaignChart, CampaignLine, Reply } from "../../api/types";
import { Chooser } from "../../parts/Buttons";
import { Check, NumberBox, Select } from "../../parts/Controls";
import { DocumentView, More } from "../../parts/DocumentView";
import { JobView } from "../../parts/JobView";
import { Notices } from "../../parts/Notices";
import { useAttempt } from "../../state/attempt";
import { Job } from "../../state/job";
import { readFile } from "../../state/reading";
import { percent } from "../../words";
import { Chart } from "./Chart";
import { campaignRequest, change, level, otherCopy, others, settings } from "./campaignSettings";
import type { Series } from "./drawing";
import { PartyChoice } from "./PartyChoice";

const RUNS = ["20", "100", "1000", "10000"];

const campaign = new Job("campaign");

function seriesOf({ law, is_beside, towers }: CampaignLine, beside: string | null): Series {
  const points = towers.flatMap((figures, x) => {
    const [y, band] = figures ?? [];
    const detail = band ? `other parties: ${percent(band.low)} to ${percent(band.high)}` : "";
    // Twice the bands would hide the lines, so the copy beside has its ranges in the readings alone.
    return y === undefined ? [] : [{ x, y, detail, band: (!is_beside && band) || undefined }];
  });
  return { law, name: is_beside ? `${law}, ${beside}` : law, isDashed: is_beside, points };
}

function Result({ reply: { result, text } }: { reply: Reply<CampaignChart> }): VNode {
  const series = result.lines.map((line) => seriesOf(line, result.beside)).filter(({ points }) => points.length > 0);
  return (
    <>
      <section class="card" aria-label="Answer">
        {result.summary.map((sentence, index) => (
          <p class={index === 0 ? "answer" : undefined} key={sentence}>
            {sentence}
          </p>
        ))}
      </section>
      {series.length > 0 && (
        <Chart
          title="The share of fights that the party wins"
          axis="Tower"
          kind="lines"
          series={series}
          names={result.towers.map((name) => name.replace(" Tower", ""))}
          top={1}
          hasDetails
          format={percent}
        />
      )}
      <section class="card">
        <p class="hint">
          A party follows the route, levels up, takes what it finds, and fights each group of monsters many times. A
          band holds nine in ten other parties.
          {result.beside && ` Dashed lines are the same ${result.beside}.`}
        </p>
        <More title="All the findings, and the tables">
          <DocumentView document={text} />
        </More>
      </section>
    </>
  );
}

export function Campaign(): VNode {
  const { runs, beside, hasDetails } = settings.value;
  const [refusal, attempt] = useAttempt(beside);
  const other = others.value.find(({ key }) => key === beside) ?? others.value[0];
  const chooseOther = async (file: File) => {
    otherCopy.value = await readFile(file);
    change({ beside: "other" });
    return [];
  };

  const call = { request: campaignRequest.value, beside: other?.beside ?? null };
  const canPlay = level.value.isValidOrBlank;
  const play = () => canPlay && campaign.start(call);
  useEffect(() => {
    if (campaign.state.value.phase === "idle") {
      play();
    }
  }, []);
  const playButton = (text: string) => (
    <button type="button" class="primary" aria-disabled={!canPlay} onClick={play}>
      {text}
    </button>
  );

  return (
    <>
      <JobView job={campaign} doing="Playing" settings={canPlay && call} whenOutOfDate={playButton("Play it again")}>
        {(reply) => <Result reply={reply} />}
      </JobView>
      <section class="card">
        <h2>Play the whole game under each law</h2>
        <PartyChoice />
        <div class="row">
          <Select
            label="Compare with"
            value={other?.key ?? ""}
            options={others.value.map(({ key, label }) => [key, label])}
            onChoose={(beside) => change({ beside })}
          />
          <Chooser onChoose={([file]) => file && attempt(() => chooseOther(file))}>Another copy…</Chooser>
        </div>
        <Notices notices={refusal} />
        <div class="row">
          <Select
            label="Fights"
            value={runs}
            options={RUNS.map((n) => [n, `${n} for each group`])}
            onChoose={(runs) => change({ runs })}
          />
          <NumberBox
            label="Party’s level"
            number={level.value}
            whenBlank="earned"
            onInput={(level) => change({ level })}
          />
          <Check label="Details" isChecked={hasDetails} onChange={(hasDetails) => change({ hasDetails })} />
          {playButton("Play the campaign")}
        </div>
      </section>
    </>
  );
}
