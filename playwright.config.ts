import { defineConfig } from "@playwright/test";
import { QUIET, testingChromiumPath } from "./scripts/lib/browser.mjs";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath: await testingChromiumPath(), args: QUIET },
  },
});
