// Builds dist/wych.html, and first installs what that needs beyond Rust and Node.js.

import { execFileSync, execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/** @type {(program: string, ...words: string[]) => void} */
const run = (program, ...words) => void execFileSync(program, words, { stdio: "inherit" });
/** @type {(program: string, ...words: string[]) => string} */
const ask = (program, ...words) => execFileSync(program, words, { encoding: "utf8" }).trim();
/** On Windows npm is a script, and so needs a shell. @type {(words: string) => void} */
const npm = (words) => void execSync(`npm ${words}`, { stdio: "inherit" });

if (!existsSync("node_modules")) {
  npm("ci");
}
if (!existsSync(ask("rustc", "--print", "target-libdir", "--target", TARGET))) {
  run("rustup", "target", "add", TARGET);
}

run("cargo", "build", "--locked", "--package", "wych-web", "--profile", "web", "--target", TARGET);
const workspace = JSON.parse(ask("cargo", "metadata", "--no-deps", "--format-version", "1"));
const wasm = join(workspace.target_directory, TARGET, "web", "wych_web.wasm");
run("cargo", "run", "--locked", "--package", "wych-bind", "--", wasm, "pkg");
npm("run build:page");
