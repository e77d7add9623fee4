// The page's side of the worker. The newest job wins.

import { type Enough, type Job, jobRunner, type Order, type Report } from "./runner.ts";
import EngineWorker from "./worker.ts?worker&inline";

/** A worker that is this slow to take up a newer job is stuck in a long step, and is replaced. */
const PATIENCE_MS = 1000;
/** The same, once nobody wants the file that it is working on, and so nothing is lost with it. */
const SHORT_PATIENCE_MS = 150;
/** WebAssembly's memory never shrinks, so a worker that has made an outcome this large is let go. */
const LARGE_OUTCOME = 10_000_000;
/** Freeing so much memory stalls any thread that allocates, so it waits until the page has copied the outcome. */
const COPYING_MS = 2000;

let spare: Worker | undefined;

/** A worker needs the page's thread in order to start, which is idle only while the engine is compiled. */
export function startWorkerEarly(): void {
  try {
    spare = new EngineWorker();
    spare.onerror = () => {
      spare = undefined;
    };
  } catch {
    // The first job will find out that workers are forbidden.
  }
}

export class WorkerLine {
  private worker: Worker | undefined;
  private runHere: ((order: Order | Enough) => void) | undefined;
  private wanted: Job | undefined;
  private wantedFile: () => Uint8Array | Blob = () => new Uint8Array();
  private watchdog = 0;
  /** The file that the runner holds already. */
  private sentSerial: number | undefined;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly listener: (report: Report) => void,
  ) {}

  /** Makes this the job that runs. */
  run(job: Job | undefined, file: () => Uint8Array | Blob): void {
    const left = this.wanted;
    [this.wanted, this.wantedFile] = [job, file];
    this.send();
    if (!left || !this.worker) return;
    const leavesFile = left.serial !== undefined && left.serial > 0 && left.serial !== job?.serial;
    if (leavesFile) this.calmWatchdog();
    this.watchdog ||= window.setTimeout(() => this.restart(), leavesFile ? SHORT_PATIENCE_MS : PATIENCE_MS);
  }

  stopAndKeep(): void {
    if (!this.wanted) return;
    const order = { keep: this.wanted.id };
    if (this.runHere) this.runHere(order);
    else this.worker?.postMessage(order);
  }

  private send(): void {
    const job = this.wanted;
    const isNew = job?.serial !== undefined && job.serial !== this.sentSerial;
    const file = isNew ? this.wantedFile() : undefined;
    this.sentSerial = job?.serial ?? this.sentSerial;
    if (this.runHere) {
      this.runHere({ job, file });
      return;
    }
    try {
      if (!this.worker) {
        [this.worker, spare] = [spare ?? new EngineWorker(), undefined];
        this.worker.onmessage = ({ data }: MessageEvent<Report>) => this.receive(data);
        this.worker.onerror = () => this.giveUpOnWorkers();
        this.worker.onmessageerror = () => this.giveUpOnWorkers();
        this.worker.postMessage({ module: this.module });
      }
      this.worker.postMessage({ job, file }, file instanceof Uint8Array ? [file.buffer] : []);
    } catch {
      this.giveUpOnWorkers();
    }
  }

  private receive(report: Report): void {
    this.calmWatchdog();
    if (report.kind === "done") {
      // For the browser's profiler, and for the benchmark.
      performance.clearMeasures(report.job.name);
      performance.measure(report.job.name, { start: 0, duration: report.milliseconds });
      if (report.job.id === this.wanted?.id) this.wanted = undefined;
    }
    const isSpent = report.kind === "done" && report.outcome.length > LARGE_OUTCOME && !this.wanted;
    if (isSpent) this.retire();
    this.listener(report);
  }

  private retire(): void {
    const spent = this.worker;
    if (!spent) return;
    setTimeout(() => spent.terminate(), COPYING_MS);
    [this.worker, this.sentSerial] = [undefined, undefined];
  }

  private restart(): void {
    this.calmWatchdog();
    this.worker?.terminate();
    [this.worker, this.sentSerial] = [undefined, undefined];
    if (this.wanted) this.send();
  }

  /** Some embedding pages forbid workers. The same slices then run between frames. */
  private giveUpOnWorkers(): void {
    this.runHere = jobRunner((report) => this.receive(report));
    this.restart();
  }

  private calmWatchdog(): void {
    clearTimeout(this.watchdog);
    this.watchdog = 0;
  }
}
