// The layout of one beat of a lecture, or of one exercise.

import type { Actions, Commands } from "./actions.ts";
import { groupsPart } from "./controls.ts";
import { element, setAttribute } from "./dom.ts";
import type { Card, Showing } from "./generated/engine.js";
import { panelsPart } from "./panels.ts";
import { quizPart } from "./quiz.ts";
import { readoutsPart } from "./readouts.ts";
import type { Scene } from "./scene.ts";
import { verdictPart } from "./verdict.ts";

export function beatScene({ page }: Showing, first: Card, actions: Actions, commands: Commands): Scene {
  const step = first.steps.findIndex((link) => link.current);
  const variant = first.homework ? ` · variant ${first.homework.variant}` : "";
  const place = `${first.deck} · ${step + 1} of ${first.steps.length}${variant}`;
  const heading = element("h1", { tabindex: -1 }, first.question);
  const [panels, quiz] = [panelsPart(page.panels, actions), quizPart(first, actions, commands)];
  const [controls, verdict, readouts] = [groupsPart(actions), verdictPart(), readoutsPart([])];
  const chapter = element("a", { class: "next" }, `Read the chapter: ${page.question}`);
  const reading = element("section", { class: "reading" }, element("article", {}, chapter), readouts.node);
  const bench = element(
    "section",
    { class: `bench beat ${page.panels.length === 1 ? "single" : "pair"}` },
    element("p", { class: "eyebrow" }, place),
    heading,
    element("div", { class: "stage" }, panels.node),
    quiz.node,
    element("div", { class: "side" }, controls.node, verdict.node),
  );
  return {
    node: element("div", { "data-beat": step + 1 }, bench, reading),
    heading,
    title: place,
    update({ page, card }: Showing): void {
      panels.update(page.panels);
      controls.update(page.groups);
      verdict.update(page);
      readouts.update(page);
      quiz.update(card ?? first);
      setAttribute(chapter, "href", card?.chapter ?? false);
      setAttribute(reading, "hidden", page.readouts.length === 0);
    },
    commit: quiz.commit,
    repaint: panels.repaint,
    dispose(): void {
      panels.dispose();
      verdict.dispose();
      quiz.dispose();
    },
  };
}
