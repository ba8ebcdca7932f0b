// The Laws screen answers first, and every answer is for the settings that it shows.

import { named } from "../support/files";
import { expect, test } from "../support/test";

const OUT_OF_DATE = "Out of date";

test.beforeEach(({ bench }) => bench.openDemo("Laws"));

test("one line says who deals what, and a changed fighter edits nothing", async ({ bench, wych }) => {
  const answer = bench.region("Answer");
  await expect(answer).toContainText("A blow from a level 5 monster deals ORLA on average 13.4 under classic");
  await expect(answer).toBeInViewport({ ratio: 1 });

  await bench.group("The attacker").getByLabel("Level").fill("9");
  await bench.field("Body").focus();
  await bench.field("Body").selectOption({ label: "STAR PLATE" });
  const { laws } = wych.json(["compare", "demo", "monster:level=9", "orla:body=Star Plate"]);
  await expect(answer).toContainText(`${Number(laws.classic.mean).toFixed(1)} under classic`);
  await expect(bench.link("Changes")).toHaveText("Changes");

  await bench.button("Reset").click();
  await expect(bench.field("Body").locator(":checked")).toHaveText("PLATE MAIL");
});

test("only the attacks that can be made are offered, and the formula stays usable", async ({ bench, page }) => {
  const attacks = bench.field("Attack").locator("option");
  await expect(attacks).toHaveText([
    "Blow",
    "Blow, with the defender guarding",
    "Spell: Arc Bolt",
    "Spell: Fireball",
    "Spell: Missile",
  ]);
  await bench.button("Swap sides").click();
  await expect(attacks).toHaveText(["Blow"]);
  await bench.button("Swap sides").click();
  await bench.field("Formula").fill("raw / 2");
  await bench.field("Attacker").selectOption({ label: "QUILL" });
  await bench.field("Attack").selectOption("Backstab");
  await expect(bench.region("Answer")).toContainText("A backstab from QUILL");

  await bench.field("Attacker").selectOption({ label: "A monster" });
  await expect(bench.region("Answer")).toContainText(/^A blow from a level 5 monster.*under mine/);
  await expect(bench.error).toHaveCount(0);
  await bench.button("Fight").click();
  await expect(bench.field("Law").locator("option").last()).toHaveText("mine");
  await expect(page.getByRole("button", { name: "Install mine" })).toBeVisible();
});

test("a parameter gets a slider, a fit that is the command's, and its value in the game", async ({
  bench,
  page,
  wych,
}) => {
  const formula = "raw * 100 / (100 + k * armour)";
  const define = ["--define", `mine = ${formula}`];
  await bench.field("Formula").fill(formula);
  await bench.field("Parameter k").fill("30");
  const { mean } = wych.json(["compare", "demo", "monster:level=5", "orla", ...define, "--param", "k=30"]).laws.mine;
  await expect(bench.region("Answer")).toContainText(`${Number(mean).toFixed(1)} under mine`);

  const told = wych.run(["campaign", "demo", ...define, "--fit", "k=1..100", "--runs", "1"]);
  const best = /closest to classic at k = (\d+)/.exec(told)?.[1] ?? "none";
  await bench.button("Fit parameter k").click();
  await expect(bench.field("Parameter k, exactly")).toHaveValue(best);
  await bench.press("Install mine");
  await expect(page.getByText("This copy plays by")).toContainText(`100 + ${best} * armour`);

  await bench.field("Parameter k, exactly").fill("");
  await expect(bench.error).toContainText("k");
  await expect(page.getByText("comes closest to classic at")).toHaveCount(0);
});

test("the armour scale is fitted as by the command", async ({ bench, wych }) => {
  const { mapping } = wych.json(["campaign", "demo", "--armour-scale", "fit", "--runs", "1"]);
  await bench.button("Fit armour scale").click();
  await expect(bench.field("Armour scale, exactly")).toHaveValue(String(mapping.armour_scale));
});

