// A champion's armour term by term, and its effect in a fight.

import type { VNode } from "preact";
import type { Standing } from "../../api/types";

function Term({ name, value, isUsed = true }: { name: string; value: number | null; isUsed?: boolean }): VNode {
  return (
    <span class={value !== null && isUsed ? "term" : "term unused"}>
      <b>{value ?? "–"}</b> {name}
    </span>
  );
}

export function ArmourSum({ standing }: { standing: Standing }): VNode {
  const { terms, base, armour, displayed, dealt, taken, foe } = standing;
  return (
    <div class="stack">
      <h3>Armour</h3>
      <p class="sum">
        <span class="best">
          the best of <Term name="stored" value={terms.stored} isUsed={terms.stored === base} />{" "}
          <Term name="spell" value={terms.spell} isUsed={terms.spell === base} />{" "}
          <Term name="body" value={terms.body} isUsed={terms.body === base} />
        </span>{" "}
        + <Term name="gloves" value={terms.gloves} /> + <Term name="shield" value={terms.shield} /> ={" "}
        <span class="term total">
          <b>{armour}</b> armour
        </span>
      </p>
      <p class="hint">
        The game’s inventory shows that as {displayed}.{" "}
        {dealt !== null &&
          taken !== null &&
          `Against a ${foe}, a blow deals ${dealt.toFixed(1)} and takes ${taken.toFixed(1)} on average.`}
      </p>
    </div>
  );
}
