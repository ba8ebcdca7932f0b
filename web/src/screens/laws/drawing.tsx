// The shapes of a chart: its axes, and its bars or lines.

import type { VNode } from "preact";
import type { Look } from "./styles";

export interface Point {
  x: number;
  y: number;
  /** The exact value, or the range around it, for the readings. */
  detail: string;
  band?: { low: number; high: number };
}

export interface Series {
  law: string;
  name: string;
  isDashed?: boolean;
  /** The points, in ascending order of x. */
  points: Point[];
}

interface Subject {
  series: Series[];
  /** Every x of every series, in ascending order. */
  xs: number[];
  width: number;
  axis: string;
  /** A name for each x from 0, in place of its number. */
  names?: string[];
  /** The top of the y axis, if it is not the highest point. */
  top?: number;
  lookOf: (law: string) => Look;
  format: (y: number) => string;
}

interface Drawing {
  shapes: VNode[];
  height: number;
  /** The pixel row of the x axis. */
  floor: number;
  pixelOf: (x: number) => number;
  xAt: (pixel: number) => number;
}

const TOP = 8;
const BELOW_AXIS = 38;
const LEFT = 56;
const RIGHT = 12;
/** The space above a strip's bars, for its caption. */
const CAPTION = 24;
const LEAST_STRIP = 56;
const LINES_HEIGHT = 240;
const MOST_MARKS = 8;
const LETTER_WIDTH = 7;

/** Round numbers from 0 to `most`, about `count` of them. */
function ticks(most: number, count: number, leastStep = 0): number[] {
  const rough = (most || 1) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const round = [1, 2, 5].map((factor) => factor * power).find((step) => step >= rough) ?? 10 * power;
  const step = Math.max(round, leastStep);
  return Array.from({ length: Math.floor(most / step + 1e-9) + 1 }, (_, index) => index * step);
}

function highest(series: Series[]): number {
  return series.reduce((most, { points }) => points.reduce((most, { y }) => Math.max(most, y), most), 0) || 1;
}

/** A drawing with only its x axis. Half a step is left at each end, so that a bar fits. */
function frame({ xs, width, axis, names }: Subject, height: number): Drawing {
  const floor = TOP + height;
  const [first = 0, last = 0] = [xs[0], xs.at(-1)];
  const least = Math.min(first, 1);
  const scale = (width - LEFT - RIGHT) / (last - least + 1);
  const pixelOf = (x: number) => LEFT + (x - least + 0.5) * scale;
  const numbers = names ? xs : ticks(last, Math.max(2, width / 70), 1).filter((x) => x >= least);
  // Names that would touch take two rows in turn, in place of the axis's title.
  const isCrowded = names?.some((name) => name.length * LETTER_WIDTH > scale);
  const shapes = [
    ...numbers.map((x) => (
      <text x={pixelOf(x)} y={floor + (isCrowded && x % 2 ? 33 : 16)} text-anchor="middle" key={`x${x}`}>
        {names?.[x] ?? x}
      </text>
    )),
    <text x={(LEFT + width - RIGHT) / 2} y={floor + 33} text-anchor="middle" key="axis">
      {!names && axis}
    </text>,
  ];
  return { shapes, height: floor + BELOW_AXIS, floor, pixelOf, xAt: (pixel) => (pixel - LEFT) / scale + least - 0.5 };
}

function rule(row: number, label: string, { width }: Subject, key: string): VNode {
  return (
    <g key={key}>
      <path class="rule" d={`M${LEFT} ${Math.round(row) + 0.5}H${width - RIGHT}`} />
      <text x={LEFT - 6} y={row + 2} text-anchor="end">
        {label}
      </text>
    </g>
  );
}

export function drawLines(subject: Subject): Drawing {
  const drawing = frame(subject, LINES_HEIGHT);
  const most = subject.top ?? highest(subject.series);
  const rowOf = (y: number) => drawing.floor - (y / most) * (drawing.floor - TOP);
  for (const y of ticks(most, 5)) {
    drawing.shapes.push(rule(rowOf(y), subject.format(y).replace(/\.0+(%?)$/, "$1"), subject, `y${y}`));
  }
  const at = (x: number, y: number) => `${drawing.pixelOf(x)} ${rowOf(y)}`;
  const between = Math.ceil(subject.xs.length / MOST_MARKS);
  subject.series.forEach(({ law, name, isDashed, points }, index) => {
    const { colour, mark } = subject.lookOf(law);
    const edge = (side: "low" | "high") => points.flatMap(({ x, band }) => (band ? [at(x, band[side])] : []));
    const outline = [...edge("low"), ...edge("high").reverse()];
    // Each series marks other points, so that lines which coincide all show.
    const offset = Math.floor((index * between) / subject.series.length);
    const marks = points.filter((_, place) => place % between === offset).map(({ x, y }) => `M${at(x, y)}${mark}`);
    drawing.shapes.push(
      <g style={{ color: colour }} key={`law ${name}`}>
        {outline.length > 0 && <path class="band" d={`M${outline.join("L")}Z`} />}
        <path class={isDashed ? "line dashed" : "line"} d={`M${points.map(({ x, y }) => at(x, y)).join("L")}`} />
        <path class={isDashed ? "marks hollow" : "marks"} d={marks.join("")} />
      </g>,
    );
  });
  return drawing;
}

/** Draws each series in its own strip, scaled to fill it, since spikes on one axis would hide each other. */
export function drawBars(subject: Subject): Drawing {
  const drawing = frame(subject, Math.max(LINES_HEIGHT, subject.series.length * LEAST_STRIP));
  const strip = (drawing.floor - TOP) / subject.series.length;
  const barWidth = Math.max(1, Math.min(14, 0.75 * (drawing.pixelOf(1) - drawing.pixelOf(0))));
  subject.series.forEach((one, index) => {
    const base = TOP + strip * (index + 1);
    const most = highest([one]);
    const bars = one.points.map(
      ({ x, y }) => `M${drawing.pixelOf(x)} ${base}v${-Math.max(1, (y / most) * (strip - CAPTION))}`,
    );
    drawing.shapes.push(
      rule(base, "", subject, `rule ${one.name}`),
      <path
        class="bars"
        style={{ color: subject.lookOf(one.law).colour }}
        stroke-width={barWidth}
        d={bars.join("")}
        key={`law ${one.name}`}
      />,
      <text x={LEFT} y={base - strip + CAPTION - 4} key={`peak ${one.name}`}>
        peak {subject.format(most)}, {one.name}
      </text>,
    );
  });
  return drawing;
}
