// The layout of one chapter.

import type { Actions } from "./actions.ts";
import { groupsPart } from "./controls.ts";
import { element, type Part, setAttribute, setText, template } from "./dom.ts";
import type { Menu, Page, Verdict } from "./generated/engine.js";
import { linksPart } from "./links.ts";
import { currentCourse, nextLink } from "./menu.ts";
import { panelsPart } from "./panels.ts";
import { readoutsPart } from "./readouts.ts";
import { sheetPart } from "./sheet.ts";

export interface ChapterPart extends Part<Page> {
  repaint(): void;
  isUnfolded(): boolean;
  /** Says what comes next, and offers the notation of its course. */
  place(menu: Menu): void;
  /** Starts the reader at the top, as a newly loaded page would. */
  arrive(): void;
  dispose(): void;
}

export function chapterPart(first: Page, actions: Actions): ChapterPart {
  const id = first.chapter || "home";
  const prose = template(`prose-${id}`);
  const equations = prose.querySelector(".equations") ?? element("div");
  const lede = prose.querySelector(".lede") ?? "";
  highlightTerms(equations, actions);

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

  const hasFolded = first.groups.some((group) => group.folded);
  const more = element(
    "details",
    { hidden: !hasFolded },
    element("summary", {}, "More controls"),
    folded.node,
  );
  const stage = element("div", { class: "stage" }, verdict.node, panels.node);
  const node = element(
    "div",
    { "data-chapter": id },
    element(
      "section",
      { class: "bench" },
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
    update(page: Page): void {
      panels.update(page.panels);
      controls.update(page.groups.filter((group) => !group.folded));
      verdict.update(page.verdict);
      const extra = page.groups.filter((group) => group.folded);
      if (extra.length > 0) folded.update(extra);
      readouts.update(page.readouts);
      sheet.update(page.sheet ?? undefined);
      presets.update(page.presets);
    },
    isUnfolded: () => more.open,
    place(menu: Menu): void {
      const link = nextLink(menu);
      setAttribute(notation, "hidden", !currentCourse(menu)?.has_notation);
      setAttribute(next, "href", link?.href ?? false);
      setText(next, link ? `Next: ${link.label} →` : "");
    },
    repaint: panels.repaint,
    arrive(): void {
      scrollTo(0, 0);
      heading.focus({ preventScroll: true });
    },
    dispose(): void {
      panels.dispose();
      verdict.dispose();
    },
  };
}

/** Grows to fit its longest sentence and never shrinks, so the sliders below it hold still. */
function verdictPart(): Part<Verdict> & { dispose(): void } {
  const [lead, rest] = [element("strong"), element("span")];
  const sentence = element("p", { role: "status", "data-verdict": true }, lead, rest);
  const node = element("div", { class: "verdict" }, sentence);
  let [width, tallest] = [0, 0];
  const observer = new ResizeObserver(([entry]) => {
    if (!entry) return;
    tallest = Math.max(entry.contentRect.width === width ? tallest : 0, entry.contentRect.height);
    width = entry.contentRect.width;
    node.style.setProperty("--tallest", `${tallest}px`);
  });
  observer.observe(sentence);
  return {
    node,
    update(verdict: Verdict): void {
      setText(lead, verdict.lead);
      setText(rest, verdict.rest);
    },
    dispose: () => observer.disconnect(),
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
