// The sixteen portraits, and the sheet of the one that is chosen.

import type { VNode } from "preact";
import { Faces, Parties } from "../../parts/Faces";
import { Repair } from "../../parts/Repair";
import { useCopy } from "../../state/copy";
import { champion } from "../../state/navigation";
import { SheetView } from "./SheetView";

export function Champions(): VNode {
  const { champions, players } = useCopy();
  const chosen = champions.find(({ index }) => index === champion.value) ?? champions[0];
  return (
    <div class="with-side">
      <h1 class="unseen">Champions</h1>
      <div class="stack side">
        <Parties chosen={chosen} />
        <section class="card">
          <h2>{players.length > 0 ? "The others" : "Choose a champion"}</h2>
          <Faces player={null} chosen={chosen} />
        </section>
        <Repair />
      </div>
      {chosen && <SheetView person={chosen} key={chosen.index} />}
    </div>
  );
}
