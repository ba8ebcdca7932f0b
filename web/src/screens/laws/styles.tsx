// Each law's colour and mark, which are those of the library's plots.

import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { ListedLaw, Mark } from "../../api/types";

export const LawsContext = createContext<ListedLaw[]>([]);

export interface Look {
  colour: string;
  /** A path of about 8 pixels around the current point. */
  mark: string;
}

const MARKS: Record<Mark, string> = {
  circle: "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  square: "m-3-3h6v6h-6z",
  triangle: "m0-3.5l3.5 6.5h-7z",
  cross: "m-3.5-3.5l7 7m0-7l-7 7",
  diamond: "m0-4l4 4l-4 4l-4-4z",
  plus: "m-5 0h10m-5-5v10",
};

export function useLooks(): (law: string) => Look {
  const laws = useContext(LawsContext);
  return (law) => {
    const style = laws.find(({ name }) => name === law)?.style;
    return style ? { colour: `rgb(${style.colour})`, mark: MARKS[style.mark] } : { colour: "#aaa", mark: "" };
  };
}

interface Props {
  law: string;
  /** The text, if it is more than the law's name. */
  label?: string;
  isDashed?: boolean;
}

export function LawName({ law, label = law, isDashed }: Props): VNode {
  const { colour, mark } = useLooks()(law);
  return (
    <span class="law-name">
      <svg width={26} height={12} aria-hidden="true" class="drawing" style={{ color: colour }}>
        <path class={isDashed ? "line dashed" : "line"} d="M0 6H26" />
        <path class={isDashed ? "marks hollow" : "marks"} d={`M13 6${mark}`} />
      </svg>
      <span>{label}</span>
    </span>
  );
}
