// The same edits give the same bytes in the page and from the command.

import { demoDisk, demoGame, demoSave, named } from "../support/files";
import { expectSame, expectSameExtraction, expectSamePatches } from "../support/parity";
import { test } from "../support/test";

test("edits of every kind, on a disk", async ({ bench, wych }) => {
  wych.run(["extract", "demo", "-o", "mine"]);
  const face = named("face.png", wych.get("mine/pictures/portrait-08.png").bytes);
  wych.put(face);

  await bench.open(demoDisk());
  await bench.go("Champions");
  await bench.set("Name", "Brenna Ironhand");
  await bench.edit(() => bench.choose("Replace portrait…", face));
  await bench.button("PELLAM").click();
  await bench.set("Strength", "99");
  await bench.button("Undo").click();
  await bench.give("Body", "PLATE MAIL");
  await bench.set("Strength", "50");
  await bench.go("Equipment");
  await bench.set("Range of RAPIER", "12");
  await bench.go("Towers");
  await bench.showFloor("serp", 0);
  await bench.press("Raise all");
  await bench.showFloor("mod0", 0);
  await bench.cell(1, 4).click();
  await bench.field("Place an object here").selectOption({ label: "STAR PLATE" });
  await bench.press("Place");
  await bench.go("Laws");
  await bench.field("Armour scale").fill("0.5");
  await bench.press("Install hybrid");
  await bench.press("Fix: Armour wraps");

  const sets = [
    "0:rename=Brenna Ironhand,portrait=face.png",
    "Pellam:strength=50,body=Plate Mail",
    "Rapier:range=12",
    "monsters:tower=serp,level+=1",
    "item:tower=keep,floor=0,x=1,y=4,object=Star Plate",
  ];
  const rules = ["--law", "hybrid", "--armour-scale", "0.5", "--fix", "armour-wraps"];
  const words = [...sets.flatMap((set) => ["--set", set]), ...rules];
  await expectSamePatches(bench, wych, demoDisk(), words);

  wych.run(["patch", "disk.adf", ...words, "--unwrap", "-o", "alone"]);
  expectSame(await bench.download("Patched executable alone"), wych.get("alone"));

  wych.put(named("page.toml", (await bench.saveWork()).bytes));
  wych.run(["diff", "disk.adf", "patched", "--toml", "command.toml"], 1);
  expectSame(wych.get("page.toml"), wych.get("command.toml"));
});

test("edits of a save", async ({ bench, wych }) => {
  await bench.openSave(demoSave(), demoGame());
  await bench.go("Champions");
  await bench.set("Coins", "77");
  await bench.button(/^QUILL/).click();
  await bench.press("Revive");

  wych.put(demoGame());
  await expectSamePatches(bench, wych, demoSave(), ["--game", "game", "--set", "orla:coins=77", "--revive", "quill"]);
});

test("the extraction and the report", async ({ bench, wych }) => {
  await bench.open(demoDisk());
  await bench.go("Changes");
  wych.put(demoDisk());
  await expectSameExtraction(bench, wych, ["disk.adf"]);

  wych.run(["report", "disk.adf", "-o", "report.html"]);
  expectSame(await bench.download("Report (HTML)"), wych.get("report.html"));
});
