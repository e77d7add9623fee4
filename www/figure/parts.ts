// What every figure is made of, wherever it stands.

import type { Page, ScreenState } from "../generated/engine.js";
import { element } from "../ui/dom.ts";
import type { Actions } from "./actions.ts";
import { columnsPart } from "./columns.ts";
import { groupsPart } from "./controls.ts";
import { shrink, toggleEnlarged } from "./enlarged.ts";
import { keptListPart } from "./kept-list.ts";
import { panelsPart } from "./panels.ts";
import { notesPart } from "./remarks.ts";
import { sheetPart } from "./sheet.ts";
import { verdictPart } from "./verdict.ts";

export type Nodes = Record<
  "verdict" | "panels" | "controls" | "more" | "sheet" | "columns" | "notes" | "kept",
  HTMLElement
>;

/** Where a figure's nodes go, and whatever else follows its state. */
export interface Layout {
  node: HTMLElement;
  update?(state: ScreenState): void;
  dispose?(): void;
}

export type Arrange = (nodes: Nodes, first: ScreenState) => Layout;

export const plainLayout: Arrange = ({ verdict, panels, controls, more, sheet, columns, notes, kept }) => ({
  node: element(
    "div",
    { class: "plain" },
    element("div", { class: "stage" }, verdict, panels),
    controls,
    sheet,
    columns,
    notes,
    more,
    kept,
  ),
});

export interface Parts {
  nodes: Nodes;
  update(page: Page): void;
  isUnfolded(): boolean;
  repaint(): void;
  /** Out of sight the canvases hold no pixels. */
  setSeen(isSeen: boolean): void;
  dispose(): void;
}

export function figureParts(actions: Actions): Parts {
  const [verdict, sheet] = [verdictPart(), sheetPart()];
  const [columns, notes, kept] = [
    columnsPart(actions),
    notesPart(actions.accept),
    keptListPart(actions.accept),
  ];
  const [controls, folded] = [groupsPart(actions), groupsPart(actions)];
  const panels = panelsPart(actions, (figure) =>
    toggleEnlarged(figure, [
      verdict.node,
      figure.closest<HTMLElement>(".frame") ?? panels.node,
      controls.node,
    ]),
  );
  for (const { node } of [panels, controls, folded])
    node.addEventListener("pointerdown", () => actions.holdFrames(), { capture: true });
  const more = element("details", { hidden: true }, element("summary", {}, "More controls"), folded.node);
  return {
    nodes: {
      verdict: verdict.node,
      panels: panels.node,
      controls: controls.node,
      more,
      sheet: sheet.node,
      columns: columns.node,
      notes: notes.node,
      kept: kept.node,
    },
    update(page: Page): void {
      panels.update(page.panels);
      controls.update(page.groups.filter((group) => !group.folded));
      verdict.update(page);
      const extra = page.groups.filter((group) => group.folded);
      if (extra.length > 0) folded.update(extra);
      if (extra.length > 0 || more.open) more.hidden = extra.length === 0;
      sheet.update(page);
      columns.update(page.analysis);
      notes.update(page.analysis?.notes ?? []);
      kept.update(page);
    },
    isUnfolded: () => more.open,
    repaint: panels.repaint,
    setSeen: panels.setSeen,
    dispose(): void {
      shrink(panels.node);
      panels.dispose();
      verdict.dispose();
    },
  };
}
