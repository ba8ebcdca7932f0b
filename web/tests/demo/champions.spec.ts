// A champion's sheet.

import { named } from "../support/files";
import { expect, test } from "../support/test";

test("sixteen portraits, at whole multiples, lead to sheets with armour term by term", async ({ bench, page }) => {
  await bench.openDemo("Champions");
  await expect(bench.faces).toHaveCount(16);
  await expect(page.getByRole("heading", { name: "ORLA FLINTHAND" })).toBeVisible();
  await expect(bench.slot("Body")).toContainText("PLATE MAIL");
  await expect(page.locator(".sum")).toHaveText(/stored .* spell .* body .* gloves .* shield = 9 armour/);

  const scales = await page
    .locator("img.pixels")
    .evaluateAll((images: HTMLImageElement[]) => images.map((image) => image.width / image.naturalWidth));
  expect(new Set(scales)).toEqual(new Set([2, 3, 4]));
  await bench.expectAccessible();
});

test("an object's effect is shown before it is chosen, and is then so", async ({ bench, page, wych }) => {
  const [{ armour }] = wych.json(["armour", "demo", "pellam:body=plate mail"]);
  await bench.openDemo("Champions");
  await bench.button("PELLAM").click();
  await bench.slot("Body").click();
  await expect(bench.candidate("PLATE MAIL")).toContainText(new RegExp(`Armour ${armour} \\+\\d.*Takes [\\d.]+ −`));
  await bench.expectAccessible();

  await bench.candidate("PLATE MAIL").click();
  await expect(page.locator(".sum")).toContainText(`= ${armour} armour`);
  await expect(bench.slot("Body")).toBeFocused();
});

test("what a profession cannot use is marked, and checked beside its slot", async ({ bench }) => {
  await bench.openDemo("Champions");
  await bench.button("PELLAM").click();
  await bench.slot("Shield").click();
  await expect(bench.candidate("TOWER SHIELD")).toContainText(/Cannot use: .*large shield/);
  await expect(bench.candidate("OAK TARGE")).not.toContainText("Cannot use");

  await bench.candidate("TOWER SHIELD").click();
  await expect(bench.slot("Shield").locator("..").getByRole("alert")).toContainText("large shield");
});

test("a bad value is refused beside its field, and a good one then takes its place", async ({ bench }) => {
  await bench.openDemo("Champions");
  await bench.type("Strength", "300");
  await expect(bench.field("Strength")).toHaveAttribute("aria-invalid", "true");
  await expect(bench.field("Strength")).toHaveAccessibleDescription(/255/);
  await expect(bench.field("Strength")).not.toHaveAccessibleDescription(/--set/);
  await expect(bench.field("Strength")).toHaveValue("300");
  await bench.expectAccessible();

  await bench.set("Strength", "30");
  await expect(bench.field("Strength")).toHaveAttribute("aria-invalid", "false");
});

test("the name, the spell book and the portrait are edited", async ({ bench, wych }) => {
  await bench.openDemo("Champions");
  await bench.set("Name", "Brenna Ironhand");
  await expect(bench.faces.first()).toHaveText("BRENNA");

  const spell = bench.group("Spell book").getByRole("checkbox").last();
  await bench.edit(() => spell.check());
  await bench.button("Undo").click();
  await expect(spell).not.toBeChecked();

  await bench.choose("Replace portrait…", named("notes.png", "no picture"));
  await expect(bench.error).toContainText("PNG");

  wych.run(["extract", "demo", "-o", "mine"]);
  const ninth = await bench.faces.nth(8).locator("img").getAttribute("src");
  await expect(bench.faces.first().locator("img")).not.toHaveAttribute("src", ninth ?? "");
  await bench.choose("Replace portrait…", named("face.png", wych.get("mine/pictures/portrait-08.png").bytes));
  await expect(bench.faces.first().locator("img")).toHaveAttribute("src", ninth ?? "");
});

test("in a save the party comes first, and the dead are revived", async ({ bench }) => {
  await bench.button("Try a demo save").click();
  await bench.go("Champions");
  await expect(bench.faces.first()).toHaveText("ORLA");
  await expect(bench.faces.nth(1)).toHaveText("TAMSIN");
  await bench.button(/^QUILL/).click();
  await bench.expectAccessible();

  await bench.press("Revive");
  await expect(bench.field("Hit points")).toHaveValue("5");
  await expect(bench.faces.nth(3)).toHaveText("QUILL");
});

test("Enter takes the only object that a search finds", async ({ bench }) => {
  await bench.openDemo("Champions");
  await bench.slot("Left hand").click();
  await bench.candidate("RAPIER").waitFor();
  await bench.set("Search", "rapi");
  await expect(bench.slot("Left hand")).toContainText("RAPIER");
  await expect(bench.page.getByRole("dialog")).toHaveCount(0);
});
