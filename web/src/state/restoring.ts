// Takes up work that the browser has kept from an earlier visit.

import { Engine } from "../api/engine";
import type { NamedBytes, Notice } from "../api/types";
import { takeUp } from "./autosave";
import { editAs } from "./editing";
import { ownLaw } from "./laws";
import { type Opened, replay, settled, steps } from "./session";
import { status } from "./status";
import { type Stored, unpacked } from "./storage";

const TITLE = "Your earlier edits";

/** Stored edits are a patch of the unedited copy. As a mod file, they also apply beside other edits. */
async function asModFile(copy: Opened | null, files: NamedBytes[]): Promise<NamedBytes[]> {
  const engine = new Engine();
  try {
    await replay(engine, { opened: copy, steps: [] });
    await engine.call("edit", { edits: [{ files }], force: false });
    return (await engine.call("mod_file", null)).files;
  } finally {
    engine.stop();
  }
}

/** Returns or throws the reasons for a refusal. */
export async function restore(earlier: Stored): Promise<Notice[]> {
  const { content } = earlier.work;
  if ("law" in content) {
    ownLaw.value = content.law;
    takeUp(earlier);
    status.value = { headline: "Your formula is on the Laws screen again.", notices: [] };
    return [];
  }
  const [files, now] = [unpacked(content.files), await settled()];
  const refusal = await editAs(TITLE, { files: now.steps.length > 0 ? await asModFile(now.opened, files) : files });
  const step = steps.value.at(-1);
  if (refusal.length === 0 && step) {
    takeUp(earlier, step);
  }
  return refusal;
}
