// Follows a drag from one cell of the plan to another.

import { useLayoutEffect, useState } from "preact/hooks";

export interface Point {
  x: number;
  y: number;
}

/** The cell that an element of the plan stands for, if any. */
export function pointOf(element: EventTarget | null): Point | null {
  const { x, y } = element instanceof HTMLElement ? element.dataset : {};
  return x && y ? { x: Number(x), y: Number(y) } : null;
}

/** A slip of the hand over a cell's edge is a click, and no drag. */
const LEAST_CELLS = 0.6;

interface Dragging {
  /** The drag so far, once the pointer is over another cell. */
  line: [Point, Point] | null;
  begin: (event: PointerEvent, from: Point) => void;
}

/** Escape, or letting go outside the plan, abandons the drag. */
export function useDragging(onDrop: (from: Point, to: Point) => void): Dragging {
  const [line, setLine] = useState<[Point, Point] | null>(null);
  const [latest] = useState({ listening: new AbortController() });
  useLayoutEffect(() => () => latest.listening.abort(), []);

  const begin = (down: PointerEvent, from: Point) => {
    const cell = down.target as HTMLElement;
    const targetOf = ({ clientX, clientY }: PointerEvent): Point | null => {
      const isFar = Math.hypot(clientX - down.clientX, clientY - down.clientY) >= LEAST_CELLS * cell.offsetWidth;
      const under = document.elementFromPoint(clientX, clientY);
      return isFar && under !== cell ? pointOf(under) : null;
    };
    const end = () => {
      latest.listening.abort();
      setLine(null);
    };
    const move = (event: PointerEvent) => {
      const to = targetOf(event);
      setLine(to && [from, to]);
    };
    const drop = (event: PointerEvent) => {
      const to = targetOf(event);
      end();
      if (to) {
        onDrop(from, to);
      }
    };
    end();
    latest.listening = new AbortController();
    const { signal } = latest.listening;
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", drop, { signal });
    addEventListener("pointercancel", end, { signal });
    addEventListener("keydown", (event) => event.key === "Escape" && end(), { signal });
  };
  return { line, begin };
}
