// Films the overview's sweep for the README. Usage: node scripts/animate.mjs (needs ImageMagick)

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromiumPath, QUIET } from "./lib/browser.mjs";
import { build, PAGE } from "./lib/build.mjs";
import { fail, run, which } from "./lib/shell.mjs";

const FRAMES = 48;
/** In hundredths of a second: the first frame, each between, and the last. */
const DELAYS = [100, 12, 300];

const magick = which("magick") ?? which("convert") ?? fail("Install ImageMagick first.");
build();
const { chromium } = await import("@playwright/test");
const browser = await chromium.launch({ executablePath: await chromiumPath(), args: QUIET });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
await page.goto(pathToFileURL(PAGE).href);
const sweep = page.locator("input[name=sweep]");
const last = Number(await sweep.getAttribute("max"));

const folder = mkdtempSync(join(tmpdir(), "sparsity-lab-"));
const frames = [];
for (let frame = 0; frame <= FRAMES; frame++) {
  const path = join(folder, `${frame}.png`);
  // The home page keeps this slider out of sight, behind its play button.
  await sweep.evaluate(
    (node, position) => {
      Object.assign(node, { value: position }).dispatchEvent(new Event("input"));
    },
    Math.round((last * frame) / FRAMES),
  );
  await page.screenshot({ path, clip: { x: 0, y: 48, width: 1280, height: 642 } });
  frames.push("-delay", `${DELAYS[frame === 0 ? 0 : frame < FRAMES ? 1 : 2]}`, path);
}
await browser.close();
run(magick, [
  ...frames,
  "-loop",
  "0",
  "+dither",
  "-colors",
  "96",
  "-fuzz",
  "2%",
  "-layers",
  "Optimize",
  "docs/overview.gif",
]);
rmSync(folder, { recursive: true });
