// One blow, step by step.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { NumberBox } from "../../parts/Controls";
import { DocumentView } from "../../parts/DocumentView";
import { Notices } from "../../parts/Notices";
import { WholeNumber } from "../../state/number";
import { useQuery } from "../../state/query";
import { Fighters } from "./Fighters";
import { useMatchup } from "./matchup";

const MOST_IN_A_WORD = 65_535;

/** A blank box stands for the state in which the game starts. */
const dice = signal({ rng: "", die: "" });

function setDice(some: Partial<typeof dice.value>): void {
  dice.value = { ...dice.value, ...some };
}

export function Blow(): VNode {
  const matchup = useMatchup();
  const rng = new WholeNumber(dice.value.rng);
  const die = new WholeNumber(dice.value.die, 0, MOST_IN_A_WORD);
  const isValid = rng.isValidOrBlank && die.isValidOrBlank;
  const states = { ...(rng.value !== null && { rng: rng.value }), ...(die.value !== null && { die: die.value }) };
  const query = useQuery("attack", isValid && matchup.request ? { ...matchup.request, ...states } : undefined);
  const reply = isValid && query.refusal.length === 0 ? query.reply : null;
  const next = () => reply && setDice({ rng: String(reply.result.rng ?? rng.text), die: String(reply.result.die) });
  return (
    <>
      <section class="card" aria-label="Answer">
        {reply && reply.result.damage !== null && (
          <p class="answer" aria-live="polite">
            {matchup.deals} <b>{reply.result.damage}</b> this time, as this copy plays it.
          </p>
        )}
        <div class="row">
          <NumberBox label="Generator" number={rng} whenBlank="at start" onInput={(rng) => setDice({ rng })} />
          <NumberBox label="Spells’ die" number={die} whenBlank="at start" onInput={(die) => setDice({ die })} />
          <button type="button" class="primary" aria-disabled={!reply} onClick={next}>
            Next blow
          </button>
        </div>
        <p class="hint">The game’s dice come from these two numbers, so the same two always give the same blow.</p>
        <Notices notices={reply?.notices ?? query.refusal} />
        {reply && <DocumentView document={reply.text} />}
      </section>
      <Fighters matchup={matchup} />
    </>
  );
}
