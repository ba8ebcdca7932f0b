// The floor plans, and what is on them.

import { expect, test } from "../support/test";

test.beforeEach(async ({ bench }) => {
  await bench.openDemo("Towers");
  await bench.showFloor("serp", 0);
});

test("a monster is edited, moved and removed", async ({ bench, page }) => {
  await bench.cell(4, 9).click();
  const monster = page.getByRole("group", { name: /^slot 0:/ });
  await expect(monster).toHaveAccessibleName("slot 0: level 3 humanoid");
  await bench.expectAccessible();

  await bench.edit(async () => {
    await monster.getByLabel("Level").fill("7");
    await page.keyboard.press("Enter");
  });
  await expect(monster).toHaveAccessibleName("slot 0: level 7 humanoid");

  await monster.getByRole("button", { name: "Move" }).first().click();
  await bench.edit(() => bench.cell(4, 4).click());
  await expect(bench.cell(4, 4)).toHaveAccessibleName(/level 7/);
  await expect(bench.cell(4, 9)).not.toHaveAccessibleName(/level 7/);

  await bench.edit(() => monster.getByRole("button", { name: "Remove" }).click());
  await expect(bench.cell(4, 4)).not.toHaveAccessibleName(/level 7/);
});

test("an object is placed, with the keyboard alone", async ({ bench, page }) => {
  await bench.showFloor("mod0", 0);
  await bench.cell(0, 0).focus();
  for (const key of ["ArrowRight", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expect(page.getByRole("heading", { name: "Floor 0, cell (1, 4)" })).toBeVisible();

  await bench.field("Place an object here").selectOption({ label: "STAR PLATE" });
  await bench.edit(() => bench.button("Place").press("Enter"));
  await expect(bench.cell(1, 4)).toHaveAccessibleName(/STAR PLATE/);
});

test("a tower's levels are raised", async ({ bench }) => {
  await bench.field("By how many levels").fill("2");
  await bench.press("Raise all");
  await expect(bench.cell(4, 9)).toHaveAccessibleName(/level 5/);
  await expect(bench.status).toContainText("Levels raised by 2 in Serpent Tower: 4 changes");
});

test("a group is sent to a fight", async ({ bench, page }) => {
  await bench.cell(4, 9).click();
  await bench.button("Send to a fight").click();
  await expect(page.getByRole("group", { name: "Foes" })).toContainText("(4, 9), slot 0: level 3 humanoid");
  await bench.button("Fight once").click();
  await expect(page.getByText(/ORLA: /)).toBeVisible();
});

test("a second press of Remove does not take what has moved into that slot", async ({ bench, page }) => {
  await bench.showFloor("mod0", 0);
  await bench.cell(0, 4).click();
  await bench.button("Remove").evaluate((button: HTMLElement) => {
    button.click();
    button.click();
  });
  await bench.go("Changes");
  await expect(bench.region("Checks")).toContainText("nothing that the game would refuse");
  await expect(page.getByRole("main").getByText("is removed")).toHaveText([/PADDED COAT/]);
});

test("the keys stay with no other object when a pile is rearranged", async ({ bench, page }) => {
  await bench.showFloor("mod0", 0);
  await bench.cell(10, 8).click();
  const corner = page.getByRole("group", { name: /BREAD/ }).getByLabel("Corner");
  await bench.edit(() => corner.press("ArrowDown"));
  await expect(bench.group(/BREAD|PENNIES/).last()).toContainText(/^\s*(\d+ × )?BREAD/);
  await expect(page.getByRole("group", { name: /PENNIES/ }).getByLabel("Corner")).not.toBeFocused();
});

test("a group that was sent to a fight is still the same one after the slots have moved", async ({ bench, page }) => {
  await bench.showFloor("serp", 3);
  await bench.cell(7, 6).click();
  await bench.button("Send to a fight").click();
  await bench.go("Towers");
  await bench.showFloor("serp", 0);
  await bench.cell(4, 9).click();
  await bench.press("Remove");

  await bench.go("Laws");
  await expect(page.getByRole("group", { name: "Foes" })).toContainText("slot 2: level 5");
  await bench.button("Fight once").click();
  await page.getByText("Blow by blow").click();
  await expect(page.getByRole("row", { name: "horned demon Serpent Tower, slot 2 5" })).toBeVisible();
});
