// The files of one figure's table: the one that it reads, and those that its jobs make.

import type { Engine } from "../engine/engine.ts";
import { startJob } from "../engine/standalone-job.ts";
import { type FileReport, fileHead } from "../generated/engine.js";

/** A larger table stays out of the page's engine, where copying it would hold up the page. A lesson could not carry it anyway. */
const LARGEST_COPIED = 2_000_000;
/** A cancel may go back to the table before, or to the one before a refused one. */
const HELD = 4;
/** An outcome's notes lie within so many bytes of its start. */
const HEAD_BYTES = 200_000;
const PIECE_BYTES = 4_000_000;

export type JobRequest = [name: string, input: Uint8Array, serial: number | undefined];

export interface MadeFile {
  file: Blob;
  report: FileReport;
}

export function refused(why: string): MadeFile {
  const refusal = { before: why, offer: undefined, after: "", is_routine: false };
  return { file: new Blob(), report: { refusal, summary: "", notes: [], sheets: [] } };
}

/** The bytes stay as the engine wrote them, with a byte-order mark only where it put one. */
export function typed(name: string, file: Blob): Blob {
  return name.endsWith(".csv") ? new Blob([file], { type: "text/csv" }) : file;
}

/** A copy that later changes on disk cannot reach. */
export async function snapshot(file: Blob): Promise<Uint8Array | Blob> {
  return file.size > LARGEST_COPIED
    ? new Response(file.stream()).blob()
    : new Uint8Array(await file.arrayBuffer());
}

/** The large tables, by their serials. */
export class HeldTables {
  private readonly tables = new Map<number, Blob>();

  hold(serial: number, table: Blob): void {
    this.tables.set(serial, table);
    for (const old of [...this.tables.keys()].slice(0, -HELD)) this.tables.delete(old);
  }

  /** It then counts as the latest. */
  get(serial: number | undefined): Blob | undefined {
    const table = serial === undefined ? undefined : this.tables.get(serial);
    if (table && serial !== undefined && this.tables.delete(serial)) this.tables.set(serial, table);
    return table;
  }
}

/** Runs a job whose outcome ends in a file. Nothing, if it was cancelled. */
export async function makeFile(
  engine: Engine,
  [name, input, serial]: JobRequest,
  source: Uint8Array | Blob,
): Promise<MadeFile | undefined> {
  // The worker is given the bytes to keep, and may ask twice.
  const file = (): Uint8Array | Blob => (source instanceof Blob ? source : source.slice());
  const outcome = await startJob(engine.queue, { name, input, serial }, { file }).outcome;
  const head = outcome && engine.guarded(() => fileHead(outcome.subarray(0, HEAD_BYTES)));
  if (!outcome || !head) return undefined;
  const [[report, length], pieces] = [head, [] as Blob[]];
  for (let start = outcome.length - length; start < outcome.length; start += PIECE_BYTES) {
    pieces.push(new Blob([outcome.slice(start, start + PIECE_BYTES)]));
    await new Promise((done) => setTimeout(done));
  }
  return { file: new Blob(pieces), report };
}
