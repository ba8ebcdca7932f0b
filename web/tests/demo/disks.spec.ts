// Track images, flux and save disks.

import { demoGame, type Named, named, sample } from "../support/files";
import { digest, expectSame, expectSamePatches } from "../support/parity";
import { expect, test } from "../support/test";

/** The tracks of an HFE of version 1 as KryoFlux streams, with 48 ticks to a cell. */
function streamsOf(hfe: Buffer): Named[] {
  return Array.from({ length: 160 }, (_, track) => {
    const [cylinder, head] = [track >> 1, track & 1];
    const start = 512 * hfe.readUInt16LE(512 + 4 * cylinder) + 256 * head;
    const stream: number[] = [];
    let cells = 0;
    for (let cell = 0; cell < 4 * hfe.readUInt16LE(514 + 4 * cylinder); cell++) {
      cells += 1;
      if ((hfe.readUInt8(start + 512 * (cell >> 11) + ((cell >> 3) & 255)) >> (cell & 7)) & 1) {
        stream.push(48 * Math.min(cells, 5));
        cells = 0;
      }
    }
    return named(`track${String(cylinder).padStart(2, "0")}.${head}.raw`, Uint8Array.from([...stream, ...stream]));
  });
}

for (const name of ["sps.ipf", "v3.hfe", "ext2.adf"]) {
  test(`${name} is patched in place, as by the command`, async ({ bench, wych }) => {
    await bench.open(sample(name));
    await expect(bench.region("Track map")).toContainText("1 non-standard (track 1)");
    await bench.go("Champions");
    await bench.set("Strength", "50");
    await expectSamePatches(bench, wych, sample(name), ["--set", "0:strength=50"]);
    expect((await bench.download("Patched disk")).name).toBe(name.replace(".", "-modded."));
  });
}

test("the streams of a KryoFlux dump open as one disk, which gives a plain ADF", async ({ bench, page, wych }) => {
  await bench.choose("Choose files…", ...streamsOf(sample("v1.hfe").bytes));
  await expect(page.getByText("C/BLOODWYCH (KryoFlux dump)")).toBeVisible();
  await bench.go("Champions");
  await bench.set("Strength", "50");
  await bench.go("Changes");

  wych.put(sample("demo.adf"));
  wych.run(["patch", "demo.adf", "--set", "0:strength=50", "-o", "patched"]);
  expectSame(await bench.download("Patched disk (ADF)"), wych.get("patched"));
  await expect(page.getByText("lacks track 1 of the KryoFlux dump")).toBeVisible();
});

test("a folder of KryoFlux streams opens as a disk, and is not taken for a mod", async ({ bench, page, wych }) => {
  wych.put(...streamsOf(sample("v1.hfe").bytes));
  await bench.openDemo("Changes");
  const chooser = page.waitForEvent("filechooser");
  await bench.button("Choose a folder…").click();
  await (await chooser).setFiles(wych.folder);
  await expect(page.getByText("C/BLOODWYCH (KryoFlux dump)")).toBeVisible();
});

test("a folder of KryoFlux streams opens by a real drop", async ({ bench, page, wych }) => {
  wych.put(...streamsOf(sample("v1.hfe").bytes));
  await bench.dropPaths(wych.folder);
  await expect(page.getByText("C/BLOODWYCH (KryoFlux dump)")).toBeVisible();
});

test("a disk shows its track map, and keeps its hashes behind a disclosure", async ({ bench, page }) => {
  const disk = sample("sps.ipf");
  await bench.open(disk);
  const tracks = bench.region("Track map").locator(".tracks");
  await expect(tracks.locator("[data-kind=standard]")).toHaveCount(159);
  await expect(tracks.locator("[data-kind=non-standard]")).toHaveAttribute("title", /^Track 1 \(cylinder 0, head 1\)/);
  await bench.expectAccessible();

  await expect(page.getByRole("main")).not.toContainText(/[0-9a-f]{32}/);
  await page.getByText("Hashes and offsets").click();
  await expect(page.getByRole("main")).toContainText(digest(disk.bytes));
});

test("a disk with no game shows its track map beside the refusal", async ({ bench }) => {
  await bench.drop(named("blank.adf", new Uint8Array(901_120)));
  await expect(bench.error).toContainText("blank.adf");
  await expect(bench.region("Track map of blank.adf").locator(".tracks span")).toHaveCount(160);
});

test("a save disk opens as a save, and comes back as a save disk", async ({ bench, wych }) => {
  await bench.openSave(sample("save.sdf"), demoGame());
  await bench.go("Champions");
  await bench.set("Strength", "50");
  await expectSamePatches(bench, wych, sample("save.sdf"), ["--game", "demo", "--set", "0:strength=50"]);
  expect((await bench.download("Patched disk")).name).toBe("save-modded.sdf");
});
