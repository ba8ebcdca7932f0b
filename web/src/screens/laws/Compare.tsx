// The exact odds of one blow under each law.

import { signal } from "@preact/signals";
import { Fragment, type VNode } from "preact";
import type { LawFigures, Notice, Pair, Weight } from "../../api/types";
import { Check } from "../../parts/Controls";
import { DocumentView, More, Wide } from "../../parts/DocumentView";
import { Notices } from "../../parts/Notices";
import { lawsView, mapping } from "../../state/laws";
import { useQuery } from "../../state/query";
import { digits, percent } from "../../words";
import { Chart } from "./Chart";
import type { Point, Series } from "./drawing";
import { Fighters } from "./Fighters";
import { type Matchup, useMatchup } from "./matchup";
import { LawName } from "./styles";

const hasFractions = signal(false);

function chance(x: number, y: number, weight: Weight, total: Weight): Point {
  return { x, y, detail: `${digits(weight)} / ${digits(total)}` };
}

function distribution({ weights, total }: LawFigures): Point[] {
  const share = (weight: Weight) => Number(digits(weight)) / Number(digits(total));
  return weights.map(([damage, weight]) => chance(damage, share(weight), weight, total));
}

function byArmour({ by_armour = [] }: LawFigures): Point[] {
  return by_armour.map(({ mean, exact }, armour) => ({ x: armour, y: mean, detail: exact }));
}

function kills({ kill_within = [] }: LawFigures): Point[] {
  return kill_within.map((kill, index) => chance(index + 1, kill.chance, kill.weight, kill.total));
}

/** The number of blows at which the first law's kill chance reaches 50%, or else infinity, meaning the last. */
function likelyKill([first]: Series[]): number {
  return first?.points.find(({ y }) => y >= 0.5)?.x ?? Number.POSITIVE_INFINITY;
}

interface HeadlineProps {
  matchup: Matchup;
  laws: Pair["laws"];
  isOutOfDate: boolean;
}

function Headline({ matchup, laws, isOutOfDate }: HeadlineProps): VNode {
  const means = Object.entries(laws);
  const showCampaign = () => {
    lawsView.value = "campaign";
  };
  return (
    <>
      {isOutOfDate && <p class="notice warning">Out of date: these are the last figures that could be worked out.</p>}
      <p class="answer" hidden={isOutOfDate}>
        {matchup.deals} on average{" "}
        {means.map(([law, { mean }], index) => (
          <Fragment key={law}>
            <b>{mean.toFixed(1)}</b> under <LawName law={law} />
            {[".", " and "][means.length - 1 - index] ?? ", "}
          </Fragment>
        ))}
      </p>
      <p>
        <button type="button" class="link" onClick={showCampaign}>
          Which law makes the whole game easier?
        </button>
      </p>
      <More title="What each law is, and its exact mean">
        <Summary laws={laws} />
      </More>
    </>
  );
}

function Summary({ laws }: { laws: Pair["laws"] }): VNode {
  return (
    <Wide>
      <table class="listing summary">
        <thead>
          <tr>
            <th scope="col">Law</th>
            {["Mean", "Exactly", "No damage", "Most"].map((heading) => (
              <th scope="col" class="number" key={heading}>
                {heading}
              </th>
            ))}
            <th scope="col" class="roomy">
              What it is
            </th>
          </tr>
        </thead>
        <tbody>
          {Object.entries(laws).map(([law, { mean, exact_mean, no_damage, max, description }]) => (
            <tr key={law}>
              <th scope="row">
                <LawName law={law} />
              </th>
              <td class="number">{mean.toFixed(2)}</td>
              <td class="number">{exact_mean}</td>
              <td class="number">{percent(no_damage)}</td>
              <td class="number">{max}</td>
              <td class="hint roomy">{description}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Wide>
  );
}

function Charts({ pair }: { pair: Pair }): VNode {
  const laws = Object.entries(pair.laws);
  const series = (pointsOf: (figures: LawFigures) => Point[]): Series[] =>
    laws.map(([law, figures]) => ({ law, name: law, points: pointsOf(figures) })).filter(({ points }) => points.length);
  const [, first] = laws[0] ?? [];
  const differing = laws.filter(([, { armour }]) => armour !== first?.armour);
  const ownArmour = differing.map(([law, { armour }]) => `${armour} as ${law} counts it`);
  const killing = series(kills);
  const hasDetails = hasFractions.value;
  return (
    <>
      <div class="halves">
        <Chart
          title="The chance of each damage"
          axis="Damage"
          kind="bars"
          series={series(distribution)}
          start={first?.quantiles.p50}
          hasDetails={hasDetails}
          format={percent}
        />
        <Chart
          title="Mean damage as armour rises"
          axis="Armour in all"
          kind="lines"
          series={series(byArmour)}
          start={first?.armour}
          note={
            ownArmour.length > 0
              ? `The defender has armour ${first?.armour}, but ${ownArmour.join(" and ")}.`
              : undefined
          }
          hasDetails={hasDetails}
          format={(mean) => mean.toFixed(2)}
        />
      </div>
      {killing.length > 0 && (
        <Chart
          title={`The chance to kill, from ${pair.defender_hp} hit points`}
          axis="Blows"
          kind="lines"
          series={killing}
          start={likelyKill(killing)}
          hasDetails={hasDetails}
          format={percent}
        />
      )}
    </>
  );
}

/** `shownAlready` are the notices that stand beside the formula. */
export function Compare({ shownAlready }: { shownAlready: Notice[] }): VNode {
  const matchup = useMatchup();
  const request = matchup.request && { ...matchup.request, mapping: mapping.value, by_armour: true };
  const { reply, refusal, isStale } = useQuery("compare", request);
  const isRefused = refusal.length > 0;
  const notices = isRefused ? refusal : (reply?.notices ?? []);
  return (
    <>
      <section class="card" aria-label="Answer">
        {reply && <Headline matchup={matchup} laws={reply.result.laws} isOutOfDate={isRefused} />}
        <Notices notices={notices.filter(({ cause }) => shownAlready.every((other) => other.cause !== cause))} />
      </section>
      <Fighters matchup={matchup} />
      {reply && (
        <div class={isRefused ? "stack odds outdated" : "stack odds"} aria-busy={isStale}>
          <Charts pair={reply.result} />
          <section class="card">
            <Check
              label="Exact fractions under the charts"
              isChecked={hasFractions.value}
              onChange={(isChecked) => {
                hasFractions.value = isChecked;
              }}
            />
            <More title="All the figures, as tables">
              <DocumentView document={reply.text} />
            </More>
          </section>
        </div>
      )}
    </>
  );
}
