// The files that the tests give to the page and to the command.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

export const PROJECT = join(import.meta.dirname, "..", "..", "..");
export const BUILT_PAGE = join(PROJECT, "web", "dist", "wych.html");
/** Firefox tells Playwright of no download, so its test looks here. Every run of the tests empties `test-results`. */
export const FIREFOX_DOWNLOADS = join(PROJECT, "web", "test-results", "firefox-downloads");

export interface Named {
  name: string;
  bytes: Buffer;
}

export function named(name: string, content: string | Uint8Array): Named {
  return { name, bytes: Buffer.from(content) };
}

export function fixture(path: string, name = path.split("/").at(-1) ?? path): Named {
  return named(name, readFileSync(join(PROJECT, "fixtures", path)));
}

/** One of the track images in `fixtures/disks`. */
export function sample(name: string): Named {
  const path = join(PROJECT, "fixtures", "disks", `${name}.xz`);
  return named(name, execFileSync("xz", ["--decompress", "--stdout", path], { maxBuffer: 2 ** 24 }));
}

export const demoGame = () => fixture("demo/demo.hunk", "game");
export const demoSave = () => fixture("demo/demo.save", "save0");
export const demoDisk = () => named("disk.adf", gunzipSync(fixture("containers/ofs.adz").bytes));

/** The demo's save after a list of objects has overflowed into the map of the tower after it. */
export function ruinedSave(): Named {
  const ruined = demoSave();
  const thirdMap = 0x416 + 2 * 0x1402;
  ruined.bytes.set([1, 7], thirdMap);
  return ruined;
}

export function realCopy(folder: string, name: string): Named {
  const path = join(process.env.BLOODWYCH_REF ?? "", folder, name);
  if (!process.env.BLOODWYCH_REF || !existsSync(path)) {
    throw new Error(`this test needs a real copy: set BLOODWYCH_REF to a folder that holds ${folder}/${name}`);
  }
  return named(name, readFileSync(path));
}
