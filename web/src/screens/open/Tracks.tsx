// A floppy's tracks, one square each.

import type { VNode } from "preact";
import type { Track, TrackMap } from "../../api/types";
import { More, TableView } from "../../parts/DocumentView";
import { capitalised } from "../../words";

function inWords({ number, cylinder, head, kind, sectors }: Track): string {
  return `Track ${number} (cylinder ${cylinder}, head ${head}): ${[kind, sectors].filter(Boolean).join(", ")}`;
}

export function Tracks({ title, map: { summary, tracks } }: { title: string; map: TrackMap }): VNode {
  const rows = tracks.map(({ number, cylinder, head, kind, sectors }) =>
    [number, cylinder, head, kind, sectors].map(String),
  );
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      <div class="tracks" role="img" aria-label={summary}>
        {tracks.map((track) => (
          <span
            data-kind={track.kind}
            style={{ gridArea: `${track.head + 1} / ${track.cylinder + 1}` }}
            title={inWords(track)}
            key={track.number}
          />
        ))}
      </div>
      <ul class="legend">
        {[...new Set(tracks.map(({ kind }) => kind))].map((kind) => (
          <li key={kind}>
            <span data-kind={kind} /> {kind}
          </li>
        ))}
      </ul>
      <p class="hint">{capitalised(summary)}. Each row is a side of the disk, from its outer edge inwards.</p>
      <More title="Every track">
        <TableView table={{ headings: ["Track", "Cylinder", "Head", "Kind", "Sectors"], rows }} />
      </More>
    </section>
  );
}
