// Raises or lowers the levels of all a tower's monsters.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TowerSummary } from "../../api/types";
import { Action } from "../../parts/Buttons";
import { NumberBox } from "../../parts/Controls";
import { editAs } from "../../state/editing";
import { WholeNumber } from "../../state/number";
import { plural } from "../../words";

export function Levels({ tower }: { tower: TowerSummary }): VNode {
  const [text, setText] = useState("1");
  const amount = new WholeNumber(text, 1);
  const change = (sign: string, verb: string) => {
    const row = { table: "monster", keys: { tower: tower.id, level: `${sign}=${amount.value}` } };
    return editAs(`Levels ${verb} by ${amount.value} in ${tower.name}`, { row });
  };
  const canLower = (amount.value ?? 0) <= (tower.levels?.[0] ?? 0);
  return (
    <section class="card">
      <h2>The whole tower</h2>
      <p class="hint">
        It has {plural(tower.creatures, "creature")}
        {tower.levels && `, of levels ${tower.levels[0]} to ${tower.levels[1]}`}.
      </p>
      <div class="row">
        <NumberBox label="By how many levels" number={amount} onInput={setText} />
        <Action run={() => change("+", "raised")} settings={text} isDisabled={amount.value === null}>
          Raise all
        </Action>
        <Action run={() => change("-", "lowered")} settings={text} isDisabled={amount.value === null || !canLower}>
          Lower all
        </Action>
      </div>
      {!canLower && <p class="hint">They cannot all be lowered by that, since no level is below 0.</p>}
    </section>
  );
}
