// What the Open screen says of a save, and does for it.

import { demoGame, demoSave, named, ruinedSave } from "../support/files";
import { expectSame } from "../support/parity";
import { expect, test } from "../support/test";

test("a save leads with its party and its route, and a sound one is offered no repair", async ({ bench, page }) => {
  await bench.button("Try a demo save").click();
  await expect(page.getByRole("heading", { level: 2 }).first()).toHaveText("The party");
  await expect(bench.faces.first()).toContainText("ORLA");
  await expect(bench.region("Route")).toContainText("Can be finished");
  await expect(bench.button("Repair the save")).toHaveCount(0);
  await bench.expectAccessible();

  await bench.faces.nth(1).click();
  await expect(page.getByRole("heading", { name: "TAMSIN FARWALKER" })).toBeVisible();
  await expect(bench.button("Repair the save")).toHaveCount(0);
});

test("a ruined tower is named, and one button gives back the save as it was", async ({ bench }) => {
  await bench.openSave(ruinedSave(), demoGame());
  await expect(bench.region("Repair")).toContainText("Ruined: the Moon Tower");
  await expect(bench.route).toHaveText("Needs a repair");
  await bench.expectAccessible();

  await bench.button("Repair the save").dblclick();
  await expect(bench.route).toHaveText("Can be finished");
  await expect(bench.region("Repair")).toHaveCount(0);
  await expect(bench.status).toContainText(/The save is repaired: [1-9]/);
  await bench.go("Changes");
  expectSame(await bench.download("Patched save"), demoSave());
});

test("one button applies the advice, as the command's edits do", async ({ bench, wych }) => {
  wych.put(demoSave(), demoGame());
  const game = ["--game", "game"];
  wych.run(["patch", "save0", ...game, "--set", "orla:body=none,pocket_8=Star Plate", "-o", "careless"]);
  wych.run(["advise", "careless", ...game, "--edits", "advice.toml"]);
  wych.run(["patch", "careless", ...game, "advice.toml", "-o", "advised"]);

  await bench.openSave(named("careless", wych.get("careless").bytes), demoGame());
  await expect(bench.region("Advice")).toContainText("STAR PLATE");
  await bench.press("Apply the advice");
  await expect(bench.status).not.toContainText("selects");
  await expect(bench.region("Advice")).toContainText("No worthwhile swap");
  await expect(bench.button("Apply the advice")).toHaveCount(0);
  await bench.go("Changes");
  expectSame(await bench.download("Patched save"), wych.get("advised"));
});
