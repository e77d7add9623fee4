// Playwright drives only its own build of Firefox, so Puppeteer drives the one that people have.

import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "../../scripts/lib/browser.mjs";
import { CHAPTERS, PAGE } from "./lab.js";

test("every chapter and a lecture draw and answer in Firefox", async () => {
  test.setTimeout(300_000);
  const executablePath = firefoxPath();
  test.skip(
    !executablePath && !process.env.CI,
    "No Firefox was found: install it, or set FIREFOX to its path",
  );
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 720 },
  });
  try {
    const page = await browser.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    const ready = (selector) =>
      page.waitForSelector(`html[data-state=ready] ${selector}`, { timeout: 120_000 });
    const pictures = () => page.$$eval("figure canvas", (all) => all.map((canvas) => canvas.toDataURL()));
    await page.goto(PAGE);
    for (const id of CHAPTERS) {
      await page.evaluate((hash) => location.assign(hash), `#/${id}`);
      await ready(`[data-chapter=${id || "home"}]`);
      expect(await page.$eval("main", (main) => main.textContent), id).not.toMatch(/NaN|undefined/);
      const before = await pictures();
      // A blank canvas of this size compresses to a few kilobytes.
      expect(Math.min(...before.map((picture) => picture.length)), id).toBeGreaterThan(10_000);
      const slider = await page.$(".bench > .controls [type=range]:enabled");
      if (!slider) continue;
      await slider.press("End");
      await ready("figure");
      expect((await pictures()).join() === before.join(), id).toBe(false);
    }
    await page.evaluate(() => location.assign("#/lecture-1?beat=5&present=1"));
    await ready("[data-beat]");
    await page.keyboard.press("PageDown");
    await ready("[data-answer][data-value]");
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
