// The tables of weapons and armour.

import { expect, test } from "../support/test";

test("a weapon is retuned and renamed in its table", async ({ bench }) => {
  await bench.openDemo("Equipment");
  await expect(bench.field("Range of RAPIER")).toHaveValue("6");
  await bench.expectAccessible();

  await bench.set("Range of RAPIER", "12");
  await expect(bench.status).toContainText(/RAPIER.*range from 6 to 12/);
  await bench.set("Name of RAPIER", "Foil");
  await expect(bench.field("Range of FOIL")).toHaveValue("12");
});

test("a shield's armour counts on the sheet of whoever carries it", async ({ bench, page }) => {
  await bench.openDemo("Champions");
  await expect(page.locator(".sum")).toContainText("= 9 armour");
  const shield = (await bench.slot("Shield").textContent())?.replace("Shield", "").trim();

  await bench.go("Equipment");
  await bench.button("Shields").click();
  const before = Number(await bench.field(`Armour of ${shield}`).inputValue());
  await bench.set(`Armour of ${shield}`, String(before + 3));

  await bench.go("Champions");
  await expect(page.locator(".sum")).toContainText("= 12 armour");
});

test("each of the four tables has fields", async ({ bench, page }) => {
  await bench.openDemo("Equipment");
  for (const table of ["Weapons", "Body armour", "Gloves", "Shields"]) {
    await bench.button(table).click();
    await expect(page.getByRole("heading", { name: table })).toBeVisible();
    await expect(page.getByRole("table").getByRole("textbox").first()).toBeEditable();
  }
});

test("where a piece is found leads to that cell", async ({ bench, page }) => {
  await bench.openDemo("Equipment");
  await bench.button("Body armour").click();
  const row = page.getByRole("row").filter({ has: bench.field("Name of PLATE MAIL") });
  await row.getByText(/\d+ places/).click();
  await row.getByRole("button", { name: "Serpent Tower, floor 0 (4, 4)" }).click();

  await expect(bench.cell(4, 4)).toHaveAttribute("aria-current", "true");
  await expect(page.getByRole("group", { name: "PLATE MAIL" })).toBeVisible();
});
