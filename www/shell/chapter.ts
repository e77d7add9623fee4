// The layout of one chapter.

import { element, setAttribute, setText } from "../dom.ts";
import type { Actions } from "../figure/actions.ts";
import type { Nodes } from "../figure/parts.ts";
import { readoutsPart } from "../figure/readouts.ts";
import { chapterProse, type Menu, type Page, type ScreenState } from "../generated/engine.js";
import { enliven } from "../lesson/live-prose.ts";
import { ROLES, sentence } from "../lesson/maths.ts";
import { prose } from "../lesson/prose.ts";
import { linksPart } from "./links.ts";
import { currentCourse, neighbour } from "./menu.ts";
import type { Scene } from "./scene.ts";

export function chapterScene(
  { verdict, panels, controls, more, sheet }: Nodes,
  first: Page,
  actions: Actions,
): Scene {
  const id = first.chapter || "home";
  const { opening, sections } = chapterProse(id);
  // Before a chapter's first heading, equations go under its figures and words under its question.
  const paragraphs = [...prose(opening).children];
  const isEquation = (paragraph: Element): boolean => paragraph.querySelector(".equation") !== null;
  const equations = element("div", { class: "equations" }, ...paragraphs.filter(isEquation));
  const lede = element("div", { class: "lede" }, ...paragraphs.filter((it) => !isEquation(it)));
  for (const role of ROLES) equations.querySelector(`.${role}`)?.setAttribute("tabindex", "0");
  const text = sections.flatMap((section) => [
    element("h2", {}, ...sentence(section.name)),
    prose(section.prose),
  ]);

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
    lede,
    stage,
    controls,
    sheet,
    equations,
    presets.node,
    more,
  );
  const article = element("article", {}, ...text, notation, next);
  const showNumbers = enliven([equations, article], { figure: () => actions, stage, hasHooks: false });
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
      showNumbers(page);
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
  const { title, opening } = chapterProse("notation");
  details.append(element("summary", {}, title), prose(opening));
  details.hidden = false;
}
