// #/lesson with no lesson in its link, and files that are dropped on any page.

import { readLesson } from "../author/lesson-file.ts";
import { accepted } from "../engine/replies.ts";
import type { Context } from "../figure/context.ts";
import { element } from "../ui/dom.ts";
import { dropZone } from "../ui/pickers.ts";
import type { Scene } from "./scene.ts";

/** The scene on show may take dropped files itself. */
export type DropContext = Context & { readonly scene: Scene | undefined };

async function openFile(context: Context, file: File): Promise<void> {
  const { engine } = context;
  engine.hold(file, true);
  const text = await readLesson(engine, file);
  const links =
    text === undefined
      ? undefined
      : accepted(
          engine.guarded(() => engine.shared.keep(text)),
          file.name,
        );
  if (links) context.go(links.packed ?? links.kept);
  engine.hold(file, false);
}

/** Hand-ins go to be marked, and anything else is taken for a lesson. */
function takeFiles(context: DropContext, files: File[]): void {
  const [first] = files;
  if (files.length > 1 || first?.name.toLowerCase().endsWith(".json")) {
    context.go("#/mark");
    context.scene?.takeFiles?.(files);
  } else if (first) void openFile(context, first);
}

export function watchDrops(context: DropContext): void {
  // A page that takes a table has taken the event already.
  const isOurs = (event: DragEvent): boolean =>
    !event.defaultPrevented && event.dataTransfer?.types.includes("Files") === true;
  addEventListener("dragover", (event) => isOurs(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!context.scene?.takeFiles?.(files)) takeFiles(context, files);
  });
}

export function openingScene(context: DropContext): Scene {
  const heading = element("h1", { tabindex: -1 }, "Open a lesson");
  const lede = element(
    "p",
    { class: "lede" },
    "A lesson is one Markdown file of prose, live figures and questions. It opens here, in your browser, and is sent nowhere.",
  );
  const zone = dropZone(
    { label: "Choose a file", hint: "or drop it anywhere here.", name: "lesson", isMultiple: true },
    (files) => takeFiles(context, files),
  );
  const others = element(
    "p",
    {},
    "Teaching? ",
    element("a", { href: "#/edit" }, "Write a lesson"),
    " of your own, or ",
    element("a", { href: "#/mark" }, "mark hand-ins"),
    ".",
  );
  return {
    node: element("div", { class: "teacher-page" }, heading, lede, zone, others),
    heading,
    title: "Open a lesson",
  };
}
