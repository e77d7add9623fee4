// Runs one job at a time in short slices, so that a newer job can take over between them.

import { JobRunner } from "../generated/engine.js";

export interface Job {
  id: number;
  name: string;
  input: Uint8Array;
  /** Of the file that it reads, if any. */
  serial: number | undefined;
}

/** What a runner is told. It keeps the latest file for the jobs that follow. */
export interface Order {
  job: Job | undefined;
  file?: Uint8Array | Blob;
}

/** Has the job with this id, if it is a fit and still running, end with the model as it stands. */
export interface Enough {
  keep: number;
}

export interface Progress {
  share: number;
  /** What a fit holds so far, once it can be kept. */
  soFar?: string | undefined;
}

export type Report =
  | ({ kind: "progress"; id: number } & Progress)
  | { kind: "done"; job: Job; outcome: Uint8Array; milliseconds: number }
  | { kind: "failed"; cause: string }
  /** It has taken up a cancel. */
  | { kind: "idle" };

const SLICE_MS = 8;
/** A job this young may finish before its successor starts, or a steady drag would never see a result. */
const GRACE_MS = 60;

/** Returns a function that starts a job in place of any other, or with no job only cancels. */
export function jobRunner(report: (report: Report) => void): (order: Order | Enough) => void {
  let current: { job: Job; hasStarted: boolean; milliseconds: number } | undefined;
  const runner = new JobRunner();
  // A resolved promise would not do as a pause: it lets no message through.
  const { port1, port2 } = new MessageChannel();
  let scheduled = false;
  let next: Job | undefined;
  /** A large file, which jobs wait for. */
  let arriving: Blob | undefined;
  const schedule = (): void => {
    if (!scheduled) port2.postMessage(0);
    scheduled = true;
  };
  const stop = (): void => {
    runner.stop();
    current = undefined;
  };

  port1.onmessage = (): void => {
    scheduled = false;
    if (arriving) return;
    if (next && (!current || current.milliseconds > GRACE_MS)) {
      stop();
      [current, next] = [{ job: next, hasStarted: false, milliseconds: 0 }, undefined];
    }
    if (!current) return;
    const { job } = current;
    try {
      const began = performance.now();
      if (!current.hasStarted) runner.start(job.name, job.input);
      current.hasStarted = true;
      let outcome: Uint8Array | undefined;
      do outcome = runner.step();
      while (!outcome && performance.now() - began < SLICE_MS);
      current.milliseconds += performance.now() - began;
      if (outcome) {
        const { milliseconds } = current;
        stop();
        report({ kind: "done", job, outcome, milliseconds });
      } else {
        report({ kind: "progress", id: job.id, share: runner.progress, soFar: runner.soFar() });
      }
      schedule();
    } catch (cause) {
      current = undefined;
      report({ kind: "failed", cause: String(cause) });
    }
  };
  const take = async (file: Uint8Array | Blob): Promise<void> => {
    arriving = file instanceof Blob ? file : undefined;
    // One that can no longer be read is then refused as empty.
    const bytes =
      file instanceof Blob ? new Uint8Array(await file.arrayBuffer().catch(() => new ArrayBuffer(0))) : file;
    if (file instanceof Blob && arriving !== file) return;
    arriving = undefined;
    runner.setFile(bytes);
    schedule();
  };
  return (order) => {
    if ("keep" in order) return order.keep === current?.job.id ? runner.keep() : undefined;
    const { job, file } = order;
    if (file || job?.name !== current?.job.name) stop();
    if (file) void take(file);
    if (!job) report({ kind: "idle" });
    next = job;
    schedule();
  };
}
