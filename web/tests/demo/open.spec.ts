// Opening a copy, and its proof.

import { zipSync } from "fflate";
import { demoDisk, demoGame, demoSave, fixture, named } from "../support/files";
import { expect, test } from "../support/test";

test("the first screen says where files go, and one click opens and proves the demo", async ({ bench, page }) => {
  await expect(page.getByText("Your files never leave this machine")).toBeVisible();
  await bench.expectAccessible();

  await bench.button("Try the demo").click();
  await expect(bench.region("Proof")).toContainText(/They agree in all [\d,]+ cases\./);
  await expect(page.getByRole("banner")).toContainText("Proved");
  await bench.expectAccessible();
});

for (const file of [demoGame(), demoDisk(), fixture("containers/ofs.adz"), fixture("containers/demo.lha")]) {
  test(`a dropped ${file.name} opens`, async ({ bench, page }) => {
    await bench.drop(file);
    await expect(page.getByRole("banner")).toContainText(file.name);
    await bench.go("Champions");
    await expect(bench.faces).toHaveCount(16);
  });
}

test("a container of several lets the user choose, and a save takes the game beside it", async ({ bench, page }) => {
  await bench.drop(named("both.zip", zipSync({ game: demoGame().bytes, save0: demoSave().bytes })));
  await expect(page.getByRole("heading", { name: "Which one do you want to open?" })).toBeVisible();
  await bench.expectAccessible();

  await bench.button(/^both\.zip › save0/).click();
  await expect(bench.region("Proof")).toContainText("They agree");
  await bench.go("Champions");
  await expect(page.getByRole("heading", { name: "The party" })).toBeVisible();
});

test("a save asks for its game, and takes its pictures from it", async ({ bench }) => {
  await bench.openSave(demoSave(), demoGame());
  await bench.go("Champions");
  await expect(bench.faces.locator("img")).toHaveCount(16);
});

test("a save opens without its game too, and keeps its edits when it is given one", async ({ bench }) => {
  await bench.drop(demoSave());
  await bench.button("Go on without it").click();
  await bench.go("Champions");
  await expect(bench.faces).toHaveCount(16);
  await bench.set("Strength", "77");

  await bench.go("Open");
  await bench.choose("Choose its game…", demoGame());
  await expect(bench.region("Proof")).toContainText("They agree");
  await bench.go("Champions");
  await expect(bench.faces.locator("img")).toHaveCount(16);
  await expect(bench.field("Strength")).toHaveValue("77");
});

test("an archive with no copy in it is taken for a mod", async ({ bench }) => {
  await bench.drop(named("mod.zip", zipSync({ "champions.bin": new Uint8Array(512) })));
  await expect(bench.error).toContainText("if it is a mod");
});

test("a file that is cut short is refused by name, and the open copy stays", async ({ bench }) => {
  await bench.openDemo("Champions");
  await bench.set("Strength", "50");

  await bench.drop(named("short.adf", demoDisk().bytes.subarray(0, 5000)));
  await expect(bench.error).toContainText("short.adf");
  await expect(bench.error).not.toContainText("--");
  await bench.expectAccessible();

  await bench.go("Champions");
  await expect(bench.field("Strength")).toHaveValue("50");
});

test("a copy whose combat code is changed fails its proof", async ({ bench, page }) => {
  const { bytes } = demoGame();
  const code = Buffer.from(fixture("demo/combat.hex").bytes.toString().replace(/\s/g, ""), "hex");
  const addWord = Buffer.from([0xd0, 0x41]);
  const place = bytes.indexOf(addWord, bytes.indexOf(code.subarray(0, 8)));
  // The same instruction, subtracting.
  bytes[place] = 0x90;

  await bench.open(named("altered", bytes));
  await expect(bench.region("Proof")).toContainText("The proof does not hold for this copy.");
  await expect(page.getByRole("banner")).toContainText("Proof failed");
});

test("the proof shows its progress, lets the user go on, and can be cancelled", async ({ bench, page }) => {
  await bench.openDemo("Open");
  await expect(bench.region("Proof")).toContainText("They agree");

  // One task of the page does all this, so the proof cannot end between its steps.
  await bench.button("Prove it again").evaluate(async (start: HTMLElement) => {
    start.click();
    await new Promise((resume) => setTimeout(resume));
    document.querySelector<HTMLElement>("progress + button")?.click();
  });
  await expect(bench.region("Proof")).toContainText("Cancelled.");
  await expect(page.getByRole("banner")).toContainText("Not proved");

  await bench.button("Prove it again").click();
  await expect(bench.region("Proof")).toContainText("They agree");
});

test("edits that come with a save's game are applied, and those that come with no copy are named", async ({
  bench,
}) => {
  const edits = named("edits.toml", "[[champion]]\nindex = 1\nstrength = 50\n");
  await bench.drop(named("cut", demoGame().bytes.subarray(0, 500)), edits);
  await expect(bench.error.last()).toContainText(/edits\.toml.*not used/);

  await bench.drop(demoSave());
  await bench.button("Choose its game…").waitFor();
  await bench.drop(demoGame(), edits);
  await expect(bench.status).toContainText("edits.toml: 1 change");
});
