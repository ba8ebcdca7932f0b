// The main path, in Firefox.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { demoDisk, FIREFOX_DOWNLOADS, named } from "../support/files";
import { expectSame } from "../support/parity";
import { expect, test } from "../support/test";

test("a disk is opened, edited, proved and downloaded, and the edits are kept", async ({ bench, page, wych }) => {
  expect(await page.evaluate(() => navigator.userAgent)).toContain("Firefox");
  wych.put(demoDisk());
  const sets = ["--set", "0:strength=50", "--set", "monster:tower=serp,floor=0,x=2,y=8,level=1,form=humanoid"];
  wych.run(["patch", "disk.adf", ...sets, "--law", "hybrid", "-o", "expected"]);

  await bench.drop(demoDisk());
  await bench.go("Champions");
  await bench.set("Strength", "50");
  await bench.go("Towers");
  await bench.showFloor("serp", 0);
  await bench.cell(2, 8).click();
  await bench.press("Add");
  await bench.go("Laws");
  await bench.press("Install hybrid");

  await bench.go("Open");
  await bench.button("Prove it with my edits").click();
  await expect(page.getByRole("banner").getByRole("link", { name: "Proved", exact: true })).toBeVisible();
  await bench.go("Changes");
  await bench.offer("Patched disk").click();
  const name = "disk-modded.adf";
  await expect(() => expectSame(named(name, readFileSync(join(FIREFOX_DOWNLOADS, name))), wych.get("expected"))).toPass(
    { timeout: 60_000 },
  );

  await expect(page.getByText("This browser has kept your edits")).toBeVisible();
  await bench.reload();
  await bench.drop(demoDisk());
  await expect(bench.region("Earlier work")).toContainText("hybrid");
});
