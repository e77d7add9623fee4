// Finds the browsers and the SVG renderer that the tests and benchmarks drive.

import { existsSync } from "node:fs";
import { fail, installFromDebian, runPackage, say, which } from "./shell.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const HEADLESS_SHELL = "chromium-headless-shell";
const FIREFOX_ON_MACOS = "/Applications/Firefox.app/Contents/MacOS/firefox";

/** Keeps the browser itself from calling home, so that any request seen is the page's. */
export const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** @param {(string | undefined)[]} paths */
const firstThatExists = (paths) => paths.find((path) => path && existsSync(path));

/** @returns {string | undefined} */
export function firefoxPath() {
  return process.env.FIREFOX || firstThatExists([which("firefox-esr"), which("firefox"), FIREFOX_ON_MACOS]);
}

/** @returns {string | undefined} the path of WebKitGTK's driver. It has no headless mode, so it counts only with Xvfb. */
export function webkitDriverPath() {
  return which("xvfb-run") && which("xauth") && (process.env.WEBKIT_DRIVER || which("WebKitWebDriver"));
}

/** @returns {string | undefined} the path of `rsvg-convert`, which draws an SVG without a browser */
export function rsvgPath() {
  return process.env.RSVG || which("rsvg-convert");
}

async function findChromium() {
  const { chromium } = await import("@playwright/test");
  return process.env.CHROMIUM || firstThatExists([...NAMES.map(which), chromium.executablePath()]);
}

/** @returns {Promise<string>} the path of Chromium, installed first if there is none */
export async function chromiumPath() {
  if (!(await findChromium()) && !installFromDebian(["chromium"])) {
    say("Installing Chromium (set CHROMIUM to use another browser's path)");
    runPackage("@playwright/test", "playwright", ["install", "chromium"]);
  }
  return (await findChromium()) ?? fail("No Chromium was found. Install it, or set CHROMIUM to its path.");
}

/** The whole browser builds a window's toolbars for each test, which doubles their time. */
export async function testingChromiumPath() {
  return process.env.CHROMIUM || which(HEADLESS_SHELL) || (await chromiumPath());
}

/** Installs whichever of them is missing, where this machine lets it be done. */
export async function installBrowsers() {
  const missing = [
    (await findChromium()) ? [] : ["chromium"],
    process.env.CHROMIUM || which(HEADLESS_SHELL) ? [] : [HEADLESS_SHELL],
    firefoxPath() ? [] : ["firefox-esr"],
    webkitDriverPath() ? [] : ["webkit2gtk-driver", "xvfb", "xauth"],
    rsvgPath() ? [] : ["librsvg2-bin"],
  ].flat();
  if (missing.length > 0) installFromDebian(missing);
}
