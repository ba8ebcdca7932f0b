// The frame of the page, and the screen inside it.

import type { ComponentType, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Dialog } from "./parts/Dialog";
import { EarlierWork } from "./parts/EarlierWork";
import { Header } from "./parts/Header";
import { StatusBar } from "./parts/StatusBar";
import { WithCopy } from "./parts/WithCopy";
import { Champions } from "./screens/champions/Champions";
import { Changes } from "./screens/changes/Changes";
import { Equipment } from "./screens/equipment/Equipment";
import { Laws } from "./screens/laws/Laws";
import { Open } from "./screens/open/Open";
import { Towers } from "./screens/towers/Towers";
import { type Screen, screen } from "./state/navigation";
import { discardQuestion } from "./state/question";
import { saveWork } from "./state/saving";
import { isBusy, opened } from "./state/session";

const OF_A_COPY: Record<Exclude<Screen, "open">, ComponentType> = {
  champions: Champions,
  equipment: Equipment,
  towers: Towers,
  laws: Laws,
  changes: Changes,
};

function DiscardQuestion({ answer }: { answer: (isAgreed: boolean) => void }): VNode {
  return (
    <Dialog title="Throw away your edits?" onClose={() => answer(false)}>
      <p>No download holds all your edits of {opened.value?.identity.result.name}.</p>
      <div class="row">
        <button type="button" class="primary" onClick={() => answer(false)}>
          Keep my edits
        </button>
        <button type="button" onClick={async () => answer(await saveWork())}>
          Save them and open
        </button>
        <button type="button" onClick={() => answer(true)}>
          Throw them away and open
        </button>
      </div>
    </Dialog>
  );
}

export function App(): VNode {
  const name = opened.value ? screen.value : "open";
  const Shown = name === "open" ? null : OF_A_COPY[name];
  useEffect(() => {
    scrollTo(0, 0);
  }, [name]);
  return (
    <>
      <Header shown={name} />
      <main aria-busy={isBusy}>
        {(name === "open" || name === "changes") && <EarlierWork />}
        {Shown ? (
          <WithCopy key={opened.value}>
            <Shown />
          </WithCopy>
        ) : (
          <Open />
        )}
      </main>
      <StatusBar />
      {discardQuestion.value && <DiscardQuestion answer={discardQuestion.value} />}
    </>
  );
}
