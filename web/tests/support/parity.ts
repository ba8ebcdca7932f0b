// Holds the page's downloads against the command's files.

import { createHash } from "node:crypto";
import { unzipSync } from "fflate";
import type { Command } from "./command";
import type { Named } from "./files";
import { expect } from "./test";
import type { Workbench } from "./workbench";

/** A failure then prints a line, and none of a real copy's bytes. */
export function digest(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

export function expectSame(download: Named, file: Named): void {
  expect(digest(download.bytes), `${download.name} against ${file.name}`).toBe(digest(file.bytes));
}

/** The patched copy and both patches, against those that `wych patch` makes of `original` with these words. */
export async function expectSamePatches(bench: Workbench, wych: Command, original: Named, words: string[]) {
  wych.put(original);
  wych.run(["patch", original.name, ...words, "-o", "patched", "--bps", "mod.bps", "--ips", "mod.ips"]);
  expect(digest(wych.get("patched").bytes)).not.toBe(digest(original.bytes));

  await bench.go("Changes");
  await bench.region("Download").waitFor();
  const [patched = ""] = await bench.offer("Patched").locator("b").allInnerTexts();
  expectSame(await bench.download(patched), wych.get("patched"));
  expectSame(await bench.download("BPS patch"), wych.get("mod.bps"));
  expectSame(await bench.download("IPS patch"), wych.get("mod.ips"));
}

/** The zip holds one folder, with the files that `wych extract` writes. */
export async function expectSameExtraction(bench: Workbench, wych: Command, words: string[]) {
  wych.run(["extract", ...words, "-o", "extracted"]);
  const written = Object.entries(wych.getAll("extracted")).map(([path, bytes]) => [path, digest(bytes)]);

  const zip = await bench.download("Extraction (zip)");
  const folder = zip.name.replace(/\.zip$/, "/");
  const zipped = Object.entries(unzipSync(zip.bytes)).map(([path, bytes]) => [path.replace(folder, ""), digest(bytes)]);
  expect(Object.fromEntries(zipped)).toEqual(Object.fromEntries(written));
}
