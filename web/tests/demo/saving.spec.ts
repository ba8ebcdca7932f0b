// “Save my work”, and the edits that the browser keeps.

import { join } from "node:path";
import type { Command } from "../support/command";
import { demoDisk, demoGame, demoSave, named, ruinedSave } from "../support/files";
import { expectSame } from "../support/parity";
import { expect, test } from "../support/test";
import { Workbench } from "../support/workbench";

interface Work {
  open: (bench: Workbench) => Promise<void>;
  /** Makes the edit in the page, and has the command write the same to `expected`. */
  edit: (bench: Workbench, wych: Command) => Promise<void>;
}

const openGame = (bench: Workbench) => bench.open(demoGame());

const WORK: Record<string, Work> = {
  "a portrait": {
    open: openGame,
    edit: async (bench, wych) => {
      wych.run(["extract", "demo", "-o", "mine"]);
      wych.put(named("face.png", wych.get("mine/pictures/portrait-08.png").bytes));
      wych.run(["patch", "demo", "--set", "0:portrait=face.png", "-o", "expected"]);
      await bench.go("Champions");
      await bench.choose("Replace portrait…", wych.get("face.png"));
    },
  },
  "a revival": {
    open: (bench) => bench.openSave(demoSave(), demoGame()),
    edit: async (bench, wych) => {
      wych.put(demoSave());
      wych.run(["patch", "save0", "--game", "demo", "--revive", "quill", "-o", "expected"]);
      await bench.button(/^QUILL/).click();
      await bench.button("Revive").click();
    },
  },
  "a repair": {
    open: (bench) => bench.openSave(ruinedSave(), demoGame()),
    edit: async (bench, wych) => {
      wych.put(named("expected", demoSave().bytes));
      await bench.button("Repair the save").click();
    },
  },
  "a folder mod": {
    open: openGame,
    edit: async (bench, wych) => {
      const sets = ["monsters:tower=serp,level+=2", "cell:tower=keep,floor=0,x=9,y=2,kind=floor", "1:strength=50"];
      wych.run(["patch", "demo", ...sets.flatMap((set) => ["--set", set]), "-o", "expected"]);
      wych.run(["extract", "expected", "-o", "mod"]);
      await bench.dropPaths(join(wych.folder, "mod"));
    },
  },
};

async function waitUntilKept(bench: Workbench): Promise<void> {
  await bench.go("Changes");
  await expect(bench.page.getByText("This browser has kept your edits")).toBeVisible();
}

async function patched(bench: Workbench) {
  await bench.go("Changes");
  return bench.download("Patched");
}

for (const [name, { open, edit }] of Object.entries(WORK)) {
  test(`${name} comes back the same from the saved file, and from the browser`, async ({ bench, wych }) => {
    await open(bench);
    await bench.edit(() => edit(bench, wych));
    const saved = await bench.saveWork();
    expect(saved.name).toMatch(/-mod\.toml$/);
    await waitUntilKept(bench);

    await bench.reload();
    await open(bench);
    await bench.press("Restore my edits");
    expectSame(await patched(bench), wych.get("expected"));

    await bench.button("Undo").click();
    await expect(bench.link("Changes")).toHaveText("Changes");
    await bench.edit(() => bench.drop(saved));
    expectSame(await patched(bench), wych.get("expected"));
  });
}

test("work with errors is saved, with the text that is still being typed", async ({ bench, page, wych }) => {
  await bench.openDemo("Champions");
  await bench.button("PELLAM").click();
  await bench.give("Shield", "TOWER SHIELD");
  await bench.field("Strength").fill("50");
  wych.put(named("mod.toml", (await bench.downloadBy(() => page.keyboard.press("Control+s"))).bytes));

  wych.run(["patch", "demo", "mod.toml", "--force", "-o", "saved"]);
  wych.run(["patch", "demo", "--set", "Pellam:shield=Tower Shield,strength=50", "--force", "-o", "expected"]);
  expectSame(wych.get("saved"), wych.get("expected"));
});

test("the browser keeps the edits alone, and offers them to the same copy only", async ({ bench, page }) => {
  await bench.openDemo("Champions");
  await bench.set("Strength", "50");
  await waitUntilKept(bench);
  expect(await page.evaluate(() => Object.values(localStorage).join().length)).toBeLessThan(500);

  await bench.reload();
  await bench.button("Try a demo save").click();
  await bench.faces.first().waitFor();
  await expect(bench.region("Earlier work")).toHaveCount(0);
  await bench.button("Try the demo").click();
  await expect(bench.region("Earlier work")).toContainText("ORLA: strength from 42 to 50");
  await bench.expectAccessible();
});

test("earlier work outlasts new edits and an undone restore, until it is discarded", async ({ bench }) => {
  const visit = async () => {
    await bench.reload();
    await bench.openDemo("Open");
  };
  const offers = bench.region("Earlier work").getByRole("listitem");
  await bench.openDemo("Champions");
  await bench.set("Strength", "50");
  await waitUntilKept(bench);

  await visit();
  await bench.press("Restore my edits");
  await waitUntilKept(bench);
  await bench.button("Undo").click();
  await bench.go("Champions");
  await bench.set("Agility", "60");
  await waitUntilKept(bench);

  await visit();
  await expect(offers).toHaveText([/agility from 24 to 60/, /strength from 42 to 50/]);
  await offers.first().getByRole("button", { name: "Discard…" }).click();
  await bench.button("Discard for good").click();
  await visit();
  await expect(offers).toHaveText([/strength from 42 to 50/]);
});

