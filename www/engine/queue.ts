// One job runs at a time, for the figure that asked last.

import type { Job, Progress, Report } from "./runner.ts";
import { WorkerLine } from "./worker-line.ts";

export type Request = Pick<Job, "name" | "input" | "serial">;

export interface Client {
  /** The file that its request reads. */
  file(serial: number | undefined): Uint8Array | Blob;
  finish(job: Job, outcome: Uint8Array): void;
  cancel(): void;
}

interface Observer {
  guarded(work: () => void): void;
  showProgress(progress: Progress): void;
  changed(): void;
}

function isSame(one: Request | undefined, other: Request | undefined): boolean {
  if (!one || !other) return one === other;
  return (
    one.name === other.name &&
    one.input.length === other.input.length &&
    one.input.every((byte, index) => byte === other.input[index])
  );
}

export class JobQueue {
  /** The most urgent last. */
  private readonly requests = new Map<Client, Request>();
  /** Those whose figures are out of sight. */
  private readonly patient = new WeakSet<Client>();
  private running: { job: Job; client: Client } | undefined;
  /** The first of the jobs that its client has asked for in a row. Any of them may stand in for the last. */
  private firstOfRun = 0;
  private lastId = 0;
  private readonly line: WorkerLine;

  constructor(
    module: WebAssembly.Module,
    private readonly observer: Observer,
  ) {
    this.line = new WorkerLine(module, (report) => observer.guarded(() => this.receive(report)));
  }

  /** Takes the place of the client's earlier request. A new one goes first, unless it `canWait`. */
  ask(client: Client, request: Request | undefined, canWait = false): void {
    const hasComeIntoSight = this.patient.delete(client) && !canWait;
    if (canWait) this.patient.add(client);
    if (hasComeIntoSight || !isSame(request, this.requests.get(client))) {
      this.requests.delete(client);
      const others = canWait ? [...this.requests] : [];
      if (request) this.requests.set(client, request);
      for (const [other, its] of others) {
        this.requests.delete(other);
        this.requests.set(other, its);
      }
      this.runNext();
    }
    this.observer.changed();
  }

  /** Those that the reader is waiting for. */
  waiting(): Client[] {
    return [...this.requests.keys()].filter((client) => !this.patient.has(client));
  }

  stopAndKeep(): void {
    this.line.stopAndKeep();
  }

  private runNext(): void {
    const [client, request] = [...this.requests].at(-1) ?? [];
    if (client === this.running?.client && isSame(request, this.running?.job)) return;
    if (client !== this.running?.client) this.firstOfRun = this.lastId + 1;
    this.running = client && request && { client, job: { ...request, id: ++this.lastId } };
    this.observer.showProgress({ share: 0 });
    this.line.run(this.running?.job, () => client?.file(request?.serial) ?? new Uint8Array());
  }

  private receive(report: Report): void {
    if (report.kind === "failed") throw new Error(report.cause);
    if (report.kind === "idle") return;
    if (report.kind === "progress") {
      if (report.id === this.running?.job.id) this.observer.showProgress(report);
      return;
    }
    this.observer.showProgress({ share: 0 });
    const served = [...this.requests.keys()].filter((client) =>
      isSame(report.job, this.requests.get(client)),
    );
    const overtaken = report.job.id >= this.firstOfRun ? this.running?.client : undefined;
    for (const client of new Set(overtaken ? [overtaken, ...served] : served)) {
      client.finish(report.job, report.outcome);
    }
  }
}
