// What the open copy is, how a save stands, its proof, and where to go next.

import type { VNode } from "preact";
import { Chooser } from "../../parts/Buttons";
import { DocumentView, More, TableView } from "../../parts/DocumentView";
import { Parties } from "../../parts/Faces";
import { JobView } from "../../parts/JobView";
import { Notices } from "../../parts/Notices";
import { OutlookCard } from "../../parts/Outlook";
import { Repair } from "../../parts/Repair";
import { WithCopy } from "../../parts/WithCopy";
import { choose, proof } from "../../state/opening";
import { receiveChosen } from "../../state/receiving";
import { type Opened, steps } from "../../state/session";
import { capitalised, plural } from "../../words";
import { Advice } from "./Advice";
import { Tracks } from "./Tracks";

const NEXT = {
  champions: "Change their stats, spells, outfits, names and faces",
  equipment: "Retune weapons and armour, and see where each lies",
  towers: "Add and move monsters and loot, and edit doors, switches and pads",
  laws: "See whether another rule for armour makes a blow, a fight or the game easier",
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
  const { result: found, notices } = copy.identity;
  // A notice about the file as it was opened may be untrue of the edited copy, whose problems are under Changes.
  const shown = steps.value.length === 0 ? notices : [];
  return (
    <>
      {found.is_save && (
        <WithCopy>
          <div class="halves">
            <div class="stack">
              <Parties />
              <Repair />
              <OutlookCard />
            </div>
            {found.needs_game ? <WithoutGame copy={copy} /> : <Advice />}
          </div>
        </WithCopy>
      )}
      <div class="halves">
        <section class="card">
          <h2>{capitalised(found.title)}</h2>
          {steps.value.length > 0 && <p class="hint">This describes the file as you opened it, without your edits.</p>}
          {found.facts.rows.length > 0 && <TableView table={found.facts} />}
          <Notices notices={shown} />
          <More title="Hashes and offsets">
            <TableView table={found.technical} />
            {shown !== notices && <Notices notices={notices} />}
          </More>
        </section>
        {!found.needs_game && <Proof />}
      </div>
      {found.tracks && <Tracks title="Track map" map={found.tracks} />}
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
