// Routes each file that the user provides by its purpose: a copy, edits or rules.

import { noticesOf, pageError } from "../api/refusal";
import type { Edit, Given, NamedBytes, Notice, Purpose } from "../api/types";
import { applyFiles } from "./editing";
import { lawsView, rulesFile } from "./laws";
import { go } from "./navigation";
import { openFiles, refusal } from "./opening";
import { readChosen } from "./reading";
import { ask, opened } from "./session";
import { fileDrops, status } from "./status";

/** Opens any copies, and then applies whatever came with them. */
export async function receive(reading: Promise<Given>): Promise<void> {
  fileDrops.value += 1;
  try {
    const given = await reading;
    // Passing a large file to the worker and back takes time, and one file alone has nothing to join.
    const isOneFile = given.files.length === 1 && given.folders.length === 0;
    const { files, folders } = isOneFile ? given : (await ask("join_streams", given)).result;
    const sorted: Record<Purpose, NamedBytes[]> = { copy: [], edits: [], rules: [] };
    for (const file of files) {
      sorted[(await ask("purpose", file)).result].push(file);
    }
    const useTheRest = () => use({ files: sorted.edits, folders }, sorted.rules);
    if (sorted.copy.length === 0) {
      return await useTheRest();
    }
    const hasCopy = await openFiles(sorted.copy, useTheRest);
    if (!hasCopy) {
      const others = [...folders, ...sorted.edits, ...sorted.rules];
      refusal.value = [...(refusal.value ?? []).map(withAdviceOnMods), ...others.map(notUsed)];
    }
  } catch (error) {
    status.value = { headline: null, notices: noticesOf(error) };
  }
}

/** Adds advice on mods, since the library treats an archive with no known part of a mod as a copy. */
function withAdviceOnMods(notice: Notice): Notice {
  const advice = "if it is a mod, it has no patch, edits or raw block that this page knows";
  return notice.code === "not_bloodwych" ? { ...notice, help: `${notice.help}; ${advice}` } : notice;
}

function notUsed({ name }: { name: string }): Notice {
  return pageError("wrong_kind", name, "it was not used, since no copy that came with it opens", "give it again");
}

export function receiveChosen(files: File[]): Promise<void> {
  return receive(readChosen(files));
}

async function use({ files, folders }: Given, rules: NamedBytes[]): Promise<void> {
  const names = [...folders, ...files].map(({ name }) => name);
  if (!opened.value) {
    const help = "if it is your saved work, a mod or a file of laws, open its game first and then give it again";
    const all = [...names, ...rules.map(({ name }) => name)];
    go("open");
    refusal.value = all.map((name) => pageError("wrong_kind", name, "this is not a game or a save", help));
    return;
  }
  if (rules.length > 1) {
    const notice = pageError("conflict", null, "only one rules file is used at a time", "give one of them");
    status.value = { headline: "Nothing was applied", notices: [notice] };
    return;
  }
  if (rules[0]) {
    rulesFile.value = rules[0];
    lawsView.value = "compare";
    go("laws");
  }
  if (names.length > 0) {
    const edits: Edit[] = [...folders.map((folder) => ({ folder })), { files }];
    await applyFiles({ edits, force: false }, names.join(", "));
  }
}
