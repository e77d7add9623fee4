// Scrolls through the whole story, opening each figure on the way.

import { isWanted, open, quantile } from "./browser.mjs";

const PIXELS_PER_FRAME = 40;

/** Runs in the page. A 4 ms timer waits for every task, so its longest wait bounds them all. @param {number} pace */
async function scrollToTheEnd(pace) {
  const waits = /** @type {number[]} */ ([]);
  let before = performance.now();
  const timer = setInterval(() => {
    waits.push(performance.now() - before);
    before = performance.now();
  }, 4);
  while (scrollY + innerHeight < document.documentElement.scrollHeight - 1) {
    scrollBy({ top: pace, behavior: "instant" });
    await new Promise(requestAnimationFrame);
  }
  clearInterval(timer);
  return waits;
}

if (isWanted("scroll story")) {
  const page = await open("story");
  const waits = await page.evaluate(scrollToTheEnd, PIXELS_PER_FRAME);
  console.log(`Scrolling the story: longest wait ${quantile(waits, 1)}, p99 ${quantile(waits, 0.99)}`);
  await page.close();
}
