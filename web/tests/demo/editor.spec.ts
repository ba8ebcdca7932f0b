// The tower editor's jobs: monsters, teams, cells, mechanisms, and finding one's way on the plan.

import { demoGame } from "../support/files";
import { expectSamePatches } from "../support/parity";
import { expect, test } from "../support/test";

test.beforeEach(async ({ bench }) => {
  await bench.open(demoGame());
  await bench.go("Towers");
  await bench.showFloor("serp", 0);
});

test("a monster is added, and another to its team, as by the command", async ({ bench, wych }) => {
  await bench.cell(2, 8).click();
  await bench.field("Add a monster here").selectOption("skeleton");
  await bench.field("Its level").fill("4");
  await bench.press("Add");
  await expect(bench.cell(2, 8)).toHaveAccessibleName(/level 4 skeleton/);
  await bench.press("Add to the team");
  await expect(bench.group(/^slot \d/)).toHaveText([/leads a team/, /in a team/]);
  await bench.expectAccessible();

  const skeleton = "monster:tower=serp,level=4,form=skeleton";
  const words = ["--set", `${skeleton},floor=0,x=2,y=8`, "--set", `${skeleton},joins=4`];
  await expectSamePatches(bench, wych, demoGame(), words);
});

test("a monster joins a team on another floor, and leaves it", async ({ bench }) => {
  await bench.cell(4, 9).click();
  await bench.button("Join a team…").click();
  await bench.cell(0, 0).click();
  await expect(bench.status).toContainText(/No team was joined.*no monster is in that cell/);

  await bench.button("Join a team…").click();
  await bench.showFloor("serp", 3);
  await bench.edit(() => bench.cell(7, 6).click());
  await expect(bench.group(/^slot \d/)).toHaveText([/humanoid, in a team/, /horned demon, leads a team/]);

  await bench
    .group(/humanoid/)
    .getByRole("button", { name: "Leave the team…" })
    .click();
  await bench.showFloor("serp", 0);
  await bench.edit(() => bench.cell(2, 8).click());
  await expect(bench.group(/^slot \d/)).toHaveAccessibleName(/level 3 humanoid$/);
  await bench.go("Changes");
  await expect(bench.region("Checks")).toContainText("nothing that the game would refuse");
});

