// The odds, one blow, a fight, the campaign, and installing a law.

import type { Page } from "@playwright/test";
import { named } from "../support/files";
import { expect, test } from "../support/test";

const BOUT = ["demo", "monster:level=5", "orla"];

function summaryOf(page: Page, law: string) {
  return page.locator("table.summary").getByRole("row", { name: new RegExp(`^${law} `) });
}

function readingOf(page: Page, chart: RegExp, law: string) {
  return page.getByRole("region", { name: chart }).getByRole("row", { name: law }).locator(".detail");
}

/** Sorted, since the terminal interleaves the lines of neighbouring cells. */
function words(text: string) {
  return text.match(/\w+/g)?.sort().join(" ");
}

test.beforeEach(async ({ bench, page }) => {
  await bench.openDemo("Laws");
  await bench.field("Exact fractions under the charts").check();
  await page.getByText("What each law is").click();
});

test("the odds follow the slider and the formula", async ({ bench, page, wych }) => {
  await expect(summaryOf(page, "classic")).toContainText("2913/217");
  await expect(summaryOf(page, "hybrid")).toContainText("1219/217");
  await bench.expectAccessible();

  const { laws } = wych.json(["compare", ...BOUT, "--armour-scale", "0.5", "--define", "mine = raw / 2"]);
  await bench.field("Armour scale").fill("0.5");
  await expect(summaryOf(page, "hybrid")).toContainText(laws.hybrid.exact_mean);
  await bench.field("Formula").fill("raw / 2");
  await expect(summaryOf(page, "mine")).toContainText(laws.mine.exact_mean);
});

test("a chart gives exact values on hover and by keyboard", async ({ page, wych }) => {
  const { weights, total } = wych.json(["compare", ...BOUT]).laws.classic;
  const exact = ([, weight]: string[]) => `${weight} / ${total}`;
  const chart = page.getByRole("slider", { name: "Damage" });
  const reading = readingOf(page, /each damage/, "classic");

  const rightEdge = await chart.evaluate((element) => element.clientWidth - 1);
  await chart.hover({ position: { x: rightEdge, y: 40 } });
  await expect(reading).toHaveText(exact(weights.at(-1)));
  await chart.press("ArrowLeft");
  await expect(reading).toHaveText(exact(weights.at(-2)));
});

test("weights past 2⁵³ keep every digit", async ({ page, wych }) => {
  const { weight, total } = wych.json(["compare", ...BOUT]).laws.classic.kill_within.at(-1);
  expect(BigInt(Number(weight))).not.toBe(BigInt(weight));
  await page.getByRole("slider", { name: "Blows" }).press("End");
  await expect(readingOf(page, /chance to kill/, "classic")).toHaveText(`${weight} / ${total}`);
});

test("a bad formula is marked in place, and the last figures stay", async ({ bench, page }) => {
  await bench.field("Formula").fill("raw - armor");
  await expect(bench.error.locator("mark")).toHaveText("armor");
  await expect(bench.error).not.toContainText("--define");
  await expect(summaryOf(page, "classic")).toContainText("2913/217");
  await bench.expectAccessible();

  await bench.field("Formula").fill("raw - armour");
  await expect(bench.error).toHaveCount(0);
});

test("the laws of a dropped rules file join the comparison", async ({ bench, page, wych }) => {
  const { laws } = wych.json(["compare", ...BOUT, "--define", "flat = 7"]);
  await bench.drop(named("rules.toml", Buffer.from('[laws]\nflat = "7"\n')));
  await expect(page.getByText("Also from rules.toml")).toBeVisible();
  await expect(summaryOf(page, "flat")).toContainText(laws.flat.exact_mean);
});

test("one blow is explained as the command explains it", async ({ bench, page, wych }) => {
  await bench.button("One blow").click();
  await bench.field("Generator").fill("7");
  const told = words(wych.run(["attack", ...BOUT, "--rng", "7"]));
  await expect.poll(async () => words(await page.locator(".document").innerText())).toBe(told);
  await bench.expectAccessible();
});

