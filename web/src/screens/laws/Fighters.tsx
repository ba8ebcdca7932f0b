// Who strikes whom, and how.

import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { NumberBox, Select } from "../../parts/Controls";
import { Portrait } from "../../parts/Pictures";
import { useCopy } from "../../state/copy";
import { attack, attacker, defender, type Fighter, STRIKES } from "../../state/laws";

function FighterChoice({ part, fighter }: { part: string; fighter: Signal<Fighter> }): VNode {
  const { champions } = useCopy();
  const { champion, level } = fighter.value;
  const person = champions.find(({ index }) => index === champion);
  const change = (fields: Partial<Fighter>) => {
    fighter.value = { ...fighter.value, ...fields };
  };
  return (
    <div class="row fighter">
      {person && <Portrait person={person} times={2} />}
      <Select
        label={part}
        value={String(champion ?? "")}
        options={[["", "A monster"], ...champions.map(({ index, name }) => [String(index), name] as const)]}
        onChoose={(value) => change({ champion: value === "" ? null : Number(value) })}
      />
      {!person && <NumberBox label={`${part}’s level`} value={level} onInput={(level) => change({ level })} />}
    </div>
  );
}

export function Fighters(): VNode {
  const spells = useCopy().spells.toSorted();
  const swap = () => {
    const striking = attacker.value;
    attacker.value = defender.value;
    defender.value = striking;
  };
  return (
    <section class="card row fighters" aria-label="Fighters">
      <FighterChoice part="Attacker" fighter={attacker} />
      <button type="button" onClick={swap}>
        Swap
      </button>
      <FighterChoice part="Defender" fighter={defender} />
      <Select
        label="Attack"
        value={attack.value}
        options={[...Object.entries(STRIKES), ...spells.map((spell) => [spell, `Spell: ${spell}`] as const)]}
        onChoose={(value) => {
          attack.value = value;
        }}
      />
    </section>
  );
}
