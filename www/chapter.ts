// The layout of one chapter.

import type { Actions } from "./actions.ts";
import { groupsPart } from "./controls.ts";
import { element, setAttribute, setText, template } from "./dom.ts";
import type { Menu, Page, Showing } from "./generated/engine.js";
import { linksPart } from "./links.ts";
import { currentCourse, neighbour } from "./menu.ts";
import { panelsPart } from "./panels.ts";
import { readoutsPart } from "./readouts.ts";
import type { Scene } from "./scene.ts";
import { sheetPart } from "./sheet.ts";
import { verdictPart } from "./verdict.ts";

export function chapterScene(first: Page, actions: Actions): Scene {
  const id = first.chapter || "home";
  const prose = template(`prose-${id}`);
  const equations = prose.querySelector(".equations") ?? element("div");
  const lede = prose.querySelector(".lede") ?? "";
  highlightTerms(equations, actions);

  const eyebrow = element("p", { class: "eyebrow narrow" });
  const heading = element("h1", { tabindex: -1 }, first.question);
  const verdict = verdictPart();
  const panels = panelsPart(first.panels, actions);
  const controls = groupsPart(actions);
  const folded = groupsPart(actions);
  const presets = linksPart(element("nav", { class: "presets", "aria-label": "Things to try" }));
  const readouts = readoutsPart([equations, prose]);
  const sheet = sheetPart();
  const notation = element("div", {}, template("prose-notation"));
  const next = element("a", { class: "next" });

  const more = element("details", { hidden: true }, element("summary", {}, "More controls"), folded.node);
  const stage = element("div", { class: "stage" }, verdict.node, panels.node);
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
      controls.node,
      sheet.node,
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
    update({ page }: Showing): void {
      panels.update(page.panels);
      controls.update(page.groups.filter((group) => !group.folded));
      verdict.update(page);
      const extra = page.groups.filter((group) => group.folded);
      if (extra.length > 0) folded.update(extra);
      if (extra.length > 0 || more.open) setAttribute(more, "hidden", extra.length === 0);
      readouts.update(page);
      sheet.update(page.sheet ?? undefined);
      presets.update(page.presets);
    },
    isUnfolded: () => more.open,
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
    repaint: panels.repaint,
    dispose(): void {
      panels.dispose();
      verdict.dispose();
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
