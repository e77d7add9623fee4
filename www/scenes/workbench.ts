// The layout for the reader's own table, in the order of the work: the table, its fit, what was kept, and using it.

import { groupsPart } from "../figure/controls.ts";
import { shrink } from "../figure/enlarged.ts";
import type { LiveFigure } from "../figure/live.ts";
import type { Nodes } from "../figure/parts.ts";
import { readoutsPart } from "../figure/readouts.ts";
import { offerButton } from "../figure/remarks.ts";
import { chapterProse, type Group, type Offer, type Page, type ScreenState } from "../generated/engine.js";
import { enliven } from "../lesson/live-prose.ts";
import { element, type Part, setAttribute, setText, whenChanged } from "../ui/dom.ts";
import { afterFirstFrame } from "../ui/frames.ts";
import { chapterFrame, partsOf } from "./chapter-frame.ts";
import type { Scene } from "./scene.ts";

export function workbenchScene(
  { verdict, panels, columns, notes, kept }: Nodes,
  first: ScreenState,
  figure: LiveFigure,
  addToLesson: HTMLElement,
): Scene {
  const frame = chapterFrame(first);
  const groups = {
    file: titled(figure, "Table"),
    target: titled(figure, "Target"),
    reading: folded(figure, "Read as"),
    model: titled(figure, "Fit", "Prior"),
    settings: folded(figure, "Settings"),
    use: titled(figure, "Use it"),
  };
  const [name, size, wayOut] = [element("b"), element("span"), element("p", { class: "way-out" })];
  const readouts = readoutsPart();
  const keptPanels = element("div", { class: "panels" });
  const keptFrame = element("div", { class: "frame" }, keptPanels);
  const numbers = element("details", {}, element("summary", {}, "In numbers"), readouts.node);

  const tableStep = step(
    "table",
    "The table",
    element("p", { class: "table-name" }, name, " ", size),
    groups.file.node,
    groups.target.node,
    columns,
    notes,
    groups.reading.node,
  );
  const fitStep = step(
    "fit",
    "The fit",
    element("div", { class: "stage" }, verdict, wayOut, panels),
    element("div", { class: "choices" }, groups.model.node, groups.settings.node, numbers),
  );
  const keptStep = step("kept", "What was kept", kept, keptFrame);
  const useStep = step("use", "Using it", element("div", { class: "ways" }, groups.use.node, addToLesson));
  const article = element("article", {}, frame.notation, frame.next);
  const node = element(
    "div",
    { class: "workbench", "data-chapter": first.page.chapter },
    element("header", {}, element("div", {}, frame.eyebrow, frame.heading), frame.toolbar),
    tableStep,
    element("div", { class: "outcomes" }, fitStep, keptStep, useStep),
    article,
  );

  let [latest, hadNoFit] = [first.page, false];
  let showNumbers: ((page: Page) => void) | undefined;
  afterFirstFrame(() => {
    frame.notation.before(...partsOf(chapterProse(latest.chapter).sections));
    showNumbers = enliven([article], { figure: () => figure, stage: fitStep, hasHooks: false });
    showNumbers(latest);
  });
  // A table that is taller than the window scrolls to its end before it stays.
  const observer = new ResizeObserver(() =>
    node.style.setProperty("--height", `${tableStep.offsetHeight}px`),
  );
  observer.observe(tableStep);
  const showWayOut = whenChanged((offer: Offer | undefined) =>
    wayOut.replaceChildren(offer ? offerButton(offer, figure.accept) : ""),
  );

  return {
    node,
    heading: frame.heading,
    title: first.page.question,
    place: frame.place,
    update({ page }: ScreenState): void {
      latest = page;
      const { analysis } = page;
      for (const part of Object.values(groups)) part.update(page.groups);
      setText(name, analysis?.name ?? "");
      setText(size, analysis?.size ?? "");
      showWayOut(analysis?.way_out);
      readouts.update(page);
      showNumbers?.(page);

      const keptPanel = panels.querySelector("[data-figure=kept]");
      if (keptPanel) keptPanels.append(keptPanel);
      const has = (name: string): boolean => page.panels.some((panel) => panel.name === name);
      const hasNoFit = Boolean(analysis?.is_refused && !analysis.has_fit);
      setAttribute(panels, "hidden", !has("fit") || hasNoFit);
      // Once, for a table that has been refused from the start: another reading may be what it needs.
      if (hasNoFit && !hadNoFit) groups.reading.node.toggleAttribute("open", true);
      hadNoFit = hasNoFit;
      setAttribute(numbers, "hidden", hasNoFit);
      setAttribute(keptStep, "hidden", !has("kept") || Boolean(analysis?.is_refused));
      // The list of columns has its own bars, so their panel is shown only to a link that asks for it alone.
      setAttribute(keptFrame, "hidden", has("fit") && Boolean(analysis?.kept?.is_of_columns));
    },
    dispose(): void {
      observer.disconnect();
      shrink(keptFrame);
      frame.dispose();
    },
  };
}

function step(name: string, title: string, ...content: HTMLElement[]): HTMLElement {
  return element("section", { class: `work ${name}-step` }, element("h2", {}, title), ...content);
}

function titled(figure: LiveFigure, ...titles: string[]): Part<Group[]> {
  const { node, update } = groupsPart(figure);
  return { node, update: (groups) => update(groups.filter(({ title }) => titles.includes(title))) };
}

/** It is open from the start if a link has named its controls. */
function folded(figure: LiveFigure, title: string): Part<Group[]> {
  const controls = titled(figure, title);
  const node = element("details", {}, element("summary", {}, title), controls.node);
  return {
    node,
    update(groups: Group[]): void {
      const group = groups.find((it) => it.title === title);
      controls.update(groups);
      setAttribute(node, "hidden", !group);
      if (group && !group.folded) setAttribute(node, "open", true);
    },
  };
}
