// Handing the engine a reader's file, and telling the reader if it is refused.

import { bytesToRead, type Reply } from "../generated/engine.js";
import { showRefusal } from "../ui/notices.ts";

/** The value, or nothing once the reader has been told why not. */
export function accepted<Value>(reply: Reply<Value> | undefined, subject: string): Value | undefined {
  if (reply && "refusal" in reply) showRefusal(`${subject}: ${reply.refusal}`);
  return reply && "value" in reply ? reply.value : undefined;
}

/** Of a file that is too large, enough to refuse it. A folder has none. */
export async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(
    await file
      .slice(0, bytesToRead())
      .arrayBuffer()
      .catch(() => new ArrayBuffer(0)),
  );
}
