// From opening the file to the first figure, and what the page does when left alone.

import { isWanted, open, quantile } from "./browser.mjs";

const RUNS = 9;

/** Runs in the page. The time is that of the first task after the frame that shows the figures. */
function watchFirstFigure() {
  const drawn = new Promise((done) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector("html[data-state=ready] canvas")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    }).observe(document, { attributeFilter: ["data-state"], subtree: true });
  });
  Object.assign(window, { drawn });
}

for (const slowdown of isWanted("start") ? [1, 4] : []) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await open("", watchFirstFigure, slowdown);
    times.push(await page.evaluate(() => Reflect.get(window, "drawn")));
    await page.close();
  }
  console.log(
    `First figure at ${slowdown}× slowdown: median ${quantile(times, 0.5)}, slowest ${quantile(times, 1)}`,
  );
}

if (isWanted("idle")) {
  const page = await open("");
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const busySeconds = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")
      ?.value ?? 0;
  await page.waitForTimeout(1000);
  const before = await busySeconds();
  await page.waitForTimeout(3000);
  console.log(
    `Idle for 3 s, the main thread worked for ${(1000 * ((await busySeconds()) - before)).toFixed(1)}`,
  );
}
