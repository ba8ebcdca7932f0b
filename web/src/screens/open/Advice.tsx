// What would help a save's party, and one button that does it.

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Action } from "../../parts/Buttons";
import { DocumentView, More } from "../../parts/DocumentView";
import { JobView } from "../../parts/JobView";
import { editAs } from "../../state/editing";
import { Job } from "../../state/job";
import { revision } from "../../state/session";
import { capitalised } from "../../words";

const advice = new Job("advise");

export function Advice(): VNode {
  const { phase } = advice.state.value;
  useEffect(() => {
    if (phase === "idle" || advice.isOutOfDate()) {
      advice.start(null);
    }
  }, [revision.value]);
  return (
    <section class="card" aria-label="Advice">
      <h2>Advice</h2>
      <JobView job={advice} doing="Trying outfits" whenOutOfDate={null}>
        {({ result: { summary, swaps }, files, text }) => (
          <>
            <p>{summary}</p>
            {swaps.length > 0 && (
              <>
                <ol>
                  {swaps.map((swap) => (
                    <li key={swap}>{capitalised(swap)}</li>
                  ))}
                </ol>
                <div class="row">
                  <Action isPrimary run={() => editAs("The advice is applied", ...files.map((file) => ({ file })))}>
                    Apply the advice
                  </Action>
                </div>
              </>
            )}
            <More title="Outfits, spells and the worst foes">
              <DocumentView document={text} />
            </More>
          </>
        )}
      </JobView>
      {phase === "cancelled" && (
        <div class="row">
          <button type="button" onClick={() => advice.start(null)}>
            Advise me
          </button>
        </div>
      )}
    </section>
  );
}
