// What fills the page: a chapter, a beat or a worksheet.

import type { Actions, Commands } from "./actions.ts";
import { beatScene } from "./beat.ts";
import { chapterScene } from "./chapter.ts";
import type { Part } from "./dom.ts";
import type { Menu, Showing } from "./generated/engine.js";
import { worksheetScene } from "./worksheet.ts";

export interface Scene extends Part<Showing> {
  /** Takes the focus on arrival. */
  heading: HTMLElement;
  title: string;
  repaint?(): void;
  isUnfolded?(): boolean;
  /** Says what comes next, and offers the notation of its course. */
  place?(menu: Menu): void;
  /** Takes in a typed guess. Says whether the reveal may go ahead. */
  commit?(insists: boolean): boolean;
  dispose?(): void;
}

/** A scene is built anew when this changes, and only updated otherwise. */
export function sceneKey({ page, card, framing }: Showing): string {
  const sheet = card?.homework?.sheet.length ? card.homework.title : "";
  return [
    page.chapter,
    framing.embed,
    card?.question,
    card?.homework?.variant,
    sheet,
    ...page.panels.map((panel) => panel.name),
  ].join();
}

export function createScene(showing: Showing, actions: Actions, commands: Commands): Scene {
  const { card, page } = showing;
  if (card?.homework?.sheet.length) return worksheetScene(card.homework, card.steps[0]?.href ?? "");
  return card ? beatScene(showing, card, actions, commands) : chapterScene(page, actions);
}