test("a drag moves a monster or a pile, and Escape abandons one", async ({ bench, page }) => {
  await bench.edit(() => bench.cell(4, 9).dragTo(bench.cell(2, 8)));
  await expect(bench.cell(2, 8)).toHaveAccessibleName(/level 3/);

  await bench.showFloor("mod0", 0);
  await bench.cell(10, 8).hover();
  await page.mouse.down();
  await bench.cell(0, 0).hover();
  await expect(page.locator(".links g")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await page.mouse.up();

  await bench.edit(() => bench.cell(10, 8).dragTo(bench.cell(1, 0)));
  await expect(bench.group(/BREAD|PENNIES/)).toHaveCount(2);
  await expect(bench.cell(1, 0)).toHaveAttribute("aria-current", "true");
  await expect(bench.link("Changes")).toHaveText("Changes2");
});

test("a switch's line leads to its door, and its form aims it elsewhere", async ({ bench, page, wych }) => {
  await bench.showFloor("mod0", 3);
  await bench.cell(7, 9).click();
  await bench.button(/^the switch at \(3, 7\)/).click();
  await expect(page.locator(".cell")).toContainText("opens the door at (7, 9)");
  await expect(page.locator(".links path").last()).toHaveAttribute("d", /^M3 7l.*M6\.45 9a/);
  await bench.expectAccessible();

  await bench.button("Choose its target…").click();
  await bench.edit(() => bench.cell(7, 4).click());
  await expect(page.locator(".links path").last()).toHaveAttribute("d", /^M3 7l.*M6\.45 4a/);
  await bench.edit(() => bench.group("The cell itself").getByLabel("Concealed").selectOption("yes"));
  await bench.cell(3, 9).click();
  await bench.edit(() => bench.group("trigger 1").getByLabel("Action").selectOption("spin right"));

  const sets = [
    "switch:tower=keep,slot=1,x=7,y=4",
    "cell:tower=keep,floor=3,x=3,y=7,concealed=yes",
    "trigger:tower=keep,slot=1,action=spin right",
  ];
  await expectSamePatches(
    bench,
    wych,
    demoGame(),
    sets.flatMap((set) => ["--set", set]),
  );
});

test("a new pad gets a trigger of its own", async ({ bench, page }) => {
  await bench.showFloor("mod0", 3);
  await bench.cell(1, 9).click();
  await bench.edit(() => bench.field("Kind").selectOption("pad"));
  await expect(bench.group("trigger 2")).toBeVisible();
  await expect(page.getByText("also changes")).toHaveCount(0);
  await bench.cell(3, 9).click();
  await expect(page.getByText("A change here also changes 1 other cell")).toBeVisible();
});

test("a monster that is dragged onto another joins it, and one in a wall is an error in sight", async ({
  bench,
  page,
}) => {
  await bench.cell(2, 8).click();
  await bench.press("Add");
  await bench.edit(() => bench.cell(2, 8).dragTo(bench.cell(4, 9)));
  await expect(bench.group(/^slot \d/)).toHaveText([/leads a team/, /in a team/]);
  await bench.edit(() => bench.cell(4, 9).dragTo(bench.cell(4, 7)));
  await page.getByRole("banner").getByRole("link", { name: "1 error" }).click();
  await expect(bench.region("Checks")).toContainText("is inside");
});

test("the verdict follows each edit, and leads to the blocked door", async ({ bench, page }) => {
  await expect(bench.route).toHaveText("Can be finished");
  await page.getByRole("searchbox").fill("bronze key");
  const keys = page.locator("search").getByRole("button", { name: /^Bronze Key:/ });
  await expect(keys).toHaveCount(6);
  for (let removed = 1; removed <= 6; removed++) {
    await keys.first().click();
    await bench.settle();
    await bench.edit(() =>
      bench
        .group(/Bronze Key/)
        .getByRole("button", { name: "Remove" })
        .click(),
    );
    await expect(keys).toHaveCount(6 - removed);
  }
  await expect(bench.route).toContainText("Cannot be finished");

  await bench.go("Laws");
  await bench.route.click();
  await expect(page.locator(".cells [aria-current=true]")).toHaveAccessibleName(/door.*the route is blocked here/);
  await bench.button("Undo").click({ clickCount: 6 });
  await expect(bench.route).toHaveText("Can be finished");
});

test("the plan marks the start, tells creatures apart, and names stages and boards", async ({ bench, page }) => {
  const legend = page.getByRole("list", { name: "Legend" });
  await expect(legend).toContainText("humanoid");
  await bench.cell(4, 4).click();
  await expect(bench.field("Shelf").locator("option")).toHaveText([/upper/, /lower/]);
  await bench.showFloor("serp", 3);
  await expect(legend).toContainText("horned demon");
  await bench.field("Colour by stage").check();
  await expect(bench.cell(7, 6)).toHaveAccessibleName(/stage 2/);
  await expect(legend).toContainText("stage 3");

  await bench.showFloor("mod0", 0);
  await expect(legend).toContainText("start");
});

test("the plan fits the window, and a zoom leaves the panel, the tabs and Undo in view", async ({ bench, page }) => {
  await page.setViewportSize({ width: 1280, height: 640 });
  await bench.cell(10, 9).click();
  const plan = bench.group("Cells");
  await expect(plan).toBeInViewport({ ratio: 1 });

  await bench.button("Zoom in").dblclick();
  await expect(plan).not.toBeInViewport({ ratio: 1 });
  for (const part of [bench.cell(10, 9), bench.button("Undo"), bench.link("Laws"), page.locator(".cell h2")]) {
    await expect(part).toBeInViewport();
  }
  await bench.button("Fit to the window").click();
  await expect(plan).toBeInViewport({ ratio: 1 });
});
