// The worker is sent the compiled module first, so that the page holds the engine only once.

import { initSync } from "../generated/engine.js";
import { type Enough, jobRunner, type Order } from "./runner.ts";

let run: ((order: Order | Enough) => void) | undefined;

addEventListener("message", ({ data }: MessageEvent<{ module: WebAssembly.Module } | Order | Enough>) => {
  if (!("module" in data)) return run?.(data);
  initSync({ module: data.module });
  run = jobRunner((report) =>
    postMessage(report, { transfer: report.kind === "done" ? [report.outcome.buffer] : [] }),
  );
});