test("eight laws have eight colours, which each keeps on every tab", async ({ bench, page }) => {
  const colours = () =>
    page
      .locator(".law-name")
      .evaluateAll((all) => all.map((one) => `${one.textContent} ${one.querySelector("svg")?.style.color}`));
  await bench.drop(named("rules.toml", '[laws]\na = "raw"\nb = "raw / 2"\nc = "raw / 3"\nd = "raw / 4"\n'));
  await expect(bench.region("Answer")).toContainText("under d.");
  const onOdds = new Set(await colours());
  expect(onOdds.size).toBe(8);
  expect(new Set([...onOdds].map((text) => text.replace(/^\w+/, ""))).size).toBe(8);

  await bench.button("Campaign").click();
  await page.locator(".band").first().waitFor();
  const onCampaign = await colours();
  expect(onCampaign).toHaveLength(6);
  expect([...onOdds]).toEqual(expect.arrayContaining(onCampaign));
});

test("a law's name of 32 characters fits a phone", async ({ bench, page }) => {
  const name = "m".repeat(32);
  await page.setViewportSize({ width: 390, height: 800 });
  await bench.field("Formula").fill("raw / 2");
  await bench.field("Its name").fill(name);
  await bench.press(`Install ${name}`);
  for (const tab of ["Odds", "Fight", "Campaign"]) {
    await bench.button(tab).click();
    if (tab === "Fight") {
      await bench.button("Fight 1,000 times under each law").click();
    }
    await expect(page.locator(".answer").first()).toContainText(name);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), tab).toBeLessThanOrEqual(390);
  }
});

test("“Next blow” advances the die of a spell too", async ({ bench, page, wych }) => {
  await bench.button("One blow").click();
  await bench.field("Attacker").selectOption({ label: "PELLAM" });
  await bench.group("The attacker").getByText("Spells, arrows and more").click();
  await bench.field("Fireball").check();
  await bench.field("Attack").selectOption("Fireball");
  await expect(page.locator(".document")).toContainText("casts Fireball");
  await bench.button("Next blow").click();

  const after = /die after +(\d+)/.exec(wych.run(["attack", "demo", "pellam", "orla", "--cast", "fireball"]))?.[1];
  await expect(page.locator(".document")).toContainText(`the die at ${after}.`);
});

test("each “Fight once” is another fight", async ({ bench, page }) => {
  await bench.button("Fight").click();
  const logs = new Set<string>();
  for (const number of [1, 2, 3]) {
    await bench.button("Fight once").click();
    await expect(page.locator(".answer")).toContainText(`Fight ${number}:`);
    await page.getByText("Blow by blow").click();
    logs.add(await page.locator(".document").innerText());
  }
  expect(logs.size).toBe(3);
});

test("a fight's result is marked once its foes or its law change, and its form is remembered", async ({
  bench,
  page,
}) => {
  const main = page.getByRole("main");
  await bench.button("Fight").click();
  await bench.field("Their level").fill("3");
  await bench.button("Fight 1,000 times under each law").click();
  await expect(page.locator(".answer")).toContainText("hybrid");
  const changes = { "Their level": ["4", "3"], "Armour scale": ["0.5", "1"], Formula: ["raw", ""] };
  for (const [label, [other = "", former = ""]] of Object.entries(changes)) {
    await bench.field(label).fill(other);
    await expect(main).toContainText(OUT_OF_DATE);
    await bench.field(label).fill(former);
    await expect(main).not.toContainText(OUT_OF_DATE);
  }

  await bench.go("Champions");
  await bench.set("Strength", "50");
  await bench.go("Laws");
  await expect(bench.field("Their level")).toHaveValue("3");
  await expect(main).toContainText(OUT_OF_DATE);
  await bench.field("Their level").fill("");
  await expect(bench.button("Fight once")).toBeDisabled();
});

test("the campaign's answer is the command's, and is marked once the scale changes", async ({ bench, page, wych }) => {
  const sentences = bench.region("Answer").locator("p");
  await bench.button("Which law makes the whole game easier?").click();
  await expect(sentences).toHaveText(wych.json(["campaign", "demo"]).summary);

  await bench.field("Armour scale").fill("0.5");
  await expect(page.getByRole("main")).toContainText(OUT_OF_DATE);
  await bench.expectAccessible();
  await bench.button("Play it again").click();
  await expect(sentences).toHaveText(wych.json(["campaign", "demo", "--armour-scale", "0.5"]).summary);
  await expect(page.getByRole("main")).not.toContainText(OUT_OF_DATE);
});
