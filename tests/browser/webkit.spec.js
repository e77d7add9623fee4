// WebKitGTK stands in for Safari, whose engine it shares.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import { webkitDriverPath } from "../../scripts/lib/browser.mjs";
import { CHAPTERS, PAGE } from "./lab.js";
import { withWebKit } from "./webdriver.js";

const END_KEY = "\ue010";

/** WebDriver reports no errors, workers or downloads, so the page under test notes them itself. */
function keepWatch() {
  const seen = { faults: [], workerReplies: 0, download: null };
  window.seen = seen;
  addEventListener("error", ({ message }) => seen.faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => seen.faults.push(String(reason)));
  console.error = (...words) => seen.faults.push(words.join(" "));
  window.Worker = class extends Worker {
    constructor(...call) {
      super(...call);
      this.addEventListener("message", () => seen.workerReplies++);
      // After either of these the page would quietly do the worker's jobs itself.
      for (const type of ["error", "messageerror"])
        this.addEventListener(type, ({ message }) => seen.faults.push(`worker ${type}: ${message}`));
    }
  };
  HTMLAnchorElement.prototype.click = function () {
    seen.download = this.href;
  };
}

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  webkit: async ({}, use, testInfo) => {
    const driverPath = webkitDriverPath();
    const missing = "No WebKit was found: install webkit2gtk-driver, xvfb and xauth";
    testInfo.skip(!driverPath && !process.env.CI, missing);
    expect(driverPath, missing).toBeTruthy();
    const watched = testInfo.outputPath("watched.html");
    const html = readFileSync(new URL(PAGE), "utf8");
    writeFileSync(
      watched,
      html.replace("<script", (first) => `<script>(${keepWatch})()</script>${first}`),
    );
    await withWebKit(driverPath, testInfo.outputDir, async (webkit) => {
      await webkit.post("window/rect", { width: 1280, height: 800 });
      await webkit.post("url", { url: pathToFileURL(watched).href });
      await ready(webkit);
      await use(webkit);
      expect(await webkit.evaluate(() => seen.faults)).toEqual([]);
    });
  },
});

// One at a time, since two displays that start together may choose the same number.
test.describe.configure({ mode: "default", timeout: 300_000 });

/** A changed fragment is handled in a later task, so let two frames pass first. */
async function ready(webkit) {
  await webkit.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  await webkit.find("html[data-state=ready] figure[data-figure]");
}

async function open(webkit, link) {
  await webkit.evaluate((hash) => location.assign(hash), `#/${link}`);
  await ready(webkit);
}

function pictures(webkit) {
  return webkit.evaluate(() =>
    [...document.querySelectorAll("figure canvas")].map((canvas) => canvas.toDataURL()),
  );
}

function readout(webkit, name) {
  return webkit.evaluate(
    (name) => JSON.parse(document.querySelector(`[data-readout=${name}]`).dataset.value),
    name,
  );
}

test("every chapter draws and answers in WebKit", async ({ webkit }) => {
  const titles = new Set();
  for (const id of CHAPTERS) {
    await open(webkit, id);
    titles.add(await webkit.get("title"));
    expect(await webkit.evaluate(() => document.querySelector("main").textContent), id).not.toMatch(
      /NaN|undefined/,
    );
    const before = await pictures(webkit);
    // A blank canvas of this size compresses to a few kilobytes.
    expect(Math.min(...before.map((picture) => picture.length)), id).toBeGreaterThan(10_000);
    const slider = "input[type=range]:enabled:not(details *, [name=sweep])";
    if (!(await webkit.evaluate((slider) => document.querySelector(slider), slider))) continue;
    await webkit.type(slider, END_KEY);
    await ready(webkit);
    expect((await pictures(webkit)).join() === before.join(), id).toBe(false);
  }
  expect(titles.size).toBe(CHAPTERS.length);
});

test("the mouse drags a handle down to exactly 0 in WebKit", async ({ webkit }) => {
  await open(webkit, "evidence");
  await webkit.drag("[data-figure=landscape] [data-handle=start]", 0, 300);
  await expect.poll(() => webkit.get("url")).toMatch(/[?&]gamma2=0(&|$)/);
});

test("an accent is lowered onto its letter in WebKit", async ({ webkit }) => {
  await open(webkit, "dual-form");
  const accent = await webkit.find(".equation mover > mo");
  const lowered = (accent) => new DOMMatrix(getComputedStyle(accent).transform).f;
  expect(await webkit.evaluate(lowered, accent)).toBeGreaterThan(3);
});

test("a fit runs in a worker in WebKit", async ({ webkit }) => {
  const replies = () => webkit.evaluate(() => seen.workerReplies);
  const before = await replies();
  await open(webkit, "many-weights");
  expect(await replies()).toBeGreaterThan(before);
  expect(await readout(webkit, "kept")).toBeLessThanOrEqual(10);
});

test("a figure is exported as a PNG in WebKit", async ({ webkit }) => {
  await open(webkit, "dual-form");
  await webkit.click("#share");
  await webkit.click('[data-export="gaussians.png"]');
  await expect.poll(() => webkit.evaluate(() => seen.download), { timeout: 60_000 }).toMatch(/^blob:/);
  const { type, size, width } = await webkit.evaluate(async () => {
    const file = await (await fetch(seen.download)).blob();
    return { type: file.type, size: file.size, width: (await createImageBitmap(file)).width };
  });
  expect([type, width]).toEqual(["image/png", 2640]);
  expect(size).toBeGreaterThan(100_000);
});
