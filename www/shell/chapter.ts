// The layout of one chapter.

import { element, setAttribute, setText, template } from "../dom.ts";
import type { Actions } from "../figure/actions.ts";
import type { Nodes } from "../figure/parts.ts";
import { readoutsPart } from "../figure/readouts.ts";
import type { Menu, Page, ScreenState } from "../generated/engine.js";
import { linksPart } from "./links.ts";
import { currentCourse, neighbour } from "./menu.ts";
import type { Scene } from "./scene.ts";

export function chapterScene(
  { verdict, panels, controls, more, sheet }: Nodes,
  first: Page,
  actions: Actions,
): Scene {
  const id = first.chapter || "home";
  const prose = template(`prose-${id}`);
  const equations = prose.querySelector(".equations") ?? element("div");
  const lede = prose.querySelector(".lede") ?? "";
  highlightTerms(equations, actions);

  const eyebrow = element("p", { class: "eyebrow narrow" });
  const heading = element("h1", { tabindex: -1 }, first.question);
  const presets = linksPart(element("nav", { class: "presets", "aria-label": "Things to try" }));
  const readouts = readoutsPart([equations, prose]);
  const notation = element("div", {}, template("prose-notation"));
  const next = element("a", { class: "next" });

  const stage = element("div", { class: "stage" }, verdict, panels);
  const node = element(
    "div",
    { "data-chapter": id },
    element(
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
    ),
    element("section", { class: "reading" }, element("article", {}, prose, notation, next), readouts.node),
  );

  return {
    node,
    heading,
    title: first.question,
    update({ page }: ScreenState): void {
      readouts.update(page);
      presets.update(page.presets);
    },
    place(menu: Menu): void {
      const link = neighbour(menu, 1);
      const course = currentCourse(menu);
      const step = course?.chapters.findIndex(([link]) => link.current) ?? 0;
      setText(eyebrow, course ? `${course.title} · ${step + 1} of ${course.chapters.length}` : "");
      setAttribute(notation, "hidden", !course?.has_notation);
      setAttribute(next, "href", link?.href ?? false);
      setAttribute(next, "hidden", !link);
      setText(next, link ? `Next: ${link.label} →` : "");
    },
  };
}

/** Pointing at a coloured term, or focusing it, picks out the curves of that colour. */
function highlightTerms(equations: Element, actions: Actions): void {
  for (const role of ["prior", "bound", "data", "compare"]) {
    equations.querySelectorAll(`.${role}`).forEach((term, index) => {
      if (index === 0) term.setAttribute("tabindex", "0");
      for (const type of ["pointerenter", "focus"])
        term.addEventListener(type, () => actions.highlight(role));
      for (const type of ["pointerleave", "blur"])
        term.addEventListener(type, () => actions.highlight(undefined));
    });
  }
}
