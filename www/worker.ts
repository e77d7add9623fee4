// The worker is sent the compiled module first, so that the page holds the engine only once.

import { initSync } from "./generated/engine.js";
import { jobRunner, type Order } from "./runner.ts";

const run = jobRunner((report) => postMessage(report));

addEventListener("message", ({ data }: MessageEvent<{ module: WebAssembly.Module } | Order>) => {
  if ("module" in data) initSync({ module: data.module });
  else run(data);
});
