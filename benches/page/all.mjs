// Usage: npm run bench [-- PATTERN], for the rows that match, such as "drag home", "fit" or "start".

import { cpus } from "node:os";
import { browser } from "./browser.mjs";

console.log(
  `Chromium ${browser.version()} on ${cpus().length} cores of ${cpus()[0]?.model}, 1280×720, times in ms`,
);
await import("./start.mjs");
await import("./idle.mjs");
await import("./scroll.mjs");
await import("./drags.mjs");
await import("./fits.mjs");
await import("./lessons.mjs");
await browser.close();
