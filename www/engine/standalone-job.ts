// A job that belongs to no figure on the screen.

import type { Client, JobQueue, Request } from "./queue.ts";

export interface StandaloneJob {
  /** Nothing, if it was cancelled. */
  outcome: Promise<Uint8Array | undefined>;
  cancel(): void;
}

interface Options {
  /** Whether the figures go first, and the page counts as ready meanwhile. */
  canWait?: boolean;
  file?: Client["file"];
}

export function startJob(
  queue: JobQueue,
  request: Request,
  { canWait = false, file = () => new Uint8Array() }: Options = {},
): StandaloneJob {
  let settle: (outcome: Uint8Array | undefined) => void;
  const outcome = new Promise<Uint8Array | undefined>((resolve) => {
    settle = resolve;
  });
  const end = (result?: Uint8Array): void => {
    queue.ask(client, undefined);
    settle(result);
  };
  const client: Client = { file, finish: (_, result) => end(result), cancel: () => end() };
  queue.ask(client, request, canWait);
  return { outcome, cancel: client.cancel };
}
