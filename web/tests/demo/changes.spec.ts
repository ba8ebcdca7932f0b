// The list of edits, the checks, the downloads, and applying someone's mod.

import { zipSync } from "fflate";
import { demoGame, named } from "../support/files";
import { expectSame } from "../support/parity";
import { expect, test } from "../support/test";

const STRONGER = ["patch", "demo", "--set", "Pellam:strength=50"];

test("edits are listed in words, undone and redone", async ({ bench, page }) => {
  await bench.openDemo("Champions");
  await bench.button("PELLAM").click();
  await bench.set("Strength", "50");
  await bench.set("Strength", "60");
  await bench.go("Changes");
  const edits = page.getByRole("list", { name: "Edits" }).getByRole("listitem");
  await expect(edits).toHaveText(["PELLAM: strength from 14 to 50", "PELLAM: strength from 50 to 60"]);
  await bench.expectAccessible();

  await bench.button("Undo").click();
  await expect(edits.last()).toContainText("undone");
  await bench.go("Champions");
  await expect(bench.field("Strength")).toHaveValue("50");
  await page.keyboard.press("Control+z");
  await expect(bench.field("Strength")).toHaveValue("14");
  await bench.button("Redo").click();
  await expect(bench.field("Strength")).toHaveValue("50");
});

test("an error blocks the patches until it is overridden", async ({ bench, wych }) => {
  await bench.openDemo("Champions");
  await bench.button("PELLAM").click();
  await bench.give("Shield", "TOWER SHIELD");
  await bench.go("Changes");
  await expect(bench.region("Checks")).toContainText(/PELLAM.*large shield/);
  await expect(bench.offer("Patched executable")).toBeDisabled();
  await expect(bench.offer("BPS patch")).toBeDisabled();
  await expect(bench.offer("Edits as TOML")).toBeEnabled();
  await bench.expectAccessible();

  await bench.field("Download anyway").check();
  wych.run(["patch", "demo", "--set", "Pellam:shield=Tower Shield", "--force", "-o", "forced"]);
  expectSame(await bench.download("Patched executable"), wych.get("forced"));
});

for (const name of ["mod.bps", "mod.ips", "mod.toml", "mod.zip"]) {
  test(`a dropped ${name} is applied`, async ({ bench, wych }) => {
    wych.run([...STRONGER, "-o", "stronger", "--bps", "mod.bps", "--ips", "mod.ips"]);
    wych.run(["diff", "demo", "stronger", "--toml", "mod.toml"], 1);
    wych.put(named("mod.zip", zipSync({ "My mod/mod.toml": wych.get("mod.toml").bytes })));

    await bench.openDemo("Changes");
    await bench.edit(() => bench.drop(wych.get(name)));
    expectSame(await bench.download("Patched executable"), wych.get("stronger"));
  });
}

test("bad edits are refused with their line, and nothing of them is applied", async ({ bench }) => {
  await bench.openDemo("Champions");
  await bench.drop(named("typo.toml", '[[champion]]\nname = "Orla"\nlevel = 9\nstrenth = 50\n'));
  await expect(bench.status).toContainText("typo.toml was not applied");
  await expect(bench.error).toContainText(/line 4.*strength/);
  await expect(bench.field("Level")).toHaveValue("4");
  await bench.expectAccessible();
});

test("a patch for another copy is refused", async ({ bench, wych }) => {
  wych.run([...STRONGER, "-o", "stronger"]);
  wych.run(["patch", "stronger", "--set", "Orla:level=9", "--bps", "later.bps"]);
  await bench.openDemo("Changes");
  await bench.drop(wych.get("later.bps"));
  await expect(bench.status).toContainText("later.bps was not applied");
  await expect(bench.error).not.toContainText("--");
});

test("an IPS patch that does not show its release is applied once the user names that", async ({ bench, wych }) => {
  const stray = named("stray", demoGame().bytes);
  stray.bytes[0x2320] = 7;
  wych.put(stray);
  wych.run(["diff", "demo", "stray", "--ips", "stray.ips"], 1);
  await bench.openDemo("Changes");
  await bench.drop(wych.get("stray.ips"));
  await expect(bench.status).toContainText("stray.ips was not applied");
  await bench.edit(() => bench.button("Made for demo").click());
  expectSame(await bench.download("Patched executable"), stray);
});

test("opening another file asks first", async ({ bench, page }) => {
  await bench.openDemo("Champions");
  await bench.set("Strength", "50");
  await bench.drop(demoGame());
  await expect(page.getByRole("dialog", { name: "Throw away your edits?" })).toBeVisible();
  await bench.expectAccessible();
  await bench.button("Keep my edits").click();
  await bench.go("Champions");
  await expect(bench.field("Strength")).toHaveValue("50");

  await bench.drop(demoGame());
  await bench.button("Throw them away and open").click();
  await expect(bench.link("Changes")).toHaveText("Changes");
});

test("leaving warns of edits, until a download holds them", async ({ bench, page }) => {
  const warnings: string[] = [];
  page.on("dialog", (dialog) => {
    warnings.push(dialog.type());
    dialog.dismiss();
  });
  await bench.openDemo("Champions");
  await bench.set("Strength", "50");
  await page.evaluate(() => location.reload());
  await expect.poll(() => warnings).toEqual(["beforeunload"]);
  await expect(bench.field("Strength")).toHaveValue("50");

  await bench.go("Changes");
  await bench.download("Edits as TOML");
  await page.reload();
  await expect(bench.button("Try the demo")).toBeVisible();
  expect(warnings).toHaveLength(1);
});

test("Ctrl+Z undoes an edit from inside its field", async ({ bench }) => {
  await bench.openDemo("Champions");
  const before = await bench.field("Strength").inputValue();
  await bench.set("Strength", "99");
  await expect(bench.field("Strength")).toHaveAttribute("data-settled", "true");
  await bench.field("Strength").press("Control+z");
  await expect(bench.status).toContainText("Undone");
  await expect(bench.field("Strength")).toHaveValue(before);
});
