// The layout of one chapter: its prose, beside a stage that follows the reader.

import type { LiveFigure } from "../figure/live.ts";
import type { Nodes } from "../figure/parts.ts";
import { readoutsPart } from "../figure/readouts.ts";
import { chapterProse, type Page, type ScreenState } from "../generated/engine.js";
import { enliven } from "../lesson/live-prose.ts";
import { ROLES } from "../lesson/maths.ts";
import { button, element, setAttribute } from "../ui/dom.ts";
import { afterFirstFrame } from "../ui/frames.ts";
import { chapterFrame, partsOf } from "./chapter-frame.ts";
import { homeEntrances, homeLede } from "./home.ts";
import { type Follower, followParts } from "./parts-follower.ts";
import { presetsPart } from "./presets.ts";
import type { Scene } from "./scene.ts";

export function chapterScene(
  { verdict, panels, controls, more, sheet, columns, notes }: Nodes,
  first: ScreenState,
  figure: LiveFigure,
  addToLesson: HTMLElement,
): Scene {
  const id = first.page.chapter || "home";
  const presets = presetsPart((place) => figure.glideToPreset(place));
  const readouts = readoutsPart();

  let latest = first;
  const toggleBench = (): void => figure.amend((session) => session.setBench(!latest.tour?.is_bench));
  const benchButton = button("All controls", toggleBench, { class: "all-controls", hidden: !first.tour });
  const frame = chapterFrame(first, benchButton, addToLesson);
  const { eyebrow, heading, toolbar, notation, next } = frame;

  const stage = element("div", { class: "stage" }, verdict, panels);
  const board = element("section", { class: "board" }, stage, controls, more, toolbar);
  const aside = element("div", { class: "settings" }, presets.node);
  const article = element("article", {}, id === "home" ? homeEntrances() : "", notation, next);
  const node = element(
    "div",
    { class: "chapter", "data-chapter": id },
    element("header", {}, eyebrow, heading, id === "home" ? homeLede() : ""),
    board,
    aside,
    element("section", { class: "reading" }, article, readouts.node),
    first.page.analysis ? element("div", { class: "sheet" }, columns, notes) : sheet,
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
      frame.dispose();
    },
    place: frame.place,
  };
}
