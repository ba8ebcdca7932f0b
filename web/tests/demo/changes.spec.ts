// The list of edits, the checks, the downloads, and applying someone's mod.

import { join } from "node:path";
import { crc32 } from "node:zlib";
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
  const { edits } = bench;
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
  await expect(bench.offer("Save my work")).toBeEnabled();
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

test("a folder is applied by a real drop", async ({ bench, wych }) => {
  wych.put(named("My mod/champions/mod.toml", '[[champion]]\nname = "Pellam"\nstrength = 50\n'));
  wych.put(named("My mod/level.toml", '[[champion]]\nname = "Orla"\nlevel = 9\n'));
  wych.run(["patch", "demo", "My mod", "-o", "modded"]);
  await bench.openDemo("Changes");
  await bench.edit(() => bench.dropPaths(join(wych.folder, "My mod")));
  await expect(bench.status).toContainText("My mod: ");
  expectSame(await bench.download("Patched executable"), wych.get("modded"));
});

test("a patch for another release names both releases", async ({ bench }) => {
  // A BPS patch that changes nothing in a file of the size and the CRC-32 of SPS 439.
  const word = (value: number) => Buffer.from(new Uint32Array([value]).buffer);
  const number = (value: number): number[] =>
    value < 128 ? [value + 128] : [value & 127, ...number((value >> 7) - 1)];
  const [size, checksum] = [364644, word(0x7d5730f9)];
  const actions = [size, size, 0, (size - 1) * 4].flatMap(number);
  const body = Buffer.concat([Buffer.from("BPS1"), Buffer.from(actions), checksum, checksum]);
  await bench.openDemo("Changes");
  await bench.drop(named("other.bps", Buffer.concat([body, word(crc32(body))])));
  await expect(bench.error).toContainText(/SPS 439.*demo/);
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
  await bench.download("Save my work");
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
