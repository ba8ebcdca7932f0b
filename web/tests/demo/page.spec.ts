// What holds of the page as a whole.

import { statSync } from "node:fs";
import { BUILT_PAGE, demoGame, named } from "../support/files";
import { expect, test, watch } from "../support/test";

const SCREENS = ["Open", "Champions", "Equipment", "Towers", "Laws", "Changes"] as const;

test("it is at most 4 MB", () => {
  expect(statSync(BUILT_PAGE).size).toBeLessThanOrEqual(4_000_000);
});

test("these tests notice an error in the console, and a request", async ({ page }) => {
  const faults = watch(page);
  await page.route("**/*", (route) => route.fulfill({ body: "" }));
  await page.evaluate(() => console.error("noticed"));
  await page.goto("http://mock.invalid/");
  expect(faults).toEqual(expect.arrayContaining(["console: noticed", "request: http://mock.invalid/"]));
});

test("no screen is wider than a phone", async ({ bench, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await bench.openDemo("Open");
  for (const screen of SCREENS) {
    await bench.go(screen);
    await expect(page.locator("main .card").first()).toBeVisible();
    await expect(page.locator(".awaited, [aria-busy=true]")).toHaveCount(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), screen).toBeLessThanOrEqual(390);
    await bench.expectAccessible();
  }
});

test("names from a file stay text", async ({ bench, page, wych }) => {
  const markup = "<HR ID=X>";
  wych.put(demoGame());
  wych.run(["patch", "game", "--set", "0:rename=<HR> <HR>", "--set", "Rapier:rename=<HR>", "-o", "marked"]);

  await bench.open(named(markup, wych.get("marked").bytes));
  const shown = { Open: markup, Champions: "<HR> <HR>", Equipment: "<HR>", Laws: "<HR>" } as const;
  for (const [screen, text] of Object.entries(shown)) {
    await bench.go(screen as keyof typeof shown);
    await expect(page.locator("main")).toContainText(text);
    await expect(page.locator("hr")).toHaveCount(0);
  }
});
