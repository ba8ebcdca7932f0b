// Quick and careless hands make no edit that nobody chose, and lose none in silence.

import { demoGame, named } from "../support/files";
import { expect, test } from "../support/test";

test("a double click on a pocket picks nothing", async ({ bench, page }) => {
  await bench.openDemo("Champions");
  await bench.slot("Pocket 5").hover();
  await page.mouse.down();
  await page.mouse.up();
  await bench.candidate("RAPIER").waitFor();
  expect(await page.locator(".picker button:hover").count()).toBe(1);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await bench.settle();
  await expect(page.getByRole("dialog")).toBeVisible();
  await expect(bench.link("Changes")).toHaveText("Changes");
});

test("after a quick undo a field shows the copy's value", async ({ bench }) => {
  await bench.openDemo("Champions");
  await bench.field("Strength").fill("50");
  await bench.field("Strength").evaluate((field) => {
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    [...document.querySelectorAll("button")].find((button) => button.textContent === "Undo")?.click();
  });
  await expect(bench.status).toContainText("Undone: ORLA: strength from 42 to 50");
  await expect(bench.field("Strength")).toHaveValue("42");
});

test("a refused value is reported after its field has gone", async ({ bench }) => {
  await bench.openDemo("Champions");
  await bench.field("Strength").fill("300");
  await bench.button("PELLAM").click();
  await expect(bench.status).toContainText(/Strength was not set to “300”.*255/);

  await bench.field("Agility").fill("many");
  await bench.go("Laws");
  await expect(bench.status).toContainText("Agility was not set to “many”");
});

test("an error goes with its cause", async ({ bench }) => {
  await bench.openDemo("Champions");
  await bench.choose("Replace portrait…", named("notes.png", "no picture"));
  await expect(bench.error).toContainText("PNG");
  await bench.set("Strength", "50");
  await expect(bench.error).toHaveCount(0);

  await bench.drop(named("cut", demoGame().bytes.subarray(0, 500)));
  await expect(bench.error).toContainText("cut");
  await bench.go("Laws");
  await bench.go("Open");
  await expect(bench.error).toHaveCount(0);

  await bench.drop(named("typo.toml", "[[champion]]\nindex = 0\nstrenth = 50\n"));
  await expect(bench.error).toContainText("strenth");
  await bench.button("Undo").click();
  await expect(bench.error).toHaveCount(0);

  await bench.go("Laws");
  await bench.field("Armour scale, exactly").fill("much");
  await bench.button("Install hybrid").click();
  const installing = bench.page.locator(".installing").getByRole("alert");
  await expect(installing).toContainText("much");
  await bench.field("Armour scale, exactly").fill("1");
  await expect(installing).toHaveCount(0);
});

test("advice speaks of the page's controls, and not of keys, codes or commands", async ({ bench, page }) => {
  const jargon = /0x[0-9A-F]|max_hp|joins =|wych \w+`|command|\d:\w+=/;
  await bench.openDemo("Champions");
  await bench.set("Hit points", "200");
  await expect(bench.field("Hit points")).toHaveAccessibleDescription(/raise max hit points too/);
  await bench.slot("Left hand").click();
  await bench.candidate("TRINKET").first().waitFor();
  await expect(page.getByRole("dialog")).not.toContainText(jargon);
  await bench.edit(() => bench.candidate("TRINKET").nth(3).click());
  await expect(page.getByRole("main")).not.toContainText(jargon);
  await expect(bench.status).not.toContainText(jargon);

  await bench.go("Towers");
  await bench.showFloor("serp", 1);
  await bench.cell(5, 8).click();
  await bench.button("Move").click();
  await bench.showFloor("serp", 0);
  await bench.edit(() => bench.cell(4, 9).click());
  await bench.go("Laws");
  await bench.field("Armour scale, exactly").fill("fit");
  await bench.button("Install hybrid").click();
  await expect(page.locator(".installing .notice")).toContainText("“Fit”");
  await bench.go("Changes");
  await expect(bench.region("Checks")).toContainText("team");
  await expect(page.getByRole("main")).not.toContainText(jargon);
});

test.describe("in a tower", () => {
  test.beforeEach(async ({ bench }) => {
    await bench.openDemo("Towers");
    await bench.showFloor("mod0", 0);
  });

  test("a double click on a move's target moves one object", async ({ bench }) => {
    await bench.cell(10, 8).click();
    await bench.group(/BREAD/).getByRole("button", { name: "Move" }).first().click();
    await bench.cell(1, 0).evaluate((cell: HTMLElement) => {
      cell.click();
      cell.click();
    });
    await bench.go("Changes");
    await expect(bench.edits).toHaveText([/BREAD/]);
  });

  test("Move works straight after typing", async ({ bench }) => {
    await bench.cell(4, 9).click();
    await bench.field("Level").fill("7");
    await bench.button("Move").click();
    await bench.settle();
    await bench.cell(1, 0).click();
    await expect(bench.cell(1, 0)).toHaveAccessibleName(/level 7/);
  });

  test("Escape, Cancel, Undo and another tower each end a move, and the focus stays near", async ({ bench, page }) => {
    await bench.cell(4, 9).click();
    await bench.set("Level", "7");
    for (const cancel of [() => page.keyboard.press("Escape"), () => bench.button("Cancel").click()]) {
      await bench.button("Move").click();
      await expect(bench.cell(4, 9)).toBeFocused();
      await cancel();
      await expect(bench.button("Cancel")).toHaveCount(0);
      await expect(bench.button("Move")).toBeFocused();
    }
    await bench.button("Move").click();
    await bench.button("Undo").click();
    await expect(bench.button("Cancel")).toHaveCount(0);

    await bench.button("Move").click();
    await bench.showFloor("serp", 0);
    await bench.showFloor("mod0", 0);
    await expect(bench.button("Cancel")).toHaveCount(0);

    await bench.press("Remove");
    await expect(page.locator(".cell")).toBeFocused();
  });

  test("a blank level is not taken for 0", async ({ bench }) => {
    await bench.cell(4, 9).click();
    await bench.type("Level", "");
    await bench.field("Its level").fill("");
    await bench.field("By how many levels").fill("");
    await expect(bench.error).toHaveCount(3);
    await expect(bench.button("Add to the team")).toBeDisabled();
    await expect(bench.button("Raise all")).toBeDisabled();
    await expect(bench.link("Changes")).toHaveText("Changes");
  });
});
