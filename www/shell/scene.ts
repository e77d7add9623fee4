// What fills the page: a chapter, an article, one step of a lesson, a worksheet, the contents, or a teacher's page.

import { addButton } from "../author/buttons.ts";
import { editorScene } from "../author/editor.ts";
import { openingScene } from "../author/opening.ts";
import { contentsScene } from "../contents/contents.ts";
import type { Layout, Nodes } from "../figure/parts.ts";
import type { Menu, ScreenState } from "../generated/engine.js";
import { markingScene } from "../homework/marking.ts";
import { articleScene, type Reader } from "../lesson/article.ts";
import { beatScene } from "../lesson/beat.ts";
import type { Builds } from "../lesson/slide.ts";
import { worksheetScene } from "../lesson/worksheet.ts";
import { chapterScene } from "./chapter.ts";
import type { Commands } from "./commands.ts";
import type { Context } from "./context.ts";

export interface Scene extends Layout {
  /** Takes the focus on arrival. */
  heading: HTMLElement;
  title: string;
  /** Goes to the place that a link names, if that is not the top. Returns a sentence for each repair. */
  arrive?(state: ScreenState): string[];
  /** Builds at once whatever it would have built later, for printing. */
  complete?(): void;
  /** Says what comes next, and offers the notation of its course. */
  place?(menu: Menu): void;
  builds?: Builds | undefined;
  /** Takes in a typed guess. Says whether the reveal may go ahead. */
  commit?(insists: boolean): boolean;
  /** For files that are dropped on it. Says whether it took them. */
  takeFiles?(files: File[]): boolean;
}

/** A scene is built anew when this changes, and only updated otherwise. */
export function sceneKey({ step, bookmark, tool, mode, tour }: ScreenState): string {
  const sheet = step?.homework?.sheet.length ? step.homework.title : "";
  return [mode.embed, tour?.count, tool, bookmark?.top, step?.article, sheet].join();
}

export function createScene(
  nodes: Nodes,
  state: ScreenState,
  commands: Commands,
  shell: Reader & Context,
): Scene {
  const { step, bookmark, tool } = state;
  if (tool === "contents" || tool === "lectures") return contentsScene(shell, tool === "contents");
  if (tool) return { edit: editorScene, open: openingScene, mark: markingScene }[tool](shell);
  const article = bookmark && shell.page.use((session) => session.article());
  if (article) return articleScene(article, bookmark, shell);
  if (!step) return chapterScene(nodes, state, shell.page, addButton(shell));
  if (step.homework?.sheet.length) return worksheetScene(step.homework, shell);
  return beatScene(nodes, state, step, shell, commands);
}
