// The library's drawing of a floor, with a button over each cell.

import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Board } from "../../api/types";
import { svgUrl } from "../../parts/Pictures";
import { type Point, pointOf, useDragging } from "./dragging";

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  board: Board;
  /** At 1, the whole floor fits. */
  zoom: number;
  selected: Point | null;
  /** Each mechanism's cell, with a cell that it acts on. */
  links: [Point, Point][];
  onChoose: (cell: Point) => void;
  onDrag: (from: Point, to: Point) => void;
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

/** A line from the middle of one cell to a ring around another, in units of a cell. */
function Link({ link: [from, to] }: { link: [Point, Point] }): VNode {
  const radius = 0.55;
  const share = 1 - radius / Math.max(radius, Math.hypot(to.x - from.x, to.y - from.y));
  const line = `M${from.x} ${from.y}l${(to.x - from.x) * share} ${(to.y - from.y) * share}`;
  const ring = `M${to.x - radius} ${to.y}a${radius} ${radius} 0 1 1 0 0.01`;
  return (
    <g>
      <path class="halo" d={line + ring} />
      <path d={line + ring} />
    </g>
  );
}

export function Plan({ board, zoom, selected, links, onChoose, onDrag }: Props): VNode {
  const height = board.cells.length;
  const width = board.cells[0]?.length ?? 0;
  const cells = useRef<HTMLFieldSetElement>(null);
  const button = ({ x, y }: Point) => cells.current?.querySelectorAll("button")[y * width + x];
  const { line, begin } = useDragging(onDrag);

  // Only one cell is a stop for the Tab key. The arrows move that stop.
  const [stop, setStop] = useState({ x: 0, y: 0 });
  const isStop = (x: number, y: number) => x === Math.min(stop.x, width - 1) && y === Math.min(stop.y, height - 1);
  useEffect(() => {
    if (selected) {
      setStop(selected);
      button(selected)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }, [selected, zoom, width, height]);
  const step = (event: KeyboardEvent, { x, y }: Point) => {
    const [east, south] = STEPS[event.key] ?? [];
    if (east === undefined || south === undefined) {
      return;
    }
    event.preventDefault();
    const next = { x: x + east, y: y + south };
    if (board.cells[next.y]?.[next.x]) {
      setStop(next);
      button(next)?.focus();
    }
  };

  // A floor has up to a thousand buttons, so they are made again only when they change, and share their listeners.
  const drawing = useMemo(() => <img class="drawing" src={svgUrl(board.svg)} alt="" />, [board.svg]);
  const buttons = useMemo(() => {
    const occupied = new Set(board.occupied.map(String));
    const cellButton = (what: string, x: number, y: number) => (
      <button
        type="button"
        class={occupied.has(`${x},${y}`) ? "occupied" : undefined}
        title={`(${x}, ${y}) ${what}`}
        aria-label={`(${x}, ${y}) ${what}`}
        aria-current={selected?.x === x && selected.y === y}
        tabIndex={isStop(x, y) ? 0 : -1}
        data-x={x}
        data-y={y}
        key={`${x},${y}`}
      />
    );
    return <>{board.cells.flatMap((row, y) => row.map((what, x) => cellButton(what, x, y)))}</>;
  }, [board, selected, stop]);
  const onCell =
    <E extends Event>(handle: (event: E, cell: Point) => unknown) =>
    (event: E) => {
      const cell = pointOf(event.target);
      if (cell) {
        handle(event, cell);
      }
    };
  const canDrag = ({ button, target }: PointerEvent) => button === 0 && (target as Element).matches(".occupied");

  return (
    <div class="floor" style={{ "--columns": width, "--rows": height, "--zoom": zoom }}>
      <div class="window">
        <div class="plan">
          <Numbers count={width} side="top" />
          <Numbers count={height} side="left" />
          <fieldset
            class="cells"
            aria-label="Cells"
            ref={cells}
            onClick={onCell((_, cell) => onChoose(cell))}
            onPointerDown={onCell((event: PointerEvent, cell) => canDrag(event) && begin(event, cell))}
            onKeyDown={onCell(step)}
          >
            {drawing}
            {buttons}
            <svg class="links" viewBox={`-0.5 -0.5 ${width} ${height}`} aria-hidden="true">
              {(line ? [line] : links).map((link, index) => (
                <Link link={link} key={index} />
              ))}
            </svg>
          </fieldset>
        </div>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: Safari gives a scrolling region no focus of its own. */}
      <ul class="legend" aria-label="Legend" tabIndex={0}>
        {board.legend.map(({ title, svg }) => (
          <li key={title}>
            <img class="drawing" src={svgUrl(svg)} width={16} height={16} alt="" /> {title}
          </li>
        ))}
      </ul>
    </div>
  );
}
