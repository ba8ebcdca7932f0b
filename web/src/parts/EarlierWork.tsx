// Offers the edits that the browser has kept from earlier visits to this copy.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { discard, type Earlier, offered, restore } from "../state/keeping";
import { Action } from "./Buttons";

function Offer({ earlier }: { earlier: Earlier }): VNode {
  const [isDiscarding, setDiscarding] = useState(false);
  const { when, latest, law } = earlier.work;
  const time = new Date(when).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <li class="row">
      <span class="grow">
        <b>{time}</b>
        {latest && <span class="remark">The last edit: {latest}</span>}
        {law && <span class="remark">The formula {law.formula}</span>}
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
          <Action isPrimary run={() => restore(earlier).then(() => [])}>
            Restore my edits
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
