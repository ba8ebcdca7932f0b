// One blow, step by step.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { byteIn, NoByte, NumberBox } from "../../parts/Controls";
import { DocumentView } from "../../parts/DocumentView";
import { Notices } from "../../parts/Notices";
import { bout } from "../../state/laws";
import { useQuery } from "../../state/query";
import { Fighters } from "./Fighters";

export function Blow(): VNode {
  const [generator, setGenerator] = useState("255");
  const rng = byteIn(generator);
  const { reply, refusal } = useQuery("attack", { ...bout.value, rng: rng ?? 0 });
  return (
    <>
      <Fighters />
      <section class="card">
        <h2>One blow, step by step</h2>
        <p class="hint">
          As this copy plays it, with any law that is installed. The game’s dice come from one byte, the generator, so
          the same state always gives the same blow.
        </p>
        <div class="row">
          <NumberBox label="Generator" value={generator} onInput={setGenerator} />
          <button type="button" onClick={() => setGenerator(String(reply?.result ?? generator))}>
            Next blow
          </button>
        </div>
        <Notices notices={refusal} />
        {rng === null && <NoByte label="Generator" />}
        {reply && rng !== null && refusal.length === 0 && (
          <>
            <Notices notices={reply.notices} />
            <DocumentView document={reply.text} />
          </>
        )}
      </section>
    </>
  );
}
