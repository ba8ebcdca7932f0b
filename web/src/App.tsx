// The frame of the page, and the screen inside it.

import type { ComponentType, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Dialog } from "./parts/Dialog";
import { Header } from "./parts/Header";
import { Notices } from "./parts/Notices";
import { StatusBar } from "./parts/StatusBar";
import { Champions } from "./screens/champions/Champions";
import { Changes } from "./screens/changes/Changes";
import { Equipment } from "./screens/equipment/Equipment";
import { Laws } from "./screens/laws/Laws";
import { Open } from "./screens/open/Open";
import { Towers } from "./screens/towers/Towers";
import { CopyContext } from "./state/copy";
import { type Screen, screen } from "./state/navigation";
import { useQuery } from "./state/query";
import { discardQuestion } from "./state/question";
import { opened, steps } from "./state/session";
import { plural } from "./words";

const OF_A_COPY: Record<Exclude<Screen, "open">, ComponentType> = {
  champions: Champions,
  equipment: Equipment,
  towers: Towers,
  laws: Laws,
  changes: Changes,
};

function ScreenOfCopy({ name }: { name: keyof typeof OF_A_COPY }): VNode {
  const { reply, refusal } = useQuery("overview", null);
  const Shown = OF_A_COPY[name];
  return (
    <CopyContext.Provider value={reply?.result ?? null}>
      <Notices notices={refusal} />
      {reply && <Shown />}
    </CopyContext.Provider>
  );
}

function DiscardQuestion({ answer }: { answer: (isAgreed: boolean) => void }): VNode {
  return (
    <Dialog title="Throw away your edits?" onClose={() => answer(false)}>
      <p>
        You have made {plural(steps.value.length, "edit")} to {opened.value?.identity.result.name}, and no download
        holds them all. To keep them, download them under Changes first.
      </p>
      <div class="row">
        <button type="button" class="primary" onClick={() => answer(false)}>
          Keep my edits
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
  const main = useRef<HTMLElement>(null);
  // A clicked link disappears with its screen, and the focus must not fall back to the top of the page.
  useEffect(() => {
    scrollTo(0, 0);
    if (opened.value && document.activeElement === document.body) {
      main.current?.focus({ preventScroll: true });
    }
  }, [name]);
  return (
    <>
      <Header shown={name} />
      <main ref={main} tabIndex={-1}>
        {name === "open" ? <Open /> : <ScreenOfCopy name={name} />}
      </main>
      <StatusBar />
      {discardQuestion.value && <DiscardQuestion answer={discardQuestion.value} />}
    </>
  );
}
