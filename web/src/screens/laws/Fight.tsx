// The game's own fights: the log of one fight, or the rates of many.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Cell } from "../../api/types";
import { NumberBox, Select } from "../../parts/Controls";
import { DocumentView } from "../../parts/DocumentView";
import { JobView } from "../../parts/JobView";
import { useCopy } from "../../state/copy";
import { Job } from "../../state/job";
import { armourScale, foeCell, mapping, PLAIN_SCALE } from "../../state/laws";
import { useQuery } from "../../state/query";
import { PartyChoice, party } from "./PartyChoice";

const RUNS = 1000;

const fight = new Job("fight");

/** With no law named, the library uses the copy's own law. */
const COPYS_OWN = "";

interface Group {
  /** The fighter string that names the foe to the library; `null` if there is none. */
  fighter: string | null;
  title: string;
}

export function Fight({ defined }: { defined: string[] }): VNode {
  const cell = foeCell.value;
  return cell ? <FightOfCell cell={cell} defined={defined} /> : <FightForm group={null} defined={defined} />;
}

function FightOfCell({ cell, defined }: { cell: Cell; defined: string[] }): VNode {
  const { reply, isStale } = useQuery("occupants", cell);
  const tower = useCopy().towers.find(({ id }) => id === cell.tower);
  const leader = reply?.result.find(({ fighter, can_move }) => fighter !== null && can_move);
  const who = leader?.title ?? (isStale ? "…" : "no monster is there now");
  const title = `${tower?.name}, floor ${cell.floor}, (${cell.x}, ${cell.y}), ${who}`;
  const fighter = leader && !isStale ? leader.fighter : null;
  return <FightForm group={{ fighter, title }} defined={defined} />;
}

function FightForm({ group, defined }: { group: Group | null; defined: string[] }): VNode {
  const [level, setLevel] = useState("2");
  const [count, setCount] = useState("1");
  const [stance, setStance] = useState("attack");
  const [chosenLaw, setLaw] = useState(COPYS_OWN);
  const laws = ["classic", "hybrid", ...defined];
  const law = laws.includes(chosenLaw) ? chosenLaw : COPYS_OWN;
  const hasNoFoe = group?.fighter === null;

  const sides = {
    party: party.value,
    foe: group?.fighter ? [group.fighter] : Array.from({ length: Number(count) }, () => `monster:level=${level}`),
    team: group !== null,
    defend: stance === "defend",
  };
  // Omit an unused formula and an unchanged scale, so that neither causes an error or a warning.
  const chosenScale = armourScale.value === PLAIN_SCALE ? undefined : armourScale.value;
  const ofOneLaw = defined.includes(law) ? mapping.value : { armour_scale: chosenScale, define: [], param: [] };
  const fightOnce = () => fight.start({ ...sides, law: law === COPYS_OWN ? [] : [law], mapping: ofOneLaw });
  const forgetGroup = () => {
    foeCell.value = null;
  };

  return (
    <section class="card">
      <h2>A fight, as the game plays it</h2>
      <PartyChoice />
      <fieldset class="stack">
        <legend>Foes</legend>
        {group ? (
          <div class="row">
            <span>{group.title}</span>
            <button type="button" onClick={forgetGroup}>
              Choose others
            </button>
          </div>
        ) : (
          <>
            <div class="row">
              <Select
                label="Monsters"
                value={count}
                options={["1", "2", "3", "4"].map((n) => [n, n])}
                onChoose={setCount}
              />
              <NumberBox label="Their level" value={level} onInput={setLevel} />
            </div>
            <p class="hint">
              Or send a real group here from <a href="#towers">the towers</a>.
            </p>
          </>
        )}
      </fieldset>
      <div class="row">
        <Select
          label="The party"
          value={stance}
          options={[
            ["attack", "attacks"],
            ["defend", "defends"],
          ]}
          onChoose={setStance}
        />
        <Select
          label="Law"
          value={law}
          options={[[COPYS_OWN, "this copy’s own"], ...laws.map((name) => [name, name] as const)]}
          onChoose={setLaw}
        />
        <button type="button" class="primary" disabled={hasNoFoe} onClick={fightOnce}>
          Fight once
        </button>
        <button
          type="button"
          disabled={hasNoFoe}
          onClick={() => fight.start({ ...sides, law: ["all"], runs: RUNS, mapping: mapping.value })}
        >
          Fight {RUNS.toLocaleString("en")} times under each law
        </button>
      </div>
      <JobView job={fight} doing="Fighting">
        {({ text }) => <DocumentView document={text} />}
      </JobView>
    </section>
  );
}
