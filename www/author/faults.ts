// What is wrong with a lesson: the engine's check, and the formulas that do not typeset.

import { button, element } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import { startErrand } from "../engine/errand.ts";
import {
  type Article,
  checkJob,
  type Fault,
  faultsOf,
  type QuestionView,
  type Token,
} from "../generated/engine.js";
import { IN_DOLLARS, typeset } from "../lesson/maths.ts";

const MOST_LISTED = 50;

export interface Check {
  /** Nothing, if it was cancelled. */
  faults: Promise<Fault[] | undefined>;
  cancel(): void;
}

/** In the worker, whenever no figure needs it. */
export function checkLesson(engine: Engine, text: string, runsFits: boolean): Check {
  const input = engine.guarded(() => checkJob(text, runsFits));
  const errand =
    input && startErrand(engine.queue, { name: "lesson-check", input, serial: undefined }, { canWait: true });
  const faults = Promise.resolve(errand?.outcome).then(
    (outcome) => outcome && engine.guarded(() => faultsOf(outcome)),
  );
  return { faults, cancel: () => errand?.cancel() };
}

type Formula = [tex: string, line: number];

function formulasOf({ opening, sections }: Article): Formula[] {
  const inProse = (tokens: Token[]): Formula[] =>
    tokens.flatMap((token): Formula[] =>
      token.kind === "formula" ? [[token.tex.replace(/\\tag\{[^{}]*\}/, ""), token.line]] : [],
    );
  const inSentence = (text: string, line: number): Formula[] =>
    text.split(IN_DOLLARS).flatMap((part, place): Formula[] => (place % 2 ? [[part, line]] : []));
  const sentencesOf = ({ text, prompt }: QuestionView): string[] => [
    text,
    ...(prompt.kind === "choice" ? prompt.options.map(({ label }) => label) : []),
  ];
  return [
    ...inProse(opening),
    ...sections.flatMap(({ name, prose, question, lines: [ofHeading, ofQuestion] }) => [
      ...inSentence(name, ofHeading),
      ...inProse(prose),
      ...(question ? sentencesOf(question) : []).flatMap((text) => inSentence(text, ofQuestion)),
    ]),
  ];
}

/** Returns a function that finds an article's bad TeX. It typesets only the formulas that are new to it. */
export function texChecker(): (article: Article) => Promise<Fault[]> {
  let known = new Map<string, string | undefined>();
  const problemOf = (tex: string): string | undefined => {
    try {
      typeset(tex);
      return undefined;
    } catch (cause) {
      const reason = (cause instanceof Error ? cause.message : String(cause)).replace(
        / at (position \d+|end of input).*/s,
        "",
      );
      return `bad TeX in $${tex.slice(0, 40)}$: ${reason.trim()}`;
    }
  };
  return async (article) => {
    const [found, faults] = [new Map<string, string | undefined>(), [] as Fault[]];
    let until = performance.now() + 8;
    for (const [tex, line] of formulasOf(article)) {
      if (!found.has(tex)) found.set(tex, known.has(tex) ? known.get(tex) : problemOf(tex));
      const problem = found.get(tex);
      if (problem) faults.push({ line, problem });
      if (performance.now() < until) continue;
      await new Promise((done) => setTimeout(done));
      until = performance.now() + 8;
    }
    known = found;
    return faults;
  };
}

/** With `goTo`, each is a button that leads to its line. */
export function faultsList(faults: Fault[], goTo?: (line: number) => void): HTMLElement {
  const rows = faults.slice(0, MOST_LISTED).map(({ line, problem }) => {
    const row = goTo ? button("", () => goTo(line)) : element("span");
    row.append(element("b", {}, `Line ${line}`), ` ${problem}`);
    return element("li", { "data-line": line }, row);
  });
  const rest = faults.length - rows.length;
  return element("ul", { class: "faults" }, ...rows, rest > 0 ? element("li", {}, `And ${rest} more.`) : "");
}
