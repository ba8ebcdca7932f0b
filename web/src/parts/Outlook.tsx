// Whether the game can be finished, and where the way is blocked.

import type { VNode } from "preact";
import type { Outlook, Verdict } from "../api/types";
import { go, show } from "../state/navigation";
import { useQuery } from "../state/query";
import { plural } from "../words";
import { Notices, Sentence } from "./Notices";
import { Places } from "./Places";

const TONES: Record<Verdict, string> = { finishable: "good", unfinishable: "bad", unknown: "caution" };

function toneOf({ verdict }: Outlook): string {
  return verdict ? TONES[verdict] : "";
}

/** The verdict in a few words, which leads to the first obstacle or else to the whole verdict, and any errors. */
export function OutlookBadge(): VNode | null {
  const outlook = useQuery("outlook", null, { isSlow: true }).reply?.result;
  if (!outlook) {
    return null;
  }
  const [obstacle] = outlook.obstacles;
  return (
    <>
      <button
        type="button"
        class={`badge route ${toneOf(outlook)}`}
        title={obstacle ? `Show ${obstacle.words}` : outlook.summary}
        onClick={() => (obstacle ? show(obstacle.place) : go("changes"))}
      >
        <span aria-live="polite">{outlook.headline}</span>
        {obstacle && " →"}
      </button>
      {outlook.errors > 0 && (
        <a href="#changes" class="badge errors bad">
          {plural(outlook.errors, "error")} →
        </a>
      )}
    </>
  );
}

/** With `isOnlyForTrouble`, nothing is drawn unless something blocks the way. */
export function OutlookCard({ isOnlyForTrouble }: { isOnlyForTrouble?: boolean }): VNode {
  const { reply, refusal } = useQuery("outlook", null);
  const outlook = reply?.result;
  if (!outlook || (isOnlyForTrouble && outlook.obstacles.length === 0)) {
    return <Notices notices={refusal} />;
  }
  return (
    <section class="card" aria-label="Route">
      <h2 class={toneOf(outlook)}>{outlook.headline}</h2>
      <p class="lines">
        <Sentence text={outlook.summary} />
      </p>
      {outlook.obstacles.length > 0 && <Places sightings={outlook.obstacles} />}
    </section>
  );
}
