// A chart with a cursor, and the values at that cursor.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { drawBars, drawLines, type Series } from "./drawing";
import { LawName, useLooks } from "./styles";

interface Props {
  title: string;
  axis: string;
  kind: "bars" | "lines";
  series: Series[];
  /** Where the cursor is until the user moves it. */
  start?: number;
  /** A name for each x from 0, in place of its number. */
  names?: string[];
  /** The top of the y axis, if it is not the highest point. */
  top?: number;
  note?: string;
  /** Whether the readings give each point's detail. */
  hasDetails: boolean;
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

export function Chart({ title, axis, kind, series, start = 0, names, top, note, hasDetails, format }: Props): VNode {
  const { element, width } = useWidth();
  const [pointed, setPointed] = useState<number | null>(null);
  const xs = [...new Set(series.flatMap(({ points }) => points.map(({ x }) => x)))].sort((one, other) => one - other);
  const place = nearest(xs, pointed ?? start);
  const cursor = xs[place] ?? 0;
  const drawing = (kind === "bars" ? drawBars : drawLines)({
    series,
    xs,
    width,
    axis,
    names,
    top,
    format,
    lookOf: useLooks(),
  });

  const cursorInWords = names?.[cursor] ?? cursor;
  const readings = series.map(({ points, ...one }) => {
    // A bar that is missing has no height, but a line that is missing has no value.
    const point = points.find(({ x }) => x === cursor) ?? (kind === "bars" ? { y: 0, detail: "0" } : null);
    return { ...one, rounded: point ? format(point.y) : "–", detail: point?.detail };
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
        aria-valuetext={`${cursorInWords}: ${spoken}`}
        onPointerMove={point}
        onPointerDown={point}
        onKeyDown={press}
      >
        <svg width={width} height={drawing.height} class="drawing" aria-hidden="true">
          {drawing.shapes}
          <path class="cursor" d={`M${drawing.pixelOf(cursor)} 0V${drawing.floor}`} />
        </svg>
      </div>
      <table class="readings">
        <caption>
          <b>
            {axis}: {cursorInWords}
          </b>{" "}
          <span class="hint">(point, or use arrow keys)</span>
        </caption>
        <tbody>
          {readings.map(({ law, name, isDashed, rounded, detail }) => (
            <tr key={name}>
              <th scope="row">
                <LawName law={law} label={name} isDashed={isDashed} />
              </th>
              <td class="number">{rounded}</td>
              {hasDetails && <td class="detail">{detail}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {note && <p class="hint">{note}</p>}
    </section>
  );
}
