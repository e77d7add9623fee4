// What fills the page: a chapter, a beat or a worksheet.

import type { Actions } from "../figure/actions.ts";
import type { Layout, Nodes } from "../figure/parts.ts";
import type { Menu, ScreenState } from "../generated/engine.js";
import { beatScene } from "../lesson/beat.ts";
import { worksheetScene } from "../lesson/worksheet.ts";
import { chapterScene } from "./chapter.ts";
import type { Commands } from "./commands.ts";

export interface Scene extends Layout {
  /** Takes the focus on arrival. */
  heading: HTMLElement;
  title: string;
  /** Says what comes next, and offers the notation of its course. */
  place?(menu: Menu): void;
  /** Takes in a typed guess. Says whether the reveal may go ahead. */
  commit?(insists: boolean): boolean;
}

/** A scene is built anew when this changes, and only updated otherwise. */
export function sceneKey({ question, mode }: ScreenState): string {
  const sheet = question?.homework?.sheet.length ? question.homework.title : "";
  return [mode.embed, question?.text, question?.homework?.variant, sheet].join();
}

export function createScene(
  nodes: Nodes,
  { question, page }: ScreenState,
  actions: Actions,
  commands: Commands,
): Scene {
  if (question?.homework?.sheet.length)
    return worksheetScene(question.homework, question.steps[0]?.href ?? "");
  return question ? beatScene(nodes, page, question, actions, commands) : chapterScene(nodes, page, actions);
}
