// A chart with a cursor, and the exact values at that cursor.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { drawBars, drawLines, lawClass, type Series } from "./drawing";

interface Props {
  title: string;
  axis: string;
  kind: "bars" | "lines";
  series: Series[];
  /** Where the cursor is until the user moves it. */
  start?: number;
  format: (y: number) => string;
}

const KEYS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

export function LawName({ name, number }: { name: string; number: number }): VNode {
  return (
    <span class="law-name">
      <svg width={22} height={10} aria-hidden="true" class={lawClass(number)}>
        <path class="line" d="M0 5H22" />
      </svg>
      {name}
    </span>
  );
}

/** The index of the value nearest to `wanted` in `xs`, which is in ascending order. */
function nearest(xs: number[], wanted: number): number {
  const after = xs.findIndex((x) => x >= wanted);
  if (after <= 0) {
    return after === 0 ? 0 : xs.length - 1;
  }
  return wanted - (xs[after - 1] ?? 0) < (xs[after] ?? 0) - wanted ? after - 1 : after;
}

/** Tracks an element's width. A chart is drawn at its real size, so that its text is never scaled. */
function useWidth() {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(300);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 300));
    if (element.current) {
      observer.observe(element.current);
    }
    return () => observer.disconnect();
  }, []);
  return { element, width };
}

export function Chart({ title, axis, kind, series, start = 0, format }: Props): VNode {
  const { element, width } = useWidth();
  const [pointed, setPointed] = useState<number | null>(null);
  const xs = [...new Set(series.flatMap(({ points }) => points.map(({ x }) => x)))].sort((one, other) => one - other);
  const place = nearest(xs, pointed ?? start);
  const cursor = xs[place] ?? 0;
  const drawing = (kind === "bars" ? drawBars : drawLines)({ series, xs, width, axis, format });

  const readings = series.map(({ name, number, points }) => {
    const { y, exact } = points.find(({ x }) => x === cursor) ?? { y: 0, exact: "0" };
    return { name, number, rounded: format(y), exact };
  });
  const spoken = readings.map(({ name, rounded }) => `${name} ${rounded}`).join(", ");

  const point = (event: PointerEvent) => {
    const left = element.current?.getBoundingClientRect().left ?? 0;
    setPointed(drawing.xAt(event.clientX - left));
  };
  const press = (event: KeyboardEvent) => {
    const step = KEYS[event.key];
    if (step !== undefined) {
      event.preventDefault();
      setPointed(xs[Math.max(0, Math.min(xs.length - 1, place + step))] ?? null);
    }
  };

  return (
    <section class="card chart" aria-label={title}>
      <h2>{title}</h2>
      <div
        ref={element}
        class="canvas"
        role="slider"
        tabIndex={0}
        aria-label={axis}
        aria-valuemin={xs[0]}
        aria-valuemax={xs.at(-1)}
        aria-valuenow={cursor}
        aria-valuetext={`${cursor}: ${spoken}`}
        onPointerMove={point}
        onPointerDown={point}
        onKeyDown={press}
      >
        <svg width={width} height={drawing.height} aria-hidden="true">
          {drawing.shapes}
          <path class="cursor" d={`M${drawing.pixelOf(cursor)} 0V${drawing.floor}`} />
        </svg>
      </div>
      <table class="readings">
        <caption>
          <b>
            {axis}: {cursor}
          </b>{" "}
          <span class="hint">(point, or use arrow keys)</span>
        </caption>
        <tbody>
          {readings.map(({ name, number, rounded, exact }) => (
            <tr key={name}>
              <th scope="row">
                <LawName name={name} number={number} />
              </th>
              <td class="number">{rounded}</td>
              <td class="exact">{exact}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
