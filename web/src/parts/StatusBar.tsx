// What the latest action did, or why it did nothing.

import type { VNode } from "preact";
import { status } from "../state/status";
import { Notices } from "./Notices";

export function StatusBar(): VNode {
  const told = status.value;
  const dismiss = () => {
    status.value = null;
  };
  // The live region is always rendered, since a screen reader announces only changes inside an existing one.
  return (
    <aside class="status" aria-label="Latest action" aria-live="polite">
      {told && (
        <div class="told">
          <div class="stack">
            {told.headline && <p>{told.headline}</p>}
            <Notices notices={told.notices} />
            <div class="row">
              {told.remedies?.map(({ label, run }) => (
                <button type="button" onClick={run} key={label}>
                  {label}
                </button>
              ))}
            </div>
          </div>
          <button type="button" class="quiet" onClick={dismiss}>
            Dismiss
          </button>
        </div>
      )}
    </aside>
  );
}
