// What every screen knows of the open copy.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Overview } from "../api/types";

export const CopyContext = createContext<Overview | null>(null);

export function useCopy(): Overview {
  const overview = useContext(CopyContext);
  if (!overview) {
    throw new Error("this part is drawn only once a copy is open");
  }
  return overview;
}
