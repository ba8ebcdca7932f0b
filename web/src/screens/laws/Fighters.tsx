// The two fighters with their stats and gear, and the attack.

import { batch, type Signal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { FighterSheet, Input } from "../../api/types";
import { Select } from "../../parts/Controls";
import { More } from "../../parts/DocumentView";
import { Fields, type Setter } from "../../parts/Field";
import { Notices } from "../../parts/Notices";
import { Portrait } from "../../parts/Pictures";
import { SpellBook } from "../../parts/SpellBook";
import { useCopy } from "../../state/copy";
import type { Query } from "../../state/query";
import { ask } from "../../state/session";
import { A_MONSTER, attacker, chosenAttack, defender, type Matchup } from "./matchup";

/** The other fields are one click away. */
const IN_SIGHT = ["level", "strength", "agility", "hp", "left", "right", "body", "shield", "gloves"];

function Stats({ inputs, set }: { inputs: Input[]; set: Setter }): VNode {
  const book = inputs.find(({ takes }) => takes.kind === "some_of");
  const inSight = inputs.filter(({ key }) => IN_SIGHT.includes(key));
  const others = inputs.filter((input) => input !== book && !inSight.includes(input));
  return (
    <>
      <Fields inputs={inSight} set={set} />
      {others.length > 0 && (
        <More title="Spells, arrows and more">
          <Fields inputs={others} set={set} />
          {book && <SpellBook input={book} set={set} />}
        </More>
      )}
    </>
  );
}

function Fighter({ part, text, query }: { part: string; text: Signal<string>; query: Query<FighterSheet> }): VNode {
  const { champions } = useCopy();
  const sheet = query.reply?.result;
  const person = champions.find(({ index }) => index === sheet?.champion);
  const choose = (fighter: string) => {
    text.value = fighter;
  };

  // Each change starts from the result of the one before, and is dropped if another fighter is chosen meanwhile.
  const changes = useRef<Promise<unknown>>(Promise.resolve());
  const set: Setter = (key, value) => {
    const changing = changes.current.then(async () => {
      const fighter = text.value;
      const { result } = await ask("fighter", { fighter, change: [key, value] });
      if (text.value === fighter) {
        choose(result.fighter);
      }
      return [];
    });
    changes.current = changing.catch(() => {});
    return changing;
  };

  return (
    <fieldset class="stack fighter" aria-label={`The ${part.toLowerCase()}`}>
      <div class="row">
        {person && <Portrait person={person} times={2} />}
        <Select
          label={part}
          value={String(person?.index ?? A_MONSTER)}
          options={[[A_MONSTER, "A monster"], ...champions.map(({ index, name }) => [String(index), name] as const)]}
          onChoose={choose}
        />
        <span class="hint grow">
          {person?.profession}
          {person && sheet?.armour !== null && `, armour ${sheet?.armour}`}
          {sheet?.monster_hp && `${sheet.monster_hp} hit points`}
        </span>
        {person && sheet?.fighter !== String(person.index) && (
          <button type="button" onClick={() => choose(String(person.index))}>
            Reset
          </button>
        )}
      </div>
      <Notices notices={query.refusal} />
      {sheet && <Stats inputs={sheet.inputs} set={set} key={sheet.champion} />}
    </fieldset>
  );
}

export function Fighters({ matchup }: { matchup: Matchup }): VNode {
  const swap = () =>
    batch(() => {
      [attacker.value, defender.value] = [defender.value, attacker.value];
    });
  return (
    <section class="card" aria-label="Fighters">
      <div class="halves">
        <Fighter part="Attacker" text={attacker} query={matchup.attacker} />
        <Fighter part="Defender" text={defender} query={matchup.defender} />
      </div>
      <div class="row">
        <Select
          label="Attack"
          value={matchup.attack.key}
          options={matchup.attacks.map(({ key, label }) => [key, label])}
          onChoose={(key) => {
            chosenAttack.value = key;
          }}
        />
        <button type="button" onClick={swap}>
          Swap sides
        </button>
        <span class="hint">Changing a fighter here does not edit the game.</span>
      </div>
    </section>
  );
}
