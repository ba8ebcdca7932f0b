import { existsSync } from "node:fs";
import { defineConfig } from "@playwright/test";
import { FIREFOX_DOWNLOADS } from "./tests/support/files";

const SYSTEM_CHROMIUM = "/usr/bin/chromium";

const FIREFOX = process.env.FIREFOX ?? ["/usr/bin/firefox-esr", "/usr/bin/firefox"].find(existsSync);

const MINUTE = 60_000;

export default defineConfig({
  forbidOnly: true,
  fullyParallel: true,
  reporter: "list",
  timeout: 2 * MINUTE,
  expect: { timeout: MINUTE / 2 },
  use: {
    viewport: { width: 1280, height: 900 },
    actionTimeout: MINUTE / 2,
    launchOptions: {
      // With neither, Playwright takes the one that `npx playwright install chromium` gave it.
      executablePath: process.env.CHROMIUM ?? (existsSync(SYSTEM_CHROMIUM) ? SYSTEM_CHROMIUM : undefined),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
  projects: [
    { name: "demo", testDir: "tests/demo" },
    {
      name: "firefox",
      testDir: "tests/firefox",
      // This channel drives an ordinary Firefox, where Playwright would otherwise want a build of its own. From 1.65
      // on, Playwright sends a command that Firefox 153 lacks, so package.json holds it at 1.64.
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: FIREFOX, downloadsPath: FIREFOX_DOWNLOADS },
      },
    },
    { name: "real", testDir: "tests/real", timeout: 10 * MINUTE },
    { name: "bench", testDir: "tests/bench", timeout: 10 * MINUTE, workers: 1 },
    { name: "screenshot", testDir: "tests/screenshot" },
  ],
});
