// Finds the browser that the tests and benchmarks drive.

import { existsSync } from "node:fs";
import { fail, run, runPackage, say, which } from "./shell.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** Keeps the browser itself from calling home, so that any request seen is the page's. */
export const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** @returns {Promise<string>} the path of Chromium, installed first if there is none */
export async function chromiumPath() {
  const { chromium } = await import("@playwright/test");
  const find = () =>
    process.env.CHROMIUM ||
    [...NAMES.map(which), chromium.executablePath()].find((path) => path && existsSync(path));
  if (!find()) {
    say("Installing Chromium (set CHROMIUM to use another browser's path)");
    if (which("apt-get") && process.getuid?.() === 0) {
      run("apt-get", ["update", "-qq"]);
      run("apt-get", ["install", "-y", "-qq", "chromium"], {
        ...process.env,
        DEBIAN_FRONTEND: "noninteractive",
      });
    } else {
      runPackage("@playwright/test", "playwright", ["install", "chromium"]);
    }
  }
  return find() ?? fail("No Chromium was found. Install it, or set CHROMIUM to its path.");
}
