// What the open copy is, its proof, and where to go next.

import type { VNode } from "preact";
import { Chooser } from "../../parts/Buttons";
import { DocumentView } from "../../parts/DocumentView";
import { JobView } from "../../parts/JobView";
import { Notices } from "../../parts/Notices";
import { choose, proof } from "../../state/opening";
import { receiveChosen } from "../../state/receiving";
import { type Opened, steps } from "../../state/session";
import { capitalised, plural } from "../../words";

const NEXT = {
  champions: "Change their stats, spells, outfits, names and faces",
  equipment: "Retune weapons and armour, and see where each lies",
  towers: "Read the floor plans, and move monsters and loot",
  laws: "See the odds of a blow, and try another rule for armour",
  changes: "Review your edits, apply a patch, and download",
};

function Proof(): VNode {
  return (
    <section class="card" aria-label="Proof">
      <h2>Proof</h2>
      <p class="hint">
        wych runs this copy’s own 68000 combat code beside its rules, so that you know whether its numbers hold for your
        copy. You can go on while it does.
      </p>
      <JobView job={proof} doing="Proving">
        {({ is_yes, result, text }) => (
          <>
            <p class={`verdict ${is_yes ? "good" : "bad"}`} role="status">
              {is_yes ? `They agree in all ${plural(result, "case")}.` : "The proof does not hold for this copy."}
            </p>
            <details open={!is_yes}>
              <summary>What was checked</summary>
              <DocumentView document={text} />
            </details>
          </>
        )}
      </JobView>
      {proof.state.value.phase !== "running" && (
        <div class="row">
          <button type="button" onClick={() => proof.start(null)}>
            {steps.value.length > 0 ? "Prove it with my edits" : "Prove it again"}
          </button>
        </div>
      )}
    </section>
  );
}

function WithoutGame({ copy }: { copy: Opened }): VNode {
  const giveGame = (files: File[]) => {
    choose({ source: copy.opening.source, found: copy.identity.result }, []);
    receiveChosen(files);
  };
  return (
    <section class="card">
      <h2>This save has no game</h2>
      <p>Its game has the names, the pictures, the equipment and the code to prove. Your edits stay when you add it.</p>
      <div class="row">
        <Chooser onChoose={giveGame}>Choose its game…</Chooser>
      </div>
    </section>
  );
}

export function Identity({ copy }: { copy: Opened }): VNode {
  const { result: found, text, notices } = copy.identity;
  // Skip the first block: it is the title, which the heading already shows.
  const facts = { paragraphs: [text.paragraphs.flat().slice(1)] };
  return (
    <>
      <div class="halves">
        <section class="card">
          <h2>{capitalised(found.title)}</h2>
          <DocumentView document={facts} />
          <Notices notices={notices} />
        </section>
        {found.needs_game ? <WithoutGame copy={copy} /> : <Proof />}
      </div>
      <ul class="next" aria-label="What to do next">
        {Object.entries(NEXT).map(([name, purpose]) => (
          <li key={name}>
            <a href={`#${name}`}>
              <b>{capitalised(name)} →</b>
              <span class="hint">{purpose}</span>
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}
