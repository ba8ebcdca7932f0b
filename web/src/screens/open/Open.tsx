// The first screen: give a file, or see what is open.

import type { VNode } from "preact";
import { Chooser } from "../../parts/Buttons";
import { Progress } from "../../parts/JobView";
import { Notices } from "../../parts/Notices";
import { cancelOpening, open, refusal, refusedDisks, stage } from "../../state/opening";
import { receiveChosen } from "../../state/receiving";
import { opened } from "../../state/session";
import { stored } from "../../state/storage";
import { CopyChoice, GameChoice } from "./Choices";
import { Identity } from "./Identity";
import { Tracks } from "./Tracks";

function KeptWork(): VNode | null {
  const names = new Set(stored().map(({ work }) => work.copy));
  const list = new Intl.ListFormat("en").format(names);
  return names.size === 0 ? null : (
    <p class="notice note">This browser has kept your work on {list}. To go on with it, open the same again.</p>
  );
}

function Invitation(): VNode {
  return (
    <section class="card invitation">
      <h2>{opened.value ? "Open something else" : "Drop your game here"}</h2>
      <p>
        A disk image (ADF, IPF, HFE, SCP and more), KryoFlux streams, an archive, an executable, a save or a save disk.
      </p>
      <div class="row">
        <Chooser takes="several" isPrimary={!opened.value} onChoose={receiveChosen}>
          Choose files…
        </Chooser>
        <Chooser takes="folder" onChoose={receiveChosen}>
          Choose a folder…
        </Chooser>
        <button type="button" onClick={() => open("demo", null)}>
          Try the demo
        </button>
        <button type="button" onClick={() => open("demo_save", null)}>
          Try a demo save
        </button>
      </div>
      {!opened.value && <KeptWork />}
      <p class="hint">
        Your files never leave this machine, and are never changed: the page makes no request, and edits go into new
        files that you download. The demo is an invented game, with nothing of Bloodwych in it.
      </p>
    </section>
  );
}

function Prompt(): VNode {
  const now = stage.value;
  switch (now.kind) {
    case "nothing":
      return <Invitation />;
    case "reading":
      return (
        <section class="card invitation">
          <Progress doing="Reading" share={null} onCancel={cancelOpening} />
        </section>
      );
    case "choice":
      return <CopyChoice candidates={now.candidates} />;
    case "game":
      return <GameChoice save={now.save} games={now.games} />;
  }
}

export function Open(): VNode {
  const copy = opened.value;
  const notices = refusal.value ?? [];
  const needsAttention = !copy || stage.value.kind !== "nothing" || notices.length > 0;
  return (
    <div class="stack open">
      {copy ? (
        <h1 class="unseen">Open</h1>
      ) : (
        <div class="welcome">
          <h1>Look inside Bloodwych, and make it your own</h1>
          <p>
            Edit the champions, their equipment and the towers of the 1989 Amiga game. See the exact odds of every blow,
            try another rule for armour, and take away a patched disk.
          </p>
        </div>
      )}
      <Notices notices={notices} />
      {refusedDisks.value?.map(({ name, map }) => (
        <Tracks title={`Track map of ${name}`} map={map} key={name} />
      ))}
      {needsAttention && <Prompt />}
      {copy && <Identity copy={copy} key={copy} />}
      {!needsAttention && <Prompt />}
    </div>
  );
}
