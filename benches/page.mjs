// Drags sliders and handles of the built page with a real mouse, in software rendering.
// Usage: npm run bench [-- TEXT], to run only the drags whose name contains TEXT.

import { cpus } from "node:os";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { chromiumPath, QUIET } from "../scripts/lib/browser.mjs";
import { PAGE } from "../scripts/lib/build.mjs";

const STEPS = 300;
const WARM_UP = 40;

/** A chapter, what to grab in it, and how far to swing it in pixels. */
const DRAGS = [
  ["", "input[name=a]", [120, 0]],
  ["", "[data-figure=overlap] [data-handle=likelihood]", [50, 50]],
  ["dual-form", "input[name=gamma]", [70, 0]],
  ["two-weights", "input[name=a]", [70, 0]],
  ["evidence?a=0.01&b=0.01", "input[name=a]", [70, 0]],
  ["evidence", "[data-handle=start]", [80, 60]],
  ["limit", "input[name=a]", [70, 0]],
  ["limit", "[data-handle=prior]", [-70, 25]],
  ["modes", "input[name=a]", [70, 0]],
  ["noise", "input[name=d]", [70, 0]],
  ["many-weights", "input[name=a]", [70, 0]],
  ["normal-mean", "input[name=prior_sd]", [120, 0]],
  ["normal-mean", "[data-handle=sample]", [70, 0]],
  ["mixture", "[data-handle=start]", [-60, 60]],
  ["mixture", "input[name=separation]", [120, 0]],
  ["risk", "[data-figure=fit] [data-handle=pointed]", [40, -80]],
  ["risk?loss=ridge", "input[name=lambda]", [70, 0]],
  ["laplace", "input[name=beta]", [-70, 0]],
  ["laplace?loss=tube", "[data-handle=outlier]", [0, -80]],
  ["laplace?scene=curve", "[data-handle=lambda]", [70, 0]],
  ["machines", "[data-figure=svm] [data-handle=pointed]", [40, -80]],
];

/** @param {number[]} values @param {number} share */
function quantile(values, share) {
  const sorted = values.toSorted((x, y) => x - y);
  return Number(sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))]?.toFixed(1));
}

/**
 * Runs in the page. A step is a frame that redrew something. Its script time is that of the
 * events and finished jobs before it; its whole time runs on to the first task after the frame has been painted.
 */
function instrument() {
  const steps = { script: /** @type {number[]} */ ([]), whole: /** @type {number[]} */ ([]) };
  const jobs = /** @type {number[]} */ ([]);
  new PerformanceObserver((seen) => jobs.push(...seen.getEntries().map((job) => job.duration))).observe({
    type: "measure",
  });
  Object.assign(window, { steps: { ...steps, jobs } });
  const { drawImage } = CanvasRenderingContext2D.prototype;
  let [began, drew] = [0, false];
  // A redraw begins by copying the axes that held still.
  Reflect.set(
    CanvasRenderingContext2D.prototype,
    "drawImage",
    /** @this {CanvasRenderingContext2D} */ function (/** @type {unknown[]} */ ...box) {
      drew = true;
      Reflect.apply(drawImage, this, box);
    },
  );
  let script = 0;
  const start = () => ([began, drew] = [performance.now(), false]);
  const end = () => {
    if (!drew) return;
    if (script === 0) requestAnimationFrame(measureFrame);
    script += Math.max(performance.now() - began, Number.EPSILON);
  };
  const measureFrame = () => {
    const [spent, frameBegan] = [script, performance.now()];
    script = 0;
    steps.script.push(spent);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => steps.whole.push(spent + performance.now() - frameBegan);
    port2.postMessage(0);
  };
  for (const type of ["input", "pointermove"]) {
    addEventListener(type, start, { capture: true });
    addEventListener(type, end);
  }
  Object.defineProperty(Worker.prototype, "onmessage", {
    /** @this {Worker} @param {(event: MessageEvent) => void} listener */
    set(listener) {
      for (const step of [start, listener, end]) this.addEventListener("message", step);
    },
  });
}

const browser = await chromium.launch({
  executablePath: await chromiumPath(),
  args: [...QUIET, "--disable-gpu"],
});
console.log(
  `Chromium ${browser.version()} on ${cpus().length} cores of ${cpus()[0]?.model}, 1280×720, times in ms`,
);

/** @param {string} link */
async function open(link) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(instrument);
  await page.goto(`${pathToFileURL(PAGE)}#/${link}`);
  await page.waitForSelector("html[data-state=ready]");
  return page;
}

/** @type {Record<string, object>} */
const rows = {};
for (const [chapter, selector, [right, down]] of /** @type {[string, string, [number, number]][]} */ (
  DRAGS
)) {
  const name = `${chapter.split("?")[0] || "home"}: ${selector.match(/=([\w-]+)\]$/)?.[1]}`;
  if (!name.includes(process.argv[2] ?? "")) continue;
  const page = await open(chapter);
  const box = await page.locator(selector).boundingBox();
  if (!box) throw new Error(`Nothing to drag for ${name}`);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (let step = 1; step <= STEPS + WARM_UP; step++) {
    const swing = Math.asin(Math.sin(step / 16)) / (Math.PI / 2);
    await page.mouse.move(x + right * swing, y + down * swing);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await page.mouse.up();
  const jobs = await page.evaluate(() => Reflect.get(window, "steps").jobs);
  const steps = await page.evaluate(() => Reflect.get(window, "steps"));
  const [script, whole] = [steps.script.slice(WARM_UP), steps.whole.slice(WARM_UP)];
  rows[name] = {
    steps: script.length,
    "script median": quantile(script, 0.5),
    "script p99": quantile(script, 0.99),
    "whole median": quantile(whole, 0.5),
    "whole p99": quantile(whole, 0.99),
    ...(jobs.length > WARM_UP && {
      "job median": quantile(jobs.slice(WARM_UP), 0.5),
      "job p99": quantile(jobs.slice(WARM_UP), 0.99),
    }),
  };
  await page.close();
}
console.table(rows);

/** The worker's own time for a job, over several seeds. @type {[string, string][]} */
const FITS = [
  ["many-weights?full=1", "learning"],
  ["many-weights?full=0", "learning"],
  ["many-weights?method=mackay", "learning"],
  ["many-weights?method=em", "learning"],
];
/** @type {Record<string, object>} */
const fits = {};
for (const [link, job] of FITS.filter(([link]) => link.includes(process.argv[2] ?? ""))) {
  const page = await open(`${link}&seed=99`);
  const times = [];
  for (let seed = 1; seed <= 15; seed++) {
    await page.evaluate((hash) => location.assign(hash), `#/${link}&seed=${seed}`);
    await page.evaluate(() => new Promise((done) => setTimeout(done, 50)));
    await page.waitForSelector("html[data-state=ready]");
    times.push(
      await page.evaluate((name) => performance.getEntriesByName(name)[0]?.duration ?? Number.NaN, job),
    );
  }
  fits[link] = { median: quantile(times, 0.5), slowest: quantile(times, 1) };
  await page.close();
}
console.table(fits);

const idle = await open("");
const session = await idle.context().newCDPSession(idle);
await session.send("Performance.enable");
const busySeconds = async () =>
  (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ??
  0;
await new Promise((done) => setTimeout(done, 1000));
const before = await busySeconds();
await new Promise((done) => setTimeout(done, 3000));
console.log(
  `Idle for 3 s, the main thread worked for ${(1000 * ((await busySeconds()) - before)).toFixed(1)} ms`,
);
await browser.close();
