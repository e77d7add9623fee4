// What fills the page: a chapter, an article, one step of a lesson, or a worksheet.

import type { LiveFigure } from "../figure/live.ts";
import type { Layout, Nodes } from "../figure/parts.ts";
import type { Menu, ScreenState } from "../generated/engine.js";
import { articleScene, type Reader } from "../lesson/article.ts";
import { beatScene } from "../lesson/beat.ts";
import { worksheetScene } from "../lesson/worksheet.ts";
import { chapterScene } from "./chapter.ts";
import type { Commands } from "./commands.ts";

export interface Scene extends Layout {
  /** Takes the focus on arrival. */
  heading: HTMLElement;
  title: string;
  /** Goes to the place that a link names, if that is not the top. Returns a sentence for each repair. */
  arrive?(state: ScreenState): string[];
  /** Says what comes next, and offers the notation of its course. */
  place?(menu: Menu): void;
  /** Takes in a typed guess. Says whether the reveal may go ahead. */
  commit?(insists: boolean): boolean;
}

/** A scene is built anew when this changes, and only updated otherwise. */
export function sceneKey({ step, bookmark, mode }: ScreenState): string {
  const sheet = step?.homework?.sheet.length ? step.homework.title : "";
  return [mode.embed, bookmark?.top, step?.article, sheet].join();
}

export function createScene(
  nodes: Nodes,
  state: ScreenState,
  figure: LiveFigure,
  commands: Commands,
  reader: Reader,
): Scene {
  const { step, bookmark, page } = state;
  const article = bookmark && figure.use((session) => session.article());
  if (article) return articleScene(article, bookmark, reader);
  if (!step) return chapterScene(nodes, page, figure);
  if (step.homework?.sheet.length) return worksheetScene(step.homework);
  return beatScene(nodes, state, step, figure.use((session) => session.stepProse()) ?? [], figure, commands);
}
