// What the page's benchmarks share: one browser in software rendering, and a filter on their rows.

import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { chromiumPath, QUIET } from "../../scripts/lib/browser.mjs";
import { PAGE } from "../../scripts/lib/build.mjs";

export const LAUNCH = { executablePath: await chromiumPath(), args: [...QUIET, "--disable-gpu"] };
/** `PAGE` names another build, to compare with. */
export const ADDRESS = pathToFileURL(process.env.PAGE ?? PAGE).href;
export const browser = await chromium.launch(LAUNCH);

/** @param {string} name */
export function isWanted(name) {
  return RegExp(process.argv[2] ?? "").test(name);
}

/** @param {string} link @param {() => void} [script] runs before the page's own */
export async function open(link, script = () => {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(script);
  await page.goto(`${ADDRESS}#/${link}`);
  // The browser goes on compiling the engine for a moment after the first figure.
  await page.waitForTimeout(500);
  await ready(page);
  return page;
}

/** @param {import("@playwright/test").Page} page */
export function ready(page) {
  return page.waitForSelector("html[data-state=ready]", { timeout: 120_000 });
}

/** @param {number[]} values @param {number} share */
export function quantile(values, share) {
  const sorted = values.toSorted((x, y) => x - y);
  return Number(sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))]?.toFixed(1));
}
