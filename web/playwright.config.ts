import { existsSync } from "node:fs";
import { defineConfig } from "@playwright/test";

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
      // This channel drives an ordinary Firefox, where Playwright would otherwise want a build of its own.
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: FIREFOX },
        // An ordinary Firefox cannot emulate these, not even as their defaults.
        colorScheme: null,
        contextOptions: { reducedMotion: null, forcedColors: null, contrast: null },
      },
    },
    { name: "real", testDir: "tests/real", timeout: 10 * MINUTE },
    { name: "bench", testDir: "tests/bench", timeout: 10 * MINUTE, workers: 1 },
    { name: "screenshot", testDir: "tests/screenshot" },
  ],
});