test("a fight is played as the command plays it", async ({ bench, page, wych }) => {
  await bench.button("Fight").click();
  await bench.field("Leader").selectOption({ label: "ORLA" });
  await bench.field("In front").selectOption({ label: "PELLAM" });
  await bench.button("Fight once").click();
  await page.getByText("Blow by blow").click();
  const told = wych.run(["fight", "demo", "--party", "orla", "pellam", "--foe", "monster:level=1"]);
  const shown = () => page.locator(".document").innerText();
  await expect.poll(async () => words(await shown())).toBe(words(told));
  const blows = (text: string) => text.match(/\w+ (hits|misses) \w+/g);
  expect(blows(await shown())).toEqual(blows(told));
  await expect(page.locator(".notice.warning")).toHaveCount(0);
  await bench.expectAccessible();

  await bench.button("Fight 1,000 times under each law").click();
  await expect(page.locator("ul.answer")).toContainText(/Under hybrid the party wins [\d.]+%/);
});

test("the campaign of a mod is played beside the stock game", async ({ bench, page }) => {
  await bench.go("Towers");
  await bench.press("Raise all");
  await bench.go("Laws");
  await bench.button("Campaign").click();
  await expect(bench.field("Compare with")).toHaveValue("original");
  await expect(bench.region("Answer")).toContainText(/^hybrid is .*; demo \(edited\) under classic is /);
  await expect(page.locator(".band")).toHaveCount(2);
  await expect(page.locator(".canvas .dashed")).toHaveCount(2);
  await page.getByText("All the findings").click();
  await expect(page.locator(".document")).toContainText("Under classic, demo (edited) ");
  await expect(page.locator(".document")).toContainText("For more, add “Details”.");
  await page.getByRole("checkbox", { name: "Details" }).check();
  await bench.button("Play the campaign").click();
  await page.getByText("All the findings").click();
  await expect(page.locator(".document")).toContainText("The party's outfits under classic");
  const cutOff = (all: Element[]) =>
    all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent);
  expect(await page.locator(".wide").evaluateAll(cutOff)).toEqual([]);
  await bench.expectAccessible();
});

test("while long work runs the page takes edits, and the work can be cancelled", async ({ bench, page }) => {
  await bench.button("Campaign").click();
  await bench.field("Fights").selectOption("10000");
  await bench.button("Play the campaign").click();
  const progress = page.getByRole("progressbar", { name: "Playing" });
  await expect(progress).toHaveAttribute("value", /\d/);

  await bench.press("Install hybrid");
  await expect(progress).toBeVisible();
  await bench.button("Cancel").click();
  await expect(page.getByText("Cancelled.")).toBeVisible();
  expect(await page.evaluate(() => document.activeElement?.tagName)).not.toBe("BODY");
});

test("one button installs a law or a fix, and the result proves", async ({ bench, page }) => {
  await bench.button("Try an example").click();
  await bench.press("Install mine");
  await expect(page.getByText("This copy plays by")).toContainText("mine");
  await bench.press("Fix: Armour wraps");
  await expect(bench.button("Restore: Armour wraps")).toBeVisible();

  await bench.go("Open");
  await bench.button("Prove it with my edits").click();
  await expect(bench.region("Proof")).toContainText("They agree");
  await expect(bench.region("Proof")).toContainText("mine");
});

test("leaving warns of a formula until it is installed", async ({ bench, page }) => {
  const warns = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  expect(await warns()).toBe(false);
  await bench.field("Formula").fill("raw / 2");
  expect(await warns()).toBe(true);

  await bench.press("Install mine");
  await bench.go("Changes");
  await bench.download("BPS patch");
  expect(await warns()).toBe(false);
});

test("a generator that is no byte is refused", async ({ bench, page }) => {
  await bench.button("One blow").click();
  await bench.field("Generator").fill("300");
  await expect(bench.error).toContainText("from 0 to 255");
  await expect(page.locator(".document")).toHaveCount(0);
});