test("a formula is kept with its parameters, and never replaces a newer one unasked", async ({ bench, page }) => {
  await bench.openDemo("Laws");
  await bench.button("Try an example").click();
  await bench.press("Install mine");
  await bench.field("Parameter k").fill("37");
  await bench.saveWork();
  await expect(bench.status).toContainText("not the formula as it is typed");
  await waitUntilKept(bench);

  await bench.reload();
  await expect(page.getByText("This browser has kept your work on demo")).toBeVisible();
  await bench.openDemo("Laws");
  await bench.field("Formula").fill("raw / 3");
  await bench.go("Open");
  await bench.press("Restore my edits");
  await bench.go("Laws");
  await expect(bench.field("Formula")).toHaveValue("raw / 3");
  await bench.go("Open");
  await bench.button("Use it in place of my formula").click();
  await bench.go("Laws");
  await expect(bench.field("Parameter k")).toHaveValue("37");
});

async function addMonster(bench: Workbench, x: number): Promise<void> {
  await bench.go("Towers");
  await bench.showFloor("serp", 0);
  await bench.cell(x, 8).click();
  await bench.press("Add");
}

/** Adds a monster, saves the work, and opens the demo in a new visit. Returns the saved file. */
async function saveAMonsterAndComeBack(bench: Workbench) {
  await bench.openDemo("Open");
  await addMonster(bench, 1);
  const saved = await bench.saveWork();
  await waitUntilKept(bench);

  await bench.reload();
  await bench.openDemo("Open");
  return saved;
}

test("earlier work is restored beside new edits, and its saved file does not double it", async ({ bench }) => {
  const saved = await saveAMonsterAndComeBack(bench);
  await addMonster(bench, 2);
  await bench.go("Open");
  await bench.press("Restore my edits");
  await bench.go("Towers");
  await expect(bench.group("Cells").getByRole("button", { name: /^\([12], 8\).*level 1/ })).toHaveCount(2);

  await bench.button("Undo").dblclick();
  await bench.go("Open");
  await bench.press("Restore my edits");
  await bench.drop(saved);
  await expect(bench.status).toContainText("these edits have been made already");
  await expect(bench.link("Changes")).toHaveText("Changes1");
});

test("work that has come back from its file is offered no more, and counts as saved", async ({ bench, page }) => {
  const saved = await saveAMonsterAndComeBack(bench);
  await bench.region("Earlier work").waitFor();
  await bench.edit(() => bench.drop(saved));
  await expect(bench.region("Earlier work")).toHaveCount(0);
  await bench.drop(demoGame());
  await expect(page.getByRole("banner")).toContainText("game");
});

test("a second tab neither loses nor deletes the first one's work", async ({ bench, page }) => {
  await bench.openDemo("Champions");
  await bench.set("Strength", "50");
  await waitUntilKept(bench);
  const second = new Workbench(await page.context().newPage());
  await second.page.goto(page.url());
  await second.openDemo("Open");
  await second.press("Restore my edits");

  await bench.go("Champions");
  await bench.set("Agility", "60");
  await expect(second.region("Earlier work")).toContainText("agility from 24 to 60");
  await second.button("Discard…").click();
  await second.button("Discard for good").click();
  // The first tab is still open, and so stores its work again.
  await expect(second.button("Restore my edits")).toBeVisible();
});

test("throwing away a visit's edits keeps the earlier work that it had restored", async ({ bench }) => {
  await bench.openDemo("Champions");
  await bench.set("Strength", "50");
  await waitUntilKept(bench);
  await bench.reload();
  await bench.openDemo("Open");
  await bench.press("Restore my edits");
  await waitUntilKept(bench);
  await bench.drop(demoGame());
  await bench.button("Throw them away and open").click();
  await expect(bench.region("Earlier work")).toContainText("strength from 42 to 50");
});

test("a patch of the whole disk is saved and kept as well", async ({ bench, wych }) => {
  // An IPS patch for the disk's last bytes, which are in no file.
  const patch = named("disk.ips", Buffer.from("PATCH\x0d\xbf\xfe\x00\x02hiEOF", "latin1"));
  await bench.open(demoDisk());
  await bench.drop(patch);
  await bench.press("Apply to the whole disk");
  await bench.go("Champions");
  await bench.set("Strength", "50");
  wych.put(demoDisk(), patch);
  wych.run(["patch", "disk.adf", "disk.ips", "--layer", "disk", "--set", "0:strength=50", "-o", "expected"]);
  expect(wych.get("expected").bytes.subarray(-2).toString()).toBe("hi");

  wych.put(await bench.saveWork());
  wych.run(["patch", "disk.adf", "disk-mod.bps", "-o", "saved"]);
  expectSame(wych.get("saved"), wych.get("expected"));
  await waitUntilKept(bench);
  await bench.reload();
  await bench.open(demoDisk());
  await bench.press("Restore my edits");
  await bench.go("Changes");
  expectSame(await bench.download("Patched disk"), wych.get("expected"));
});

test("where storage is refused, the page says so and still saves", async ({ bench, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("refused", "SecurityError");
      },
    }),
  );
  await bench.reload();
  await bench.openDemo("Champions");
  await bench.set("Strength", "50");
  await bench.go("Changes");
  await expect(page.getByText("This browser does not let the page keep your edits")).toBeVisible();
  expect((await bench.saveWork()).bytes.toString()).toContain("strength = 50");
});

test("edits can be saved on the way to another copy", async ({ bench, page }) => {
  await bench.openDemo("Champions");
  await bench.set("Strength", "50");
  await bench.drop(demoGame());
  const saved = await bench.downloadBy(() => bench.button("Save them and open").click());
  expect(saved.bytes.toString()).toContain("strength = 50");
  await expect(page.getByRole("banner")).toContainText("game");
});
