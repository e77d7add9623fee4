// What is wrong with a lesson: the engine's check, and the formulas that do not typeset.

import type { Engine } from "../engine/engine.ts";
import { startJob } from "../engine/standalone-job.ts";
import { checkJob, type Fault, faultsOf, formulasOf } from "../generated/engine.js";
import { typeset } from "../lesson/maths.ts";
import { button, element } from "../ui/dom.ts";

const MOST_LISTED = 50;

export interface Check {
  /** Nothing, if it was cancelled. */
  faults: Promise<Fault[] | undefined>;
  cancel(): void;
}

/** In the worker, whenever no figure needs it. */
export function checkLesson(engine: Engine, text: string, runsFits: boolean): Check {
  const input = engine.guarded(() => checkJob(text, runsFits));
  const job =
    input && startJob(engine.queue, { name: "lesson-check", input, serial: undefined }, { canWait: true });
  const faults = Promise.resolve(job?.outcome).then(
    (outcome) => outcome && engine.guarded(() => faultsOf(outcome)),
  );
  return { faults, cancel: () => job?.cancel() };
}

/** Returns a function that finds a lesson's bad TeX. It typesets only the formulas that are new to it. */
export function texChecker(engine: Engine): (text: string) => Promise<Fault[]> {
  let known = new Map<string, string | undefined>();
  const problemOf = (tex: string, isDisplayed: boolean): string | undefined => {
    try {
      typeset(tex, isDisplayed);
      return undefined;
    } catch (cause) {
      const reason = (cause instanceof Error ? cause.message : String(cause)).replace(
        / at (position \d+|end of input).*/s,
        "",
      );
      return `bad TeX in $${tex.slice(0, 40)}$: ${reason.trim()}`;
    }
  };
  return async (text) => {
    const [found, faults] = [new Map<string, string | undefined>(), [] as Fault[]];
    let until = performance.now() + 8;
    for (const { tex, is_displayed, line } of engine.guarded(() => formulasOf(text)) ?? []) {
      const key = `${is_displayed} ${tex}`;
      if (!found.has(key)) found.set(key, known.has(key) ? known.get(key) : problemOf(tex, is_displayed));
      const problem = found.get(key);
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
