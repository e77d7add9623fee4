// What the page's benchmarks share: one browser in software rendering, and a filter on their rows.

import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { chromiumPath, QUIET } from "../../scripts/lib/browser.mjs";
import { PAGE } from "../../scripts/lib/build.mjs";

export const browser = await chromium.launch({
  executablePath: await chromiumPath(),
  args: [...QUIET, "--disable-gpu"],
});

/** @param {string} name */
export function isWanted(name) {
  return RegExp(process.argv[2] ?? "").test(name);
}

/** @param {string} link @param {() => void} [script] runs before the page's own @param {number} [slowdown] of the processor */
export async function open(link, script = () => {}, slowdown = 1) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(script);
  if (slowdown > 1)
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", {
      rate: slowdown,
    });
  // As for a person, the tab is open and at rest before the file is.
  await page.waitForTimeout(500);
  await page.goto(`${pathToFileURL(PAGE)}#/${link}`);
  // The driver's own scripts would compete with the page's start.
  await page.waitForTimeout(500 * slowdown);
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
