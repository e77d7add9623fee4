// What every chapter's page has around its figure: the heading, the tools, and the way on.

import { currentCourse, neighbour } from "../contents/menu-links.ts";
import { chapterProse, type Menu, type ScreenState, type Section } from "../generated/engine.js";
import { sentence } from "../lesson/maths.ts";
import { prose } from "../lesson/prose.ts";
import { byId, element, setAttribute, setText } from "../ui/dom.ts";
import { afterFirstFrame } from "../ui/frames.ts";

export interface ChapterFrame
  extends Record<"eyebrow" | "heading" | "toolbar" | "notation" | "next", HTMLElement> {
  place(menu: Menu): void;
  dispose(): void;
}

/** The toolbar has `buttons`, and then borrows the masthead's tools. */
export function chapterFrame({ page, mode }: ScreenState, ...buttons: HTMLElement[]): ChapterFrame {
  const eyebrow = element("p", { class: "eyebrow" });
  const notation = element("details", { class: "notation", hidden: true });
  const next = element("a", { class: "next" });
  const toolbar = element("div", { class: "toolbar" }, ...buttons);
  // A frame's masthead is its only bar.
  const tools = byId("tools");
  const toolsHome = tools.nextElementSibling;
  if (!mode.embed) queueMicrotask(() => toolbar.isConnected && toolbar.append(tools));
  return {
    eyebrow,
    heading: element("h1", { tabindex: -1 }, page.question),
    toolbar,
    notation,
    next,
    place(menu: Menu): void {
      const link = neighbour(menu, 1);
      const course = currentCourse(menu);
      const step = course?.chapters.findIndex(([link]) => link.current) ?? 0;
      setText(eyebrow, course ? `${course.title} · ${step + 1} of ${course.chapters.length}` : "");
      if (course?.has_notation && notation.hidden) fillNotation(notation);
      setAttribute(next, "href", link?.href ?? false);
      setAttribute(next, "hidden", !link);
      setText(next, link ? `Next: ${link.label} →` : "");
    },
    dispose(): void {
      if (toolbar.contains(tools)) toolsHome?.before(tools);
    },
  };
}

/** A section without a figure of its own belongs to the part before it. */
export function partsOf(sections: Section[]): HTMLElement[] {
  const parts: HTMLElement[] = [];
  for (const { name, prose: tokens, starts_figure } of sections) {
    if (starts_figure || parts.length === 0) parts.push(element("section", { "data-trail": true }));
    parts.at(-1)?.append(element("h2", {}, ...sentence(name)), prose(tokens));
  }
  return parts;
}

function fillNotation(details: HTMLElement): void {
  details.hidden = false;
  afterFirstFrame(() => {
    const { title, opening } = chapterProse("notation");
    details.append(element("summary", {}, title), prose(opening));
  });
}
