// The layout of one chapter: its prose, beside a stage that follows the reader.

import { currentCourse, neighbour } from "../contents/menu-links.ts";
import type { LiveFigure } from "../figure/live.ts";
import type { Nodes } from "../figure/parts.ts";
import { readoutsPart } from "../figure/readouts.ts";
import { chapterProse, type Menu, type Page, type ScreenState, type Section } from "../generated/engine.js";
import { enliven } from "../lesson/live-prose.ts";
import { ROLES, sentence } from "../lesson/maths.ts";
import { prose } from "../lesson/prose.ts";
import { button, byId, element, setAttribute, setText } from "../ui/dom.ts";
import { afterFirstFrame } from "../ui/frames.ts";
import { homeEntrances, homeLede } from "./home.ts";
import { type Follower, followParts } from "./parts-follower.ts";
import { presetsPart } from "./presets.ts";
import type { Scene } from "./scene.ts";

export function chapterScene(
  { verdict, panels, controls, more, sheet }: Nodes,
  first: ScreenState,
  figure: LiveFigure,
  addToLesson: HTMLElement,
): Scene {
  const id = first.page.chapter || "home";
  const eyebrow = element("p", { class: "eyebrow" });
  const heading = element("h1", { tabindex: -1 }, first.page.question);
  const presets = presetsPart((place) => figure.glideToPreset(place));
  const readouts = readoutsPart();
  const notation = element("details", { class: "notation", hidden: true });
  const next = element("a", { class: "next" });

  let latest = first;
  const toggleBench = (): void => figure.amend((session) => session.setBench(!latest.tour?.is_bench));
  const benchButton = button("All controls", toggleBench, { class: "all-controls", hidden: !first.tour });
  const toolbar = element("div", { class: "toolbar" }, benchButton, addToLesson);
  // A frame's masthead is its only bar.
  const tools = byId("tools");
  const toolsHome = tools.nextElementSibling;
  if (!first.mode.embed) queueMicrotask(() => toolbar.isConnected && toolbar.append(tools));

  const stage = element("div", { class: "stage" }, verdict, panels);
  // Whoever brings a table works down the side, from the file to its columns.
  const isWorkbench = id === "your-data";
  const board = element(
    "section",
    { class: "board" },
    stage,
    ...(isWorkbench ? [] : [controls, more]),
    toolbar,
  );
  const aside = element(
    "div",
    { class: "settings" },
    presets.node,
    ...(isWorkbench ? [controls, sheet, more] : []),
  );
  const article = element("article", {}, id === "home" ? homeEntrances() : "", notation, next);
  const node = element(
    "div",
    { class: "chapter", "data-chapter": id },
    element("header", {}, eyebrow, heading, id === "home" ? homeLede() : ""),
    board,
    aside,
    element("section", { class: "reading" }, article, readouts.node),
    isWorkbench ? "" : sheet,
  );

  let showNumbers: ((page: Page) => void) | undefined;
  let follower: Follower | undefined;
  afterFirstFrame(() => {
    const parts = partsOf(chapterProse(id).sections);
    notation.before(...parts);
    for (const role of ROLES) article.querySelector(`.equation .${role}`)?.setAttribute("tabindex", "0");
    showNumbers = enliven([article], { figure: () => figure, stage, hasHooks: false });
    showNumbers(latest.page);
    if ((first.tour?.count ?? 0) < 2) return;
    follower = followParts(parts, board, (part) => figure.amend((session) => session.turnToPart(part)));
    follower.mark(latest.tour?.part ?? 0);
    if (node.isConnected) follower.arrive();
  });
  // A board that is taller than the window scrolls to its end before it stays.
  const observer = new ResizeObserver(() => node.style.setProperty("--height", `${board.offsetHeight}px`));
  observer.observe(board);

  return {
    node,
    heading,
    title: first.page.question,
    update(state: ScreenState): void {
      const { page, tour } = state;
      latest = state;
      readouts.update(page);
      showNumbers?.(page);
      presets.update(page.presets);
      follower?.mark(tour?.part ?? 0);
      setAttribute(node, "data-layout", tour && !tour.is_bench ? "part" : "bench");
      setAttribute(benchButton, "aria-pressed", String(tour?.is_bench ?? true));
      setAttribute(heading, "data-part", tour && tour.count > 1 && !tour.is_bench ? tour.name : false);
    },
    arrive(): string[] {
      follower?.arrive();
      return [];
    },
    dispose(): void {
      observer.disconnect();
      follower?.dispose();
      if (toolbar.contains(tools)) toolsHome?.before(tools);
    },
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

/** A section without a figure of its own belongs to the part before it. */
function partsOf(sections: Section[]): HTMLElement[] {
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
