// The monkey at length, with memory sampled on the way. Arguments: [ACTIONS [SEED]].
// It runs outside the test runner, which slows down as it keeps a record of every step.

import assert from "node:assert/strict";
import { chromium } from "@playwright/test";
import { chromiumPath, QUIET } from "../../scripts/lib/browser.mjs";
import { Lab } from "./lab.js";
import { watchMemory } from "./memory.js";
import { monkey } from "./monkey.js";

const BETWEEN_SAMPLES = 500;
/** Until then, chapters are still being met for the first time. */
const WARM_UP = 2000;
/** What the page keeps of its latest results moves a sample by this much. */
const ALLOWED_GROWTH = 1.25;

function assertFlat(samples) {
  const half = Math.floor(samples.length / 2);
  for (const kind of Object.keys(samples[0])) {
    const peak = (from, to) => Math.max(...samples.slice(from, to).map((sample) => sample[kind]));
    const [early, late] = [peak(0, half), peak(half)];
    assert.ok(late <= ALLOWED_GROWTH * early, `${kind} grew from ${early} to ${late}`);
  }
}

const [count = 10_000, seed = 1] = process.argv.slice(2).map(Number);
assert.ok(count >= 1 && Number.isInteger(seed), "Usage: npm run monkey [-- ACTIONS [SEED]]");
const browser = await chromium.launch({ executablePath: await chromiumPath(), args: QUIET });
try {
  const lab = new Lab(await browser.newPage({ viewport: { width: 1280, height: 720 } }));
  const memoryAtHome = await watchMemory(lab);
  const samples = [];
  for await (const done of monkey(lab, count, seed)) {
    if (done % BETWEEN_SAMPLES > 0) continue;
    const sample = await memoryAtHome();
    const figures = Object.entries(sample).map(([kind, amount]) => `${kind} ${amount}`);
    console.log(`${done} actions in ${Math.round(performance.now() / 1000)} s: ${figures.join(", ")}`);
    if (done >= WARM_UP) samples.push(sample);
  }
  const isLongEnough = samples.length >= 4;
  if (isLongEnough) assertFlat(samples);
  console.log(`No fault. ${isLongEnough ? "Memory stayed flat." : "The run was too short to judge memory."}`);
} finally {
  await browser.close();
}
