// A lesson as one page to scroll through, with each figure in sight beside its text.

import { element } from "../dom.ts";
import type { SparsityFigure } from "../figure/element.ts";
import type { Change } from "../figure/live.ts";
import type { Article, Bookmark, ScreenState, Section } from "../generated/engine.js";
import type { Scene } from "../shell/scene.ts";
import { sentence } from "./maths.ts";
import { prose } from "./prose.ts";
import { plainStep, type Spread, spread } from "./spread.ts";

/** The address follows the reader once the scrolling has rested so long. */
const REST_MS = 150;
/** A step is the current one once its top has passed this share of the window's height. */
const READING_LINE = 0.45;
/** Figures out of sight are computed one by one, so that a phrase, a number or the printer never waits. */
const PREPARING_MS = { first: 400, next: 40 };

export interface Reader {
  /** The reader is at this step, from 1, or at the top. */
  turnTo(number: number, figure: SparsityFigure | undefined): void;
  changed(figure: SparsityFigure, change: Change): void;
}

export function articleScene({ title, opening, sections }: Article, first: Bookmark, reader: Reader): Scene {
  const heading = element("h1", { tabindex: -1 }, ...sentence(title));
  const node = element("article", { class: "essay" }, element("header", {}, heading, prose(opening)));
  const steps: { node: HTMLElement; figure?: SparsityFigure }[] = [];
  const spreads: Spread[] = [];
  for (const run of byFigure(sections)) {
    const number = steps.length + 1;
    const made = run[0].starts_figure
      ? spread(run, number, first.before_number + number, reader.changed)
      : undefined;
    const nodes = made?.nodes ?? [plainStep(run[0], number)];
    steps.push(...nodes.map((node) => ({ node, ...(made && { figure: made.figure }) })));
    if (made) spreads.push(made);
    node.append(...nodes.slice(0, 1));
  }

  let [current, settledAt, resting, preparing] = [0, 0, 0, 0];
  const turnTo = (number: number): void => {
    [current, settledAt] = [number, scrollY];
    reader.turnTo(number, steps[number - 1]?.figure);
  };
  const follow = (): void => {
    const passed = steps.filter(
      (step) => step.node.getBoundingClientRect().top <= READING_LINE * innerHeight,
    );
    const number = scrollY > 0 ? passed.length : 0;
    if (scrollY !== settledAt && number !== current) turnTo(number);
  };
  const scrolled = (): void => {
    clearTimeout(resting);
    resting = window.setTimeout(follow, REST_MS);
  };
  const prepare = (index: number): void => {
    spreads[index]?.figure.prepare();
    if (index + 1 < spreads.length) preparing = window.setTimeout(prepare, PREPARING_MS.next, index + 1);
  };
  addEventListener("scroll", scrolled, { passive: true });
  preparing = window.setTimeout(prepare, PREPARING_MS.first, 0);

  return {
    node,
    heading,
    title,
    arrive({ bookmark, page }: ScreenState): string[] {
      const step = steps[(bookmark?.number ?? 0) - 1];
      // The address names the step, and the browser must not put back a position of its own.
      history.scrollRestoration = "manual";
      if (step) step.node.scrollIntoView();
      else scrollTo(0, 0);
      const figure = (step ?? steps[0])?.figure;
      const hasState = step !== undefined || page.link !== bookmark?.top;
      const repairs = (hasState && figure?.live.open((session) => session.open(page.link))) || [];
      figure?.setSeen(true);
      turnTo(hasState ? bookmark?.number || 1 : 0);
      return repairs;
    },
    dispose(): void {
      removeEventListener("scroll", scrolled);
      for (const timer of [resting, preparing]) clearTimeout(timer);
      for (const made of spreads) made.dispose();
    },
  };
}

/** Runs of steps that share a figure. Each step before the first figure stands alone. */
function byFigure(sections: Section[]): [Section, ...Section[]][] {
  const runs: [Section, ...Section[]][] = [];
  for (const section of sections) {
    const last = runs.at(-1);
    if (!section.starts_figure && section.has_figure && last?.[0].starts_figure) last.push(section);
    else runs.push([section]);
  }
  return runs;
}
