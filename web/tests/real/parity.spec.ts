// The same edits give the same bytes in the page and from the command, on real copies.

import { realCopy } from "../support/files";
import { expectSameExtraction, expectSamePatches } from "../support/parity";
import { expect, test } from "../support/test";
import type { Workbench } from "../support/workbench";

/** Makes the edits that any game takes, and returns the command's words for them. */
async function editGame(bench: Workbench): Promise<string[]> {
  await bench.go("Champions");
  await bench.set("Strength", "77");
  await bench.set("Coins", "42");
  await bench.go("Equipment");
  const range = bench.page.getByLabel(/^Range of /).first();
  const weapon = (await range.getAttribute("aria-label"))?.replace("Range of ", "");
  await bench.set(`Range of ${weapon}`, "13");
  await bench.go("Laws");
  await bench.field("Formula").fill("raw * 100 / (100 + 4 * armour)");
  await bench.press("Install mine");
  const sets = ["--set", "0:strength=77,coins=42", "--set", `${weapon}:range=13`];
  return [...sets, "--define", "mine = raw * 100 / (100 + 4 * armour)", "--law", "mine"];
}

for (const name of ["BLOODWYCH439", "BEXT43"]) {
  test(`${name} is proved, extracted and patched`, async ({ bench, wych }) => {
    const game = realCopy("binaries", name);
    wych.put(game);
    await bench.open(game);
    await expect(bench.region("Proof")).toContainText("They agree");
    await bench.go("Changes");
    await expectSameExtraction(bench, wych, [name]);

    const words = await editGame(bench);
    await bench.go("Towers");
    const tower = await bench.field("Tower").inputValue();
    await bench.press("Raise all");
    await expectSamePatches(bench, wych, game, [...words, "--set", `monsters:tower=${tower},level+=1`]);
  });
}

test("a ruined save is repaired and advised, and that work is saved whole", async ({ bench, wych }) => {
  const [game, save] = [realCopy("binaries", "BLOODWYCH439"), realCopy("whdload", "bloodsave6")];
  await bench.openSave(save, game);
  await expect(bench.route).toHaveText("Needs a repair");
  await bench.press("Repair the save");
  await expect(bench.route).toHaveText("Can be finished");
  await bench.press("Apply the advice");

  const saved = await bench.saveWork();
  wych.put(game, saved);
  await expectSamePatches(bench, wych, save, ["--game", game.name, saved.name]);
});

test("a save is patched", async ({ bench, wych }) => {
  const game = realCopy("binaries", "BLOODWYCH439");
  const save = realCopy("whdload", "bloodsave6");
  await bench.openSave(save, game);
  await bench.go("Champions");
  const leader = await bench.faces.first().locator("span").first().innerText();
  await bench.faces.first().click();
  await bench.set("Strength", "77");
  await bench.set("Coins", "42");

  wych.put(game);
  await expectSamePatches(bench, wych, save, ["--game", game.name, "--set", `${leader}:strength=77,coins=42`]);
});
