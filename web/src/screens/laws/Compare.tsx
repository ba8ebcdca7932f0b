// The exact odds of one blow under each law.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Comparison, Document, LawFigures, Notice, Weight } from "../../api/types";
import { DocumentView, Wide } from "../../parts/DocumentView";
import { Notices } from "../../parts/Notices";
import type { Query } from "../../state/query";
import { digits, percent } from "../../words";
import { Chart, LawName } from "./Chart";
import type { Point, Series } from "./drawing";
import { Fighters } from "./Fighters";

function chance(x: number, y: number, weight: Weight, total: Weight): Point {
  return { x, y, exact: `${digits(weight)} / ${digits(total)}` };
}

function distribution({ weights, total }: LawFigures): Point[] {
  const share = (weight: Weight) => Number(digits(weight)) / Number(digits(total));
  return weights.map(([damage, weight]) => chance(damage, share(weight), weight, total));
}

function byArmour({ by_armour = [] }: LawFigures): Point[] {
  return by_armour.map(({ mean, exact }, armour) => ({ x: armour, y: mean, exact }));
}

function kills({ kill_within = [] }: LawFigures): Point[] {
  return kill_within.map((kill, index) => chance(index + 1, kill.chance, kill.weight, kill.total));
}

/** The number of blows at which the first law's kill chance reaches 50%, or else infinity, meaning the last. */
function likelyKill([first]: Series[]): number {
  return first?.points.find(({ y }) => y >= 0.5)?.x ?? Number.POSITIVE_INFINITY;
}

function Summary({ laws }: { laws: [string, LawFigures][] }): VNode {
  return (
    <section class="card">
      <h2>One blow, exactly</h2>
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
            {laws.map(([name, { mean, exact_mean, no_damage, max, description }], number) => (
              <tr key={name}>
                <th scope="row">
                  <LawName name={name} number={number} />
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
    </section>
  );
}

function Results({ comparison }: { comparison: Comparison }): VNode {
  const laws = Object.entries(comparison.laws);
  const series = (pointsOf: (figures: LawFigures) => Point[]): Series[] =>
    laws
      .map(([name, figures], number) => ({ name, number, points: pointsOf(figures) }))
      .filter(({ points }) => points.length > 0);
  const [, first] = laws[0] ?? [];
  const killing = series(kills);
  return (
    <>
      <div class="halves">
        <Chart
          title="The chance of each damage"
          axis="Damage"
          kind="bars"
          series={series(distribution)}
          start={first?.quantiles.p50}
          format={percent}
        />
        <Chart
          title="Mean damage as armour rises"
          axis="Armour in all"
          kind="lines"
          series={series(byArmour)}
          start={first?.armour}
          format={(mean) => mean.toFixed(2)}
        />
      </div>
      <Summary laws={laws} />
      {killing.length > 0 && (
        <Chart
          title={`The chance to kill, from ${comparison.defender_hp} hit points`}
          axis="Blows"
          kind="lines"
          series={killing}
          start={likelyKill(killing)}
          format={percent}
        />
      )}
    </>
  );
}

export function Compare({ query, notices }: { query: Query<Comparison>; notices: Notice[] }): VNode {
  const { reply, refusal, isStale } = query;
  return (
    <>
      <Fighters />
      <Notices notices={notices} />
      {reply && refusal.length > 0 && <p class="hint">These are the last figures that could be worked out.</p>}
      {reply && (
        <div class={refusal.length > 0 ? "stack odds outdated" : "stack odds"} aria-busy={isStale}>
          <Results comparison={reply.result} />
          <Everything text={reply.text} />
        </div>
      )}
    </>
  );
}

/** The full text of the answer, rendered only while expanded, to keep redraws quick. */
function Everything({ text }: { text: Document }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="card" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>All the figures, as tables</summary>
      {isOpen && <DocumentView document={text} />}
    </details>
  );
}
