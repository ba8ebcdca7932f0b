// Makes the README's picture, from the demo.

import { join } from "node:path";
import { PROJECT } from "../support/files";
import { expect, test } from "../support/test";

test("a champion's sheet", async ({ bench, page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await bench.openDemo("Champions");
  await expect(page.getByRole("banner")).toContainText("Proved");
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(PROJECT, "docs", "pictures", "workbench.png") });
});
