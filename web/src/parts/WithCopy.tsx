// Draws its children once the open copy's overview is there for `useCopy`.

import type { ComponentChildren, VNode } from "preact";
import { CopyContext } from "../state/copy";
import { useQuery } from "../state/query";
import { Notices } from "./Notices";

export function WithCopy({ children }: { children: ComponentChildren }): VNode {
  const { reply, refusal } = useQuery("overview", null);
  return (
    <CopyContext.Provider value={reply?.result ?? null}>
      <Notices notices={refusal} />
      {reply && children}
    </CopyContext.Provider>
  );
}
