// Each kind of fit: the worker's time, and the longest task on the main thread meanwhile.

import { isWanted, open, quantile, ready } from "./browser.mjs";

const SEEDS = Array.from({ length: 15 }, (_, index) => `${index + 1}`);
/** A state to open, and a key whose values each start a new fit. */
const FITS = [
  ["many-weights?full=1", "seed", SEEDS],
  ["many-weights?full=0", "seed", SEEDS],
  ["many-weights?method=mackay", "seed", SEEDS],
  ["many-weights?method=em", "seed", SEEDS],
  ["limit?a=0.01", "scene", ["orthogonal", "correlated", "two_maxima"]],
  ["noise?a=0.01", "scene", ["orthogonal", "correlated", "two_maxima"]],
  ["mixture?n=1000&compare=growth", "seed", SEEDS.slice(0, 5)],
  ["risk?loss=tube", "seed", SEEDS.slice(1, 6)],
  ["laplace?scene=curve&rvm=1", "seed", SEEDS.slice(1, 6)],
  ["machines?data=ripley", "width", ["0.3", "0.4", "0.6"]],
  ["machines?model=variational", "width", ["2", "2.5", "4"]],
  ["your-data?holdout=20", "seed", ["2", "3", "4"]],
  ["benchmarks?settings=fixed", "repetitions", ["10"]],
];

/** Runs in the page. A 4 ms timer waits for any other task, so its longest gap bounds theirs. */
function watchTasks() {
  const seen = { longest: 0, jobs: 0 };
  Object.assign(window, { seen });
  new PerformanceObserver((list) => {
    for (const job of list.getEntries()) seen.jobs += job.duration;
  }).observe({ type: "measure" });
  let last = performance.now();
  setInterval(() => {
    seen.longest = Math.max(seen.longest, performance.now() - last);
    last = performance.now();
  }, 4);
}

/** @type {Record<string, object>} */
const rows = {};
for (const [link, key, values] of /** @type {[string, string, string[]][]} */ (FITS)) {
  if (!isWanted(`fit ${link}`)) continue;
  const page = await open(link);
  await page.evaluate(watchTasks);
  const times = [];
  for (const value of values) {
    await page.evaluate((hash) => {
      Reflect.get(window, "seen").jobs = 0;
      location.assign(hash);
    }, `#/${link}&${key}=${value}`);
    await page.waitForTimeout(50);
    await ready(page);
    await page.waitForTimeout(50);
    times.push(await page.evaluate(() => Reflect.get(window, "seen").jobs));
  }
  const longest = await page.evaluate(() => Reflect.get(window, "seen").longest);
  rows[link] = {
    "job median": quantile(times, 0.5),
    slowest: quantile(times, 1),
    "longest task": quantile([longest], 1),
  };
  await page.close();
}
if (Object.keys(rows).length > 0) console.table(rows);
