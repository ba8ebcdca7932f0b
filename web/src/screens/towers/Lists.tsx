// Two ways to a cell other than the plan: a search of all the towers, and a list of this floor.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Board } from "../../api/types";
import { svgUrl } from "../../parts/Pictures";
import { Places } from "../../parts/Places";
import { useQuery } from "../../state/query";
import { plural } from "../../words";
import type { Point } from "./dragging";

const wanted = signal("");

export function Search(): VNode {
  const text = wanted.value.trim();
  const { reply } = useQuery("search", text || undefined);
  const found = text ? reply?.result : undefined;
  return (
    <search class="card search">
      <input
        type="search"
        aria-label="Find an object or a creature"
        placeholder="Find an object or a creature"
        value={wanted.value}
        onInput={(event) => {
          wanted.value = event.currentTarget.value;
        }}
      />
      {found && (
        <>
          <p class="hint" role="status">
            {found.length === 0 ? "Nothing of that name is anywhere." : `Found in ${plural(found.length, "place")}.`}
          </p>
          {found.length > 0 && <Places sightings={found} />}
        </>
      )}
    </search>
  );
}

export function Spots({ board, onChoose }: { board: Board; onChoose: (cell: Point) => void }): VNode {
  const symbols = new Map(board.legend.map(({ title, svg }) => [title, svgUrl(svg)]));
  return (
    <section class="card">
      <h2>
        On this floor <span class="hint">{board.spots.length} in all</span>
      </h2>
      {board.spots.length === 0 && <p class="hint">No monster, champion or equipment.</p>}
      <ul class="spots">
        {board.spots.map(({ x, y, symbol, what }, index) => (
          <li key={index}>
            <img class="drawing" src={symbols.get(symbol)} width={16} height={16} alt={symbol} />
            <button type="button" class="link" onClick={() => onChoose({ x, y })}>
              ({x}, {y}) {what}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
