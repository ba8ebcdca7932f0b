// The header: the open copy, its proof and its route, saving, undo and redo, and links to the six screens.

import type { VNode } from "preact";
import { redo, undo } from "../state/editing";
import { SCREENS, type Screen } from "../state/navigation";
import { proof } from "../state/opening";
import { saveWork } from "../state/saving";
import { hasUnsavedEdits, opened, steps, undone } from "../state/session";
import { capitalised } from "../words";
import { Action } from "./Buttons";
import { OutlookBadge } from "./Outlook";

function proofInBrief(): { text: string; tone: string } {
  const state = proof.state.value;
  if (state.phase === "running") {
    return { text: `Proving ${Math.floor((state.share ?? 0) * 100)}%`, tone: "" };
  }
  if (state.phase !== "done") {
    return { text: "Not proved", tone: "" };
  }
  const when = proof.isOutOfDate() ? " before edits" : "";
  return state.reply.is_yes ? { text: `Proved${when}`, tone: "good" } : { text: `Proof failed${when}`, tone: "bad" };
}

function ProofBadge(): VNode {
  const { text, tone } = proofInBrief();
  return (
    <a href="#open" class={`badge proof ${tone}`}>
      {text}
    </a>
  );
}

export function Header({ shown }: { shown: Screen }): VNode {
  const copy = opened.value?.identity.result;
  const count = steps.value.length;
  return (
    <header>
      <div class="bar">
        <span class="wordmark">wych</span>
        <span class="file">{copy ? copy.name : "a workbench for Bloodwych"}</span>
        {copy && (
          <>
            <ProofBadge />
            <OutlookBadge key={opened.value} />
            <div class="history">
              <Action isPrimary={hasUnsavedEdits.value} run={() => saveWork().then(() => [])}>
                Save my work
              </Action>
              <button type="button" aria-disabled={count === 0} onClick={undo}>
                Undo
              </button>
              <button type="button" aria-disabled={undone.value.length === 0} onClick={redo}>
                Redo
              </button>
            </div>
          </>
        )}
      </div>
      {copy && (
        <nav aria-label="Screens">
          {SCREENS.map((name) => (
            <a href={`#${name}`} aria-current={name === shown ? "page" : undefined} key={name}>
              {capitalised(name)}
              {name === "changes" && count > 0 && <span class="count">{count}</span>}
            </a>
          ))}
        </nav>
      )}
    </header>
  );
}
