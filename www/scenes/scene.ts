// What fills the page: a chapter, an article, one step of a lesson, a worksheet, the contents, or a teacher's page.

import type { Layout } from "../figure/parts.ts";
import type { Menu, ScreenState } from "../generated/engine.js";
import type { Builds } from "../lesson/slide.ts";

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

/** What the reader may ask of the page as a whole. */
export interface Commands {
  isPresenting(): boolean;
  /** Whether a lecture's keys apply. */
  isTeaching(): boolean;
  /** One press of a clicker: to the reveal, to its end, or to the next beat or chapter. */
  forward(): void;
  back(): void;
  /** To the next beat, answered or not. */
  skip(): void;
  choose(place: string): void;
  reset(): void;
  togglePin(): void;
  undo(redoes: boolean): void;
  togglePresenting(): void;
  share(): void;
  search(): void;
}
