// Offers the edits that the browser has kept from earlier visits to this copy.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { discard, offered } from "../state/autosave";
import { ownLaw } from "../state/laws";
import { restore } from "../state/restoring";
import type { Stored } from "../state/storage";
import { Action } from "./Buttons";

function Offer({ earlier }: { earlier: Stored }): VNode {
  const [isDiscarding, setDiscarding] = useState(false);
  const { when, content } = earlier.work;
  const ofLaw = ownLaw.value.formula.trim() === "" ? "Restore my formula" : "Use it in place of my formula";
  const time = new Date(when).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <li class="row">
      <span class="grow">
        <b>{time}</b>
        <span class="remark">
          {"law" in content ? `The formula ${content.law.formula}` : `The last edit: ${content.latest}`}
        </span>
      </span>
      {isDiscarding ? (
        <div class="row" key="question">
          <button type="button" onClick={() => discard(earlier)}>
            Discard for good
          </button>
          <button type="button" onClick={() => setDiscarding(false)}>
            Keep
          </button>
        </div>
      ) : (
        <div class="row" key="offer">
          <Action isPrimary run={() => restore(earlier)}>
            {"law" in content ? ofLaw : "Restore my edits"}
          </Action>
          <button type="button" onClick={() => setDiscarding(true)}>
            Discard…
          </button>
        </div>
      )}
    </li>
  );
}

export function EarlierWork(): VNode | null {
  if (offered.value.length === 0) {
    return null;
  }
  return (
    <section class="card earlier" aria-label="Earlier work">
      <h2>This browser has kept your earlier work on this copy</h2>
      <ul class="stack">
        {offered.value.map((earlier) => (
          <Offer earlier={earlier} key={earlier.key} />
        ))}
      </ul>
    </section>
  );
}
