// The command `wych`, which the page is held against.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { type Named, named, PROJECT } from "./files";

/** The path of the command. It is built first, unless `WYCH` names one. */
export function findProgram(profile: "dev" | "release"): string {
  if (process.env.WYCH) {
    return process.env.WYCH;
  }
  const words = ["build", "--locked", "--bin", "wych", "--profile", profile, "--message-format", "json"];
  const messages = execFileSync("cargo", words, { cwd: PROJECT, encoding: "utf8", maxBuffer: 2 ** 28 });
  const artifacts = messages.trim().split("\n");
  return artifacts.map((line) => JSON.parse(line).executable).findLast(Boolean);
}

/** Runs the command in a folder of its own. */
export class Command {
  constructor(
    readonly program: string,
    readonly folder: string,
  ) {
    mkdirSync(folder, { recursive: true });
  }

  put(...files: Named[]): void {
    for (const { name, bytes } of files) {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true });
      writeFileSync(join(this.folder, name), bytes);
    }
  }

  get(name: string): Named {
    return named(name, readFileSync(join(this.folder, name)));
  }

  /** Every file under a folder, by its path in that folder. */
  getAll(name: string): Record<string, Buffer> {
    const top = join(this.folder, name);
    const files = readdirSync(top, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const paths = files.map((file) => join(file.parentPath, file.name));
    return Object.fromEntries(paths.map((path) => [relative(top, path), readFileSync(path)]));
  }

  /** Returns what it printed. */
  run(words: string[], expectedStatus = 0): string {
    const { status, stdout, stderr } = spawnSync(this.program, words, { cwd: this.folder, encoding: "utf8" });
    if (status !== expectedStatus) {
      throw new Error(`wych ${words.join(" ")} ended with ${status}\n${stdout}${stderr}`);
    }
    return stdout;
  }

  /** Every whole number is read as its digits, so that none is rounded. */
  json(words: string[]) {
    const text = this.run([...words, "--json"]);
    const stringOrNumber = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;
    return JSON.parse(text.replace(stringOrNumber, (token) => (/^-?\d+$/.test(token) ? `"${token}"` : token)));
  }
}
