// The layout of one chapter.

import { element, setAttribute, setText } from "../dom.ts";
import type { Actions } from "../figure/actions.ts";
import type { Nodes } from "../figure/parts.ts";
import { readoutsPart } from "../figure/readouts.ts";
import { chapterProse, type Menu, type Page, type ScreenState } from "../generated/engine.js";
import { enliven } from "../lesson/live-prose.ts";
import { ROLES, sentence } from "../lesson/maths.ts";
import { prose } from "../lesson/prose.ts";
import { afterFirstFrame } from "./frames.ts";
import { homeLede } from "./home.ts";
import { linksPart } from "./links.ts";
import { currentCourse, neighbour } from "./menu.ts";
import type { Scene } from "./scene.ts";

export function chapterScene(
  { verdict, panels, controls, more, sheet }: Nodes,
  first: Page,
  actions: Actions,
  addToLesson: HTMLElement,
): Scene {
  const id = first.chapter || "home";
  const equations = element("div", { class: "equations" });
  const eyebrow = element("p", { class: "eyebrow narrow" });
  const heading = element("h1", { tabindex: -1 }, first.question);
  const presets = linksPart(element("nav", { class: "presets", "aria-label": "Things to try" }));
  const readouts = readoutsPart();
  const notation = element("details", { class: "notation", hidden: true });
  const next = element("a", { class: "next" });

  const stage = element("div", { class: "stage" }, verdict, panels);
  const bench = element(
    "section",
    { class: "bench" },
    eyebrow,
    heading,
    id === "home" ? homeLede() : "",
    stage,
    controls,
    sheet,
    equations,
    presets.node,
    more,
    addToLesson,
  );
  const article = element("article", {}, notation, next);
  let latest = first;
  let showNumbers: ((page: Page) => void) | undefined;
  afterFirstFrame(() => {
    // What stands before the first heading of a chapter's prose goes under its figures.
    const { opening, sections } = chapterProse(id);
    equations.append(prose(opening));
    for (const role of ROLES) equations.querySelector(`.${role}`)?.setAttribute("tabindex", "0");
    article.prepend(
      ...sections.map((it) =>
        element("section", { "data-trail": true }, element("h2", {}, ...sentence(it.name)), prose(it.prose)),
      ),
    );
    showNumbers = enliven([equations, article], { figure: () => actions, stage, hasHooks: false });
    showNumbers(latest);
  });
  // A bench that is taller than the window scrolls to its end before it stays.
  const observer = new ResizeObserver(() => bench.style.setProperty("--height", `${bench.offsetHeight}px`));
  observer.observe(bench);

  return {
    node: element(
      "div",
      { "data-chapter": id },
      bench,
      element("section", { class: "reading" }, article, readouts.node),
    ),
    heading,
    title: first.question,
    update({ page }: ScreenState): void {
      readouts.update(page);
      latest = page;
      showNumbers?.(page);
      presets.update(page.presets);
    },
    dispose: () => observer.disconnect(),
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
  };
}

function fillNotation(details: HTMLElement): void {
  details.hidden = false;
  afterFirstFrame(() => {
    const { title, opening } = chapterProse("notation");
    details.append(element("summary", {}, title), prose(opening));
  });
}
