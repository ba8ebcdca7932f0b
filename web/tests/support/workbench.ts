// The page, driven by the labels that a user sees.

import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";
import { type Named, named } from "./files";

export type ScreenName = "Open" | "Champions" | "Equipment" | "Towers" | "Laws" | "Changes";

export class Workbench {
  constructor(readonly page: Page) {}

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(label: string): Locator {
    return this.page.getByLabel(label, { exact: true });
  }

  region(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  group(name: string | RegExp): Locator {
    return this.page.getByRole("group", { name, exact: true });
  }

  get edits(): Locator {
    return this.page.getByRole("list", { name: "Edits" }).getByRole("listitem");
  }

  get route(): Locator {
    return this.page.locator(".badge.route");
  }

  get status(): Locator {
    return this.page.getByRole("complementary", { name: "Latest action" });
  }

  get error(): Locator {
    return this.page.getByRole("alert");
  }

  link(screen: ScreenName): Locator {
    return this.page.getByRole("navigation").getByRole("link", { name: screen });
  }

  async go(screen: ScreenName): Promise<void> {
    await this.link(screen).click();
    await expect(this.page.getByRole("heading", { level: 1 })).toHaveText(screen);
    await this.settle();
  }

  async choose(button: string, ...files: Named[]): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (await chooser).setFiles(files.map(({ name, bytes }) => ({ name, mimeType: "", buffer: bytes })));
  }

  async drop(...files: Named[]): Promise<void> {
    const encoded = files.map(({ name, bytes }) => ({ name, base64: bytes.toString("base64") }));
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const { name, base64 } of files) {
        transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      }
      return transfer;
    }, encoded);
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  /** Drops files or folders of the file system, through the browser's own drag and drop. */
  async dropPaths(...files: string[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", {
        type,
        x: 200,
        y: 200,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
    await session.detach();
  }

  /** Waits until the page has done and drawn all that it was asked. */
  async settle(): Promise<void> {
    await this.page.evaluate(async () => {
      for (let calm = 0; calm < 3; calm = document.querySelector("[aria-busy=true]") ? 0 : calm + 1) {
        await new Promise((resume) => setTimeout(resume, 5));
      }
    });
  }

  /** Reloads the page, whatever it warns of. */
  async reload(): Promise<void> {
    this.page.once("dialog", (dialog) => dialog.accept());
    await this.page.reload();
  }

  async openDemo(screen: ScreenName): Promise<void> {
    await this.button("Try the demo").click();
    await this.go(screen);
  }

  async open(file: Named): Promise<void> {
    await this.choose("Choose files…", file);
    await expect(this.page.getByRole("banner")).toContainText(file.name);
  }

  async openSave(save: Named, game: Named): Promise<void> {
    await this.choose("Choose files…", save);
    await this.choose("Choose its game…", game);
    await expect(this.page.getByRole("banner")).toContainText(save.name);
  }

  /** Does something, and waits until the page counts one more edit. */
  async edit(action: () => Promise<unknown>): Promise<void> {
    const count = async () => Number((await this.link("Changes").innerText()).replace(/\D/g, ""));
    const before = await count();
    await action();
    await expect.poll(count).toBe(before + 1);
  }

  async type(label: string, text: string): Promise<void> {
    await this.field(label).fill(text);
    await this.field(label).press("Enter");
  }

  set(label: string, text: string): Promise<void> {
    return this.edit(() => this.type(label, text));
  }

  press(button: string): Promise<void> {
    return this.edit(() => this.button(button).click());
  }

  get faces(): Locator {
    return this.page.locator(".faces button");
  }

  slot(name: string): Locator {
    return this.button(new RegExp(`^${name} `));
  }

  /** An object in the dialog of a slot. */
  candidate(object: string): Locator {
    return this.page.getByRole("dialog").getByRole("button", { name: new RegExp(`^${object}\\b`) });
  }

  async give(slot: string, object: string): Promise<void> {
    await this.slot(slot).click();
    await this.edit(() => this.candidate(object).click());
  }

  cell(x: number, y: number): Locator {
    return this.page
      .getByRole("group", { name: "Cells" })
      .getByRole("button", { name: new RegExp(`^\\(${x}, ${y}\\)`) });
  }

  async showFloor(tower: string, floor: number): Promise<void> {
    await this.field("Tower").selectOption(tower);
    await this.button(String(floor)).click();
    await this.settle();
  }

  offer(label: string): Locator {
    return this.region("Download").getByRole("button", { name: label });
  }

  download(label: string): Promise<Named> {
    return this.downloadBy(() => this.offer(label).click());
  }

  saveWork(): Promise<Named> {
    return this.downloadBy(() => this.page.getByRole("banner").getByRole("button", { name: "Save my work" }).click());
  }

  async downloadBy(action: () => Promise<unknown>): Promise<Named> {
    const started = this.page.waitForEvent("download", { timeout: 0 });
    await action();
    const download = await started;
    return named(download.suggestedFilename(), readFileSync(await download.path()));
  }

  /** In both colour schemes, since contrast is one of the rules. */
  async expectAccessible(): Promise<void> {
    await this.page.evaluate(axe.source);
    for (const colorScheme of ["dark", "light"] as const) {
      await this.page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      const { violations } = await this.page.evaluate<axe.AxeResults>("axe.run()");
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      const faults = serious.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
      );
      expect(faults, `faults in the ${colorScheme} scheme`).toEqual([]);
    }
  }
}
