// Finds the browsers that the tests and benchmarks drive.

import { existsSync } from "node:fs";
import { fail, run, runPackage, say, which } from "./shell.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** Keeps the browser itself from calling home, so that any request seen is the page's. */
export const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** @param {string} name @returns {boolean} whether this machine lets it be done */
function installFromDebian(name) {
  if (!which("apt-get") || process.getuid?.() !== 0) return false;
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-y", "-qq", name], { ...process.env, DEBIAN_FRONTEND: "noninteractive" });
  return true;
}

/** @returns {string | undefined} the path of Firefox, installed first where that is possible */
export function firefoxPath() {
  const find = () =>
    process.env.FIREFOX ||
    [which("firefox-esr"), which("firefox"), "/Applications/Firefox.app/Contents/MacOS/firefox"].find(
      (path) => path && existsSync(path),
    );
  if (!find()) {
    say("Installing Firefox (set FIREFOX to use another browser's path)");
    installFromDebian("firefox-esr");
  }
  return find();
}

/** @returns {Promise<string>} the path of Chromium, installed first if there is none */
export async function chromiumPath() {
  const { chromium } = await import("@playwright/test");
  const find = () =>
    process.env.CHROMIUM ||
    [...NAMES.map(which), chromium.executablePath()].find((path) => path && existsSync(path));
  if (!find()) {
    say("Installing Chromium (set CHROMIUM to use another browser's path)");
    if (!installFromDebian("chromium")) runPackage("@playwright/test", "playwright", ["install", "chromium"]);
  }
  return find() ?? fail("No Chromium was found. Install it, or set CHROMIUM to its path.");
}
