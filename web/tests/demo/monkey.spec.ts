// Hundreds of random, rapid clicks and keystrokes. The seed decides them, though not how they race the worker.

import type { Page } from "@playwright/test";
import { demoGame, named } from "../support/files";
import { expectSame } from "../support/parity";
import { expect, test } from "../support/test";
import type { Workbench } from "../support/workbench";

const ROUNDS = 8;
const ACTIONS_IN_A_ROUND = 40;
const SCREENS = ["Champions", "Towers", "Equipment", "Towers"] as const;
const KEYS = ["Enter", "Tab", "Escape", "ArrowDown", "Control+z", "Control+y"];
const TEXTS = ["1", "7", "12", "40", "300", "", "x"];

/** Everything that edits or selects. File choosers and downloads are left out, since they leave the page. */
const TARGETS = [
  "main :is(input[type=text], input[type=checkbox], select)",
  "main :is(.slot, .occupant button, .adding button, .switch button, .faces button)",
  ".cells .occupied, .spots button, .picker button, .occupant button, .adding button",
  ".cells button, .slot, .field input",
];

/** Lehmer's generator. It gives a whole number below `count`. */
function generator(seed: number): (count: number) => number {
  let state = seed;
  return (count) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % count;
  };
}

async function act(page: Page, below: (count: number) => number): Promise<void> {
  const [selector, place, kind] = [TARGETS[below(TARGETS.length)] ?? "", below(1000), below(10)];
  const target = await page.evaluate(
    ([selector, place]) => {
      const scope = document.querySelector("dialog") ?? document;
      const all = [...scope.querySelectorAll(selector)].filter((one) => one.checkVisibility());
      const one = all[place % all.length];
      one?.scrollIntoView({ block: "center" });
      const box = one?.getBoundingClientRect();
      return box && { x: box.x + box.width / 2, y: box.y + box.height / 2, isText: one?.matches("[type=text]") };
    },
    [selector, place] as const,
  );
  if (!target || kind === 0) {
    return page.keyboard.press(KEYS[below(KEYS.length)] ?? "");
  }
  if (kind === 1) {
    await page.mouse.move(target.x, target.y);
    await page.mouse.down();
    await page.mouse.move(target.x + below(200) - 100, target.y + below(200) - 100);
    return page.mouse.up();
  }
  await page.mouse.click(target.x, target.y, { clickCount: kind === 2 ? 2 : 1 });
  if (target.isText) {
    await page.keyboard.press("Control+a");
    await page.keyboard.type(TEXTS[below(TEXTS.length)] ?? "");
  }
}

/** Every value and description that the screen shows of the copy, apart from text that it marks as refused. */
async function shown(bench: Workbench): Promise<Record<string, string>> {
  await bench.settle();
  return bench.page.evaluate(() => {
    const controls = document.querySelectorAll<HTMLInputElement>(".field :is(input, select), .spells input");
    const values = [...controls].map((one, index) => [
      `${index} ${one.ariaLabel ?? one.labels?.[0]?.textContent}`,
      one.type === "checkbox" ? String(one.checked) : one.ariaInvalid === "true" ? "marked" : one.value,
    ]);
    const parts = document.querySelectorAll(".cells button, .slot, .faces button, .occupant h3, .route");
    return Object.fromEntries([...values, ...[...parts].map((one, at) => [at, one.ariaLabel ?? one.textContent])]);
  });
}

/** Selects in `other` what is selected in `bench`. */
async function imitate(bench: Workbench, other: Workbench, screen: (typeof SCREENS)[number]): Promise<void> {
  await other.go(screen);
  if (screen === "Towers") {
    await other.field("Tower").selectOption(await bench.field("Tower").inputValue());
    await other.field("Colour by stage").setChecked(await bench.field("Colour by stage").isChecked());
  }
  for (const selector of [".faces button", ".switch button", ".cells button"]) {
    const place = await bench.page
      .locator(selector)
      .evaluateAll((all) => all.findIndex((one) => one.ariaPressed === "true" || one.ariaCurrent === "true"));
    if (place >= 0) {
      await other.settle();
      await other.page.locator(selector).nth(place).click();
    }
  }
}

for (const seed of [1989, 68_000]) {
  test(`from seed ${seed}, the page shows what its download holds, and Undo leads back`, async ({
    bench,
    page,
    anotherBench,
    wych,
  }) => {
    test.slow();
    const below = generator(seed);
    await bench.open(demoGame());
    await expect(bench.region("Proof")).toContainText("They agree");
    await bench.go("Champions");
    await bench.set("Strength", "50");

    for (let round = 0; round < ROUNDS; round++) {
      const screen = SCREENS[round % SCREENS.length] ?? "Towers";
      await bench.go(screen);
      for (let action = 0; action < ACTIONS_IN_A_ROUND; action++) {
        await act(page, below);
      }
      await page.keyboard.press("Tab");
      await bench.settle();
      await page.keyboard.press("Escape");
      await page.keyboard.press("Escape");

      // The command applies the download, and a fresh page opens the result.
      wych.put(named("mod.toml", (await bench.saveWork()).bytes));
      wych.run(["patch", "demo", "mod.toml", "--force", "--overwrite", "-o", "modded"]);
      await anotherBench.reload();
      await anotherBench.open(wych.get("modded"));
      await bench.go(screen);
      await imitate(bench, anotherBench, screen);
      const [own, fresh] = [await shown(bench), await shown(anotherBench)];
      const unmarked = Object.entries(own).filter(([, value]) => value !== "marked");
      expect(unmarked.length).toBeGreaterThan(8);
      expect(fresh, `round ${round}`).toMatchObject(Object.fromEntries(unmarked));
    }

    await bench.go("Changes");
    const count = Number((await bench.link("Changes").innerText()).replace(/\D/g, ""));
    expect(count).toBeGreaterThan(20);
    await bench.button("Undo").click({ clickCount: count });
    await expect(bench.link("Changes")).toHaveText("Changes");
    // With no edit there is no download, so one is made that the command can match.
    await bench.edit(() => bench.drop(named("last.toml", "[[champion]]\nindex = 0\ncoins = 77\n")));
    wych.run(["patch", "demo", "--set", "0:coins=77", "-o", "expected"]);
    expectSame(await bench.download("Patched executable"), wych.get("expected"));
  });
}
