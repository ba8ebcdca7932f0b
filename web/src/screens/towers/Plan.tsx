// The library's drawing of a floor, with a button over each cell.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Board, Cell } from "../../api/types";
import { svgUrl } from "../../parts/Pictures";

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  board: Board;
  selected: Cell | null;
  onChoose: (x: number, y: number) => void;
}

function Numbers({ count, side }: { count: number; side: string }): VNode {
  return (
    <div class={`numbers ${side}`} aria-hidden="true">
      {Array.from({ length: count }, (_, number) => (
        <span key={number}>{number}</span>
      ))}
    </div>
  );
}

export function Plan({ board, selected, onChoose }: Props): VNode {
  const height = board.cells.length;
  const width = board.cells[0]?.length ?? 0;
  const cells = useRef<HTMLFieldSetElement>(null);
  const button = (x: number, y: number) => cells.current?.querySelectorAll("button")[y * width + x];

  // Only one cell is a stop for the Tab key. The arrows move that stop.
  const [stop, setStop] = useState({ x: 0, y: 0 });
  const isStop = (x: number, y: number) => x === Math.min(stop.x, width - 1) && y === Math.min(stop.y, height - 1);
  useEffect(() => {
    if (selected) {
      setStop(selected);
      button(selected.x, selected.y)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }, [selected]);
  const step = (event: KeyboardEvent, x: number, y: number) => {
    const [east, south] = STEPS[event.key] ?? [];
    if (east === undefined || south === undefined) {
      return;
    }
    event.preventDefault();
    if (board.cells[y + south]?.[x + east]) {
      setStop({ x: x + east, y: y + south });
      button(x + east, y + south)?.focus();
    }
  };

  return (
    <>
      <div class="wide">
        <div class="plan" style={{ "--columns": width, "--rows": height }}>
          <Numbers count={width} side="top" />
          <Numbers count={height} side="left" />
          <fieldset class="cells" aria-label="Cells" ref={cells}>
            <img class="drawing" src={svgUrl(board.svg)} alt="" />
            {board.cells.flatMap((row, y) =>
              row.map((what, x) => (
                <button
                  type="button"
                  title={`(${x}, ${y}) ${what}`}
                  aria-label={`(${x}, ${y}) ${what}`}
                  aria-current={selected?.x === x && selected.y === y}
                  tabIndex={isStop(x, y) ? 0 : -1}
                  onClick={() => onChoose(x, y)}
                  onKeyDown={(event) => step(event, x, y)}
                  key={`${x},${y}`}
                />
              )),
            )}
          </fieldset>
        </div>
      </div>
      <ul class="legend" aria-label="Legend">
        {board.legend.map(({ title, svg }) => (
          <li key={title}>
            <img class="drawing" src={svgUrl(svg)} width={16} height={16} alt="" /> {title}
          </li>
        ))}
      </ul>
    </>
  );
}
