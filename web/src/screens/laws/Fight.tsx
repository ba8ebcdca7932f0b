// The game's own fights: the log of one fight, or the rates of many.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { FightOutcome, FightRequest, Reply } from "../../api/types";
import { NumberBox, Select } from "../../parts/Controls";
import { DocumentView, More } from "../../parts/DocumentView";
import { JobView } from "../../parts/JobView";
import { useCopy } from "../../state/copy";
import { Job } from "../../state/job";
import { foeCell, mapping, ownLaw, PLAIN_SCALE } from "../../state/laws";
import { WholeNumber } from "../../state/number";
import { leaderOf } from "../../state/occupants";
import { useQuery } from "../../state/query";
import { opened } from "../../state/session";
import { percent, plural } from "../../words";
import { PartyChoice, party } from "./PartyChoice";
import { LawName, LawsContext } from "./styles";

const RUNS = 1000;

/** With no law named, the library uses the copy's own law. */
const COPYS_OWN = "";

const fight = new Job("fight");
const settings = signal({ level: "1", count: "1", stance: "attack", law: COPYS_OWN });
/** Whether the latest run was of many fights, and how many single fights there have been. */
const played = signal({ isMany: false, singles: 0 });

opened.subscribe(() => {
  played.value = { isMany: false, singles: 0 };
});

function change(some: Partial<typeof settings.value>): void {
  settings.value = { ...settings.value, ...some };
}

function Outcome({ reply: { result, text } }: { reply: Reply<FightOutcome> }): VNode {
  if ("many" in result) {
    return (
      <>
        <ul class="answer">
          {result.many.map(({ law, won, interval: [low, high], mean_wounds }) => (
            <li key={law}>
              Under <LawName law={law} /> the party wins <b>{percent(won)}</b>{" "}
              <span class="hint">
                ({percent(low)} to {percent(high)}), and loses {mean_wounds.toFixed(1)} hit points a fight
              </span>
            </li>
          ))}
        </ul>
        <More title="All the figures, as tables">
          <DocumentView document={text} />
        </More>
      </>
    );
  }
  const { law, has_won, fighters } = result.one;
  return (
    <>
      <p class="answer">
        Fight {played.value.singles}:{" "}
        <b>{has_won === null ? "nobody wins" : `the party ${has_won ? "wins" : "loses"}`}</b> under{" "}
        <LawName law={law} />.
      </p>
      <p>{fighters.map(({ name, hp }) => `${name}: ${hp === null ? "dead" : plural(hp, "hit point")}`).join(" · ")}</p>
      <More title="Blow by blow">
        <DocumentView document={text} />
      </More>
    </>
  );
}

/** The foes' controls, and their fighter strings. The list is empty if the controls name no foe. */
function useFoes(): [VNode, string[]] {
  const cell = foeCell.value;
  const { reply, isForRequest } = useQuery("cell", cell ?? undefined);
  const { towers } = useCopy();
  if (cell) {
    const leader = reply && isForRequest ? leaderOf(reply.result.occupants) : undefined;
    const tower = towers.find(({ id }) => id === cell.tower);
    const forget = () => {
      foeCell.value = null;
    };
    const controls = (
      <div class="row">
        <span>
          {tower?.name}, floor {cell.floor}, ({cell.x}, {cell.y}),{" "}
          {leader?.title ?? (isForRequest ? "no monster is there now" : "…")}
        </span>
        <button type="button" onClick={forget}>
          Choose others
        </button>
      </div>
    );
    return [controls, leader?.fighter ? [leader.fighter] : []];
  }
  const { count } = settings.value;
  const level = new WholeNumber(settings.value.level);
  const controls = (
    <div class="row">
      <Select
        label="Monsters"
        value={count}
        options={["1", "2", "3", "4"].map((n) => [n, n])}
        onChoose={(count) => change({ count })}
      />
      <NumberBox label="Their level" number={level} onInput={(level) => change({ level })} />
      <span class="hint">
        Or send a real group here from <a href="#towers">the towers</a>.
      </span>
    </div>
  );
  return [controls, level.value === null ? [] : Array(Number(count)).fill(`monster:level=${level.value}`)];
}

export function Fight(): VNode {
  const [foeControls, foe] = useFoes();
  const laws = useContext(LawsContext).filter(({ can_fight }) => can_fight);
  const law = laws.find(({ name }) => name === settings.value.law);
  const { stance } = settings.value;

  const sides = { party: party.value, foe, team: foeCell.value !== null, defend: stance === "defend" };
  // Omit an unused formula and an unchanged scale, so that neither causes an error or a warning.
  const { armourScale } = ownLaw.value;
  const withoutFormula = { armour_scale: armourScale === PLAIN_SCALE ? undefined : armourScale, define: [], param: [] };
  const requestFor = (isMany: boolean) =>
    (isMany
      ? { ...sides, law: ["all"], runs: RUNS, mapping: mapping.value }
      : {
          ...sides,
          law: law ? [law.name] : [],
          mapping: law?.is_defined ? mapping.value : withoutFormula,
        }) as FightRequest;

  // The first single fight has the dice of a new game, and each later one has dice of its own.
  const start = (isMany: boolean) => {
    const { singles } = played.value;
    const request = requestFor(isMany);
    played.value = { isMany, singles: singles + (isMany ? 0 : 1) };
    fight.start({ request, seed: isMany || singles === 0 ? null : singles }, request);
  };

  return (
    <section class="card">
      <h2>A fight, as the game plays it</h2>
      <PartyChoice />
      <fieldset>
        <legend>Foes</legend>
        {foeControls}
      </fieldset>
      <div class="row">
        <Select
          label="The party"
          value={stance}
          options={[
            ["attack", "attacks"],
            ["defend", "defends"],
          ]}
          onChoose={(stance) => change({ stance })}
        />
        <Select
          label="Law"
          value={law?.name ?? COPYS_OWN}
          options={[[COPYS_OWN, "this copy’s own"], ...laws.map(({ name }) => [name, name] as const)]}
          onChoose={(law) => change({ law })}
        />
        <button type="button" class="primary" disabled={foe.length === 0} onClick={() => start(false)}>
          Fight once
        </button>
        <button type="button" disabled={foe.length === 0} onClick={() => start(true)}>
          Fight {RUNS.toLocaleString("en")} times under each law
        </button>
      </div>
      <JobView job={fight} doing="Fighting" settings={requestFor(played.value.isMany)}>
        {(reply) => <Outcome reply={reply} />}
      </JobView>
    </section>
  );
}
