// Getting a lesson's file into the page.

import type { Engine } from "../engine/engine.ts";
import { accepted, bytesOf } from "../engine/replies.ts";
import { lessonText } from "../generated/engine.js";

const TABLE = /\.(csv|tsv|xlsx?|ods)$/i;

export async function readLesson(engine: Engine, file: File): Promise<string | undefined> {
  const bytes = await bytesOf(file);
  const advice =
    "this is a table. Open it in the chapter “Your data”, where “Add to my lesson” puts it in a lesson";
  return accepted(
    TABLE.test(file.name) ? { refusal: advice } : engine.guarded(() => lessonText(bytes)),
    file.name,
  );
}
