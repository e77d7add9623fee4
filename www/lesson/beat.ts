// The layout of one beat of a lecture, or of one exercise.

import { element, setAttribute } from "../dom.ts";
import type { Actions } from "../figure/actions.ts";
import type { Nodes } from "../figure/parts.ts";
import { readoutsPart } from "../figure/readouts.ts";
import type { Page, QuestionView, ScreenState } from "../generated/engine.js";
import type { Commands } from "../shell/commands.ts";
import type { Scene } from "../shell/scene.ts";
import { quizPart } from "./quiz.ts";

export function beatScene(
  { panels, controls, verdict }: Nodes,
  page: Page,
  first: QuestionView,
  actions: Actions,
  commands: Commands,
): Scene {
  const step = first.steps.findIndex((link) => link.current);
  const variant = first.homework ? ` · variant ${first.homework.variant}` : "";
  const place = `${first.deck} · ${step + 1} of ${first.steps.length}${variant}`;
  const heading = element("h1", { tabindex: -1 }, first.text);
  const [quiz, readouts] = [quizPart(first, actions, commands), readoutsPart([])];
  const chapter = element("a", { class: "next" }, `Read the chapter: ${page.question}`);
  const reading = element("section", { class: "reading" }, element("article", {}, chapter), readouts.node);
  const bench = element(
    "section",
    { class: `bench beat ${page.panels.length === 1 ? "single" : "pair"}` },
    element("p", { class: "eyebrow" }, place),
    heading,
    element("div", { class: "stage" }, panels),
    quiz.node,
    element("div", { class: "side" }, controls, verdict),
  );
  return {
    node: element("div", { "data-beat": step + 1 }, bench, reading),
    heading,
    title: place,
    update({ page, question }: ScreenState): void {
      readouts.update(page);
      quiz.update(question ?? first);
      setAttribute(chapter, "href", question?.chapter ?? false);
      setAttribute(reading, "hidden", page.readouts.length === 0);
    },
    commit: quiz.commit,
    dispose: quiz.dispose,
  };
}
