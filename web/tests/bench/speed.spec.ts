// The workbench's figures in docs/speed.md. It prints them, and asserts nothing about time.

import { execFileSync } from "node:child_process";
import type { Browser, Locator, Page } from "@playwright/test";
import { demoGame, realCopy } from "../support/files";
import { expect, test } from "../support/test";

const EDITS = 60;
const PROOFS = 5;
const FRAME = 1000 / 60;

const game = () => (process.env.BLOODWYCH_REF ? realCopy("binaries", "BLOODWYCH439") : demoGame());

function median(values: number[]): number {
  return values.toSorted((one, other) => one - other)[values.length >> 1] ?? Number.NaN;
}

function report(what: string, milliseconds: number[]): void {
  const figure = (time: number) => `${time.toFixed(1)} ms (${(time / FRAME).toFixed(1)} frames)`;
  console.log(`${what}: median ${figure(median(milliseconds))}, worst ${figure(Math.max(...milliseconds))}`);
}

/** Types `value` into a control, or with none clicks it. The time runs until the new figures are laid out. */
function timeRedraw(control: HTMLElement, value: string | null): Promise<number> {
  const odds = document.querySelector(".odds") as HTMLElement;
  const before = odds.textContent;
  return new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (odds.ariaBusy !== "true" && odds.textContent !== before) {
        observer.disconnect();
        odds.getBoundingClientRect();
        done(performance.now() - start);
      }
    });
    observer.observe(odds, { subtree: true, childList: true, characterData: true, attributes: true });
    const start = performance.now();
    if (value === null) {
      control.click();
    } else {
      (control as HTMLInputElement).value = value;
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
}

async function timeEach(page: Page, edit: (number: number) => Promise<number>): Promise<number[]> {
  const times: number[] = [];
  for (let number = 0; number < EDITS; number++) {
    times.push(await edit(number));
    // One edit's painting must not be counted in the next.
    await page.waitForTimeout(50);
  }
  return times;
}

test("from an edit to the redrawn comparison", async ({ bench, page }) => {
  await bench.open(game());
  await expect(bench.region("Proof")).toContainText("They agree");
  await bench.go("Champions");
  await bench.set("Stored armour", "30");
  await bench.go("Laws");
  await page.locator(".odds").waitFor();

  const slide = (number: number) => bench.field("Armour scale").evaluate(timeRedraw, number % 2 ? "1" : "0.5");
  report("the slider", await timeEach(page, slide));
  const travel = (number: number) => bench.button(number % 2 ? "Redo" : "Undo").evaluate(timeRedraw, null);
  report("an edit of the defender", await timeEach(page, travel));
  const type = (number: number) =>
    bench.field("Formula").evaluate(timeRedraw, `raw * 100 / (${100 + 50 * (number % 4)} + armour)`);
  report("a formula", await timeEach(page, type));
});

/** Sets a field or a list. The time runs until the screen and the route's verdict are laid out again. */
function timeEdit(control: HTMLInputElement, value: string): Promise<number> {
  const main = document.querySelector("main") as HTMLElement;
  return new Promise((done) => {
    const channel = new MessageChannel();
    // The page is briefly idle between an edit and the calls that redraw it, so this looks again in the next task.
    const observer = new MutationObserver(() => channel.port1.postMessage(null));
    channel.port2.onmessage = () => {
      if (main.ariaBusy === "false") {
        observer.disconnect();
        main.getBoundingClientRect();
        done(performance.now() - start);
      }
    };
    observer.observe(main, { attributeFilter: ["aria-busy"] });
    const start = performance.now();
    control.value = value;
    control.dispatchEvent(new Event(control.tagName === "SELECT" ? "change" : "input", { bubbles: true }));
    control.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  });
}

test("from an edit to the redrawn screen, with its route check", async ({ bench, page }) => {
  const timeEdits = async (what: string, control: Locator, values: string[]) => {
    report(what, await timeEach(page, (number) => control.evaluate(timeEdit, values[number % values.length] ?? "")));
  };
  await bench.open(game());
  await expect(bench.region("Proof")).toContainText("They agree");
  await bench.go("Champions");
  await timeEdits("a champion's strength", bench.field("Strength"), ["50", "51"]);

  await bench.go("Towers");
  await bench.showFloor("serp", 1);
  const cells = bench.group("Cells");
  await cells
    .getByRole("button", { name: /level \d/ })
    .first()
    .click();
  await timeEdits("a monster's level", bench.field("Level").first(), ["8", "9"]);
  await bench.showFloor("mod0", 0);
  await cells
    .getByRole("button", { name: /\) floor$/ })
    .first()
    .click();
  await timeEdits("a cell's kind", bench.field("Kind"), ["pillar", "floor"]);

  await page.getByRole("searchbox").fill(process.env.BLOODWYCH_REF ? "moon key" : "bronze key");
  await page
    .locator("search")
    .getByRole("button", { name: /^door for.*Keep/ })
    .first()
    .click();
  await page.getByRole("searchbox").fill("");
  await timeEdits("a cell's kind, while the route is blocked", bench.field("Kind"), ["pillar", "wall"]);
  await expect(bench.route).toContainText("Cannot be finished");
});

/** Of every process that draws a page or runs its workers. */
async function pageSeconds(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  return processInfo.filter(({ type }) => type === "renderer").reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

function commandSeconds(program: string, folder: string, name: string): number {
  const script = 'TIMEFORMAT="%U %S"; { time "$0" verify "$1" --threads 1 >/dev/null; } 2>&1';
  const times = execFileSync("bash", ["-c", script, program, name], { cwd: folder, encoding: "utf8" });
  return times.split(" ").reduce((sum, seconds) => sum + Number(seconds), 0);
}

test("the proof, in the page and natively", async ({ bench, browser, wych }) => {
  const copy = game();
  wych.put(copy);
  await bench.open(copy);
  const again = bench.button("Prove it again");
  await again.waitFor();

  const inPage: number[] = [];
  const native: number[] = [];
  for (let run = 0; run < PROOFS; run++) {
    const before = await pageSeconds(browser);
    await again.click();
    await expect(bench.region("Proof")).toContainText("They agree");
    inPage.push((await pageSeconds(browser)) - before);
    native.push(commandSeconds(wych.program, wych.folder, copy.name));
  }
  const seconds = (times: number[]) => `${median(times).toFixed(2)} s`;
  const ratio = (median(inPage) / median(native)).toFixed(2);
  console.log(
    `the proof of ${copy.name}: ${seconds(inPage)} of CPU in the page, ${seconds(native)} natively, ${ratio}×`,
  );
});

test("clicks while the proof runs", async ({ bench, page }) => {
  await bench.open(game());
  await bench.button("Prove it again").waitFor();
  await bench.go("Champions");
  await bench.go("Open");
  await bench.button("Prove it again").click();
  await bench.go("Champions");
  await bench.faces.first().waitFor();

  // Each click is timed until that champion's sheet is there.
  const times = await page.evaluate(async () => {
    const faces = document.querySelectorAll<HTMLElement>(".faces button");
    const name = () => document.querySelector(".head h2")?.textContent;
    const times: number[] = [];
    while (document.querySelector(".badge.proof")?.textContent?.startsWith("Proving")) {
      const before = name();
      const start = performance.now();
      faces[(times.length + 1) % faces.length]?.click();
      while (!name() || name() === before) {
        await new Promise(requestAnimationFrame);
      }
      times.push(performance.now() - start);
    }
    return times;
  });
  report(`${times.length} clicks during the proof`, times);
});
