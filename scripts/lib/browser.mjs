// Finds the browsers and the SVG renderer that the tests and benchmarks drive.

import { existsSync } from "node:fs";
import { fail, run, runPackage, say, which } from "./shell.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** Keeps the browser itself from calling home, so that any request seen is the page's. */
export const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** @param {string} name of the program @param {string[]} packages @returns {boolean} whether this machine lets it be done */
function installFromDebian(name, packages) {
  if (!which("apt-get") || process.getuid?.() !== 0) return false;
  say(`Installing ${name}`);
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-y", "-qq", ...packages], {
    ...process.env,
    DEBIAN_FRONTEND: "noninteractive",
  });
  return true;
}

/** @param {string} name @param {string[]} packages @param {() => string | undefined} find */
function findOrInstall(name, packages, find) {
  if (!find()) installFromDebian(name, packages);
  return find();
}

/** @returns {string | undefined} the path of Firefox, installed first where that is possible */
export function firefoxPath() {
  return findOrInstall(
    "Firefox (set FIREFOX to use another browser's path)",
    ["firefox-esr"],
    () =>
      process.env.FIREFOX ||
      [which("firefox-esr"), which("firefox"), "/Applications/Firefox.app/Contents/MacOS/firefox"].find(
        (path) => path && existsSync(path),
      ),
  );
}

/** @returns {string | undefined} the path of WebKitGTK's driver. It has no headless mode, so it counts only with Xvfb. */
export function webkitDriverPath() {
  return findOrInstall(
    "WebKit",
    ["webkit2gtk-driver", "xvfb", "xauth"],
    () => which("xvfb-run") && which("xauth") && (process.env.WEBKIT_DRIVER || which("WebKitWebDriver")),
  );
}

/** @returns {string | undefined} the path of `rsvg-convert`, which draws an SVG without a browser */
export function rsvgPath() {
  return findOrInstall("librsvg", ["librsvg2-bin"], () => process.env.RSVG || which("rsvg-convert"));
}

/** @returns {Promise<string>} the path of Chromium, installed first if there is none */
export async function chromiumPath() {
  const { chromium } = await import("@playwright/test");
  const find = () =>
    process.env.CHROMIUM ||
    [...NAMES.map(which), chromium.executablePath()].find((path) => path && existsSync(path));
  const name = "Chromium (set CHROMIUM to use another browser's path)";
  if (!find() && !installFromDebian(name, ["chromium"])) {
    say(`Installing ${name}`);
    runPackage("@playwright/test", "playwright", ["install", "chromium"]);
  }
  return find() ?? fail("No Chromium was found. Install it, or set CHROMIUM to its path.");
}
