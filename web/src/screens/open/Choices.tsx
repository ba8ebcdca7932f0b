// The two questions that opening may need: which copy, and which game a save belongs to.

import type { VNode } from "preact";
import { Chooser } from "../../parts/Buttons";
import { type Candidate, cancelOpening, choose, open } from "../../state/opening";
import { receiveChosen } from "../../state/receiving";

interface ListProps {
  candidates: Candidate[];
  onChoose: (candidate: Candidate) => void;
}

function List({ candidates, onChoose }: ListProps): VNode {
  return (
    <ul class="options">
      {candidates.map((candidate, index) => (
        <li key={index}>
          <button type="button" onClick={() => onChoose(candidate)}>
            <b>{[candidate.found.name, candidate.found.inside].filter(Boolean).join(" › ")}</b>
            <span class="hint">{candidate.found.title}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

function Cancel(): VNode {
  return (
    <button type="button" onClick={cancelOpening}>
      Cancel
    </button>
  );
}

export function CopyChoice({ candidates }: { candidates: Candidate[] }): VNode {
  return (
    <section class="card">
      <h2>Which one do you want to open?</h2>
      <List candidates={candidates} onChoose={(candidate) => choose(candidate, candidates)} />
      <div class="row">
        <Cancel />
      </div>
    </section>
  );
}

export function GameChoice({ save, games }: { save: Candidate; games: Candidate[] }): VNode {
  return (
    <section class="card">
      <h2>Which game does this save belong to?</h2>
      <p>
        {save.found.inside ?? save.found.name} is a save: {save.found.title}. It takes its names, pictures and rules
        from the game, so drop or choose that too.
      </p>
      {games.length > 0 && <List candidates={games} onChoose={(game) => open(save.source, game.source)} />}
      <div class="row">
        <Chooser isPrimary onChoose={receiveChosen}>
          Choose its game…
        </Chooser>
        <button type="button" onClick={() => open(save.source, null)}>
          Go on without it
        </button>
        <Cancel />
      </div>
    </section>
  );
}
