// Getting a lesson's file, or a class's, into the page.

import { element } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import { bytesToRead, lessonText, type Reply } from "../generated/engine.js";
import { showRefusal } from "../shell/notices.ts";

const TABLE = /\.(csv|tsv|xlsx?|ods)$/i;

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

export async function readLesson(engine: Engine, file: File): Promise<string | undefined> {
  const bytes = await bytesOf(file);
  const advice =
    "this is a table. Open it in the chapter “Your data”, where “Add to my lesson” puts it in a lesson";
  return accepted(
    TABLE.test(file.name) ? { refusal: advice } : engine.guarded(() => lessonText(bytes)),
    file.name,
  );
}

interface Picking {
  label: string;
  name: string;
  isMultiple?: boolean;
}

export function picker(
  { label, name, isMultiple = false }: Picking,
  take: (files: File[]) => void,
): HTMLElement {
  const input = element("input", { type: "file", name, multiple: isMultiple });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    // So that picking the same file again, once mended, is a change.
    input.value = "";
    if (files.length > 0) take(files);
  });
  return element("label", { class: "picker" }, label, input);
}

/** The whole page takes the drops. This says so. */
export function dropZone(picking: Picking & { hint: string }, take: (files: File[]) => void): HTMLElement {
  return element("div", { class: "drop-zone" }, picker(picking, take), element("span", {}, picking.hint));
}
