// The game's pixel art at whole multiples, and the library's drawings.

import type { VNode } from "preact";
import type { Person } from "../api/types";
import { useCopy } from "../state/copy";

export const PORTRAIT = { width: 32, height: 30 };

/** A drawing is shown as an image, in which nothing can run. */
export function svgUrl(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

function Pixels({ url, width, height }: { url?: string | null; width: number; height: number }): VNode {
  return url ? (
    <img class="pixels" src={url} width={width} height={height} alt="" />
  ) : (
    <span class="pixels missing" style={{ width: `${width}px`, height: `${height}px` }} />
  );
}

export function Portrait({ person, times }: { person: Person; times: number }): VNode {
  return <Pixels url={person.portrait} width={PORTRAIT.width * times} height={PORTRAIT.height * times} />;
}

export function Icon({ code, times = 2 }: { code: number; times?: number }): VNode {
  return <Pixels url={code === 0 ? null : useCopy().objects[code]?.icon} width={16 * times} height={16 * times} />;
}
