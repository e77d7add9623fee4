// A copy of this page that opens on a lesson.

import type { Engine } from "../engine/engine.ts";
import type { Link } from "../generated/engine.js";
import { element } from "../ui/dom.ts";
import { titleOf } from "./drafts.ts";

/** Permanent: saved pages hold it. */
const CARRIED = "carried-lesson";

let pristine: Record<"head" | "body", Element[]> = { head: [], body: [] };

/** A page on `file://` cannot read its own file, so this notes its parts before any has changed. */
export function notePristinePage(): void {
  const partsOf = (parent: Element): Element[] =>
    [...parent.children]
      .filter((node) => node.id !== CARRIED)
      .map((node) => (node.matches("script, style") ? node : (node.cloneNode(true) as Element)));
  pristine = { head: partsOf(document.head), body: partsOf(document.body) };
}

export function standalonePage(text: string): Blob {
  // With no angle bracket in it, nothing in a lesson can end its script.
  const carried = element(
    "script",
    { id: CARRIED, type: "application/json" },
    JSON.stringify(text).replaceAll("<", "\\u003c"),
  );
  const [head, body] = [pristine.head, [...pristine.body, carried]].map((nodes) =>
    nodes.map((node) => node.outerHTML).join("\n"),
  );
  const html = `<!doctype html>\n<html lang="en" data-state="blocked"><head>${head}</head><body>${body}</body></html>\n`;
  return new Blob([html], { type: "text/html" });
}

/** The link to the lesson that this copy of the page was saved with. */
export function carriedLesson(engine: Engine): Link | undefined {
  const json = document.getElementById(CARRIED)?.textContent;
  if (!json) return undefined;
  const text: string = JSON.parse(json);
  const reply = engine.guarded(() => engine.shared.keep(text));
  return reply && "value" in reply
    ? { label: titleOf(text), href: reply.value.kept, current: false }
    : undefined;
}
