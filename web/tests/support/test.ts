// Every test opens the built page from a file, and fails on any error in the console or any request.

import { pathToFileURL } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";
import { Command, findProgram } from "./command";
import { BUILT_PAGE } from "./files";
import { Workbench } from "./workbench";

const ADDRESS = pathToFileURL(BUILT_PAGE).href;

const MILLISECONDS_TO_BUILD = 30 * 60_000;

/** The list grows with each thing that the page must not do. */
export function watch(page: Page): string[] {
  const faults: string[] = [];
  page.on("console", (message) => message.type() === "error" && faults.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`uncaught: ${error.message}`));
  page.context().on("request", (request) => {
    const url = request.url();
    if (!/^(blob|data):/.test(url) && url.split("#")[0] !== ADDRESS) {
      faults.push(`request: ${url}`);
    }
  });
  return faults;
}

export const test = base.extend<{ bench: Workbench; anotherBench: Workbench; wych: Command }, { program: string }>({
  bench: async ({ page }, use) => {
    const faults = watch(page);
    await page.goto(ADDRESS);
    await use(new Workbench(page));
    expect(faults).toEqual([]);
  },
  anotherBench: async ({ browser }, use) => {
    const page = await browser.newPage();
    await page.goto(ADDRESS);
    await use(new Workbench(page));
    await page.close();
  },
  program: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from this pattern.
    async ({}, use, { project }) => use(findProgram(["demo", "firefox"].includes(project.name) ? "dev" : "release")),
    { scope: "worker", timeout: MILLISECONDS_TO_BUILD },
  ],
  wych: async ({ program }, use, info) => use(new Command(program, info.outputPath("command"))),
});

export { expect };
