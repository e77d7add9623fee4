// The format of a lesson on one card, for an author who has no manual at hand.

import { showDialog } from "../ui/dialog.ts";
import { element } from "../ui/dom.ts";

const FENCE = "```";

const PIECES: [example: string, meaning: string][] = [
  ["# Title\n## A step", "The title, and a step. A step with no figure keeps the one before."],
  [
    `${FENCE}figure\nlink = "one-weight?a=0&b=0"\nfigures = ["evidence"]\ncontrols = ["observed"]\n${FENCE}`,
    "A chapter’s state, with the panels and controls to show. In any chapter, “Add to my lesson” writes this for you. In “Your data” it adds your table too.",
  ],
  ["[a small one](set:observed=0.6)", "A phrase that moves the figure."],
  ["`{best_gamma}`", "A live number. The list under the preview offers them."],
  ["## Part two {.title}\n## Some algebra {.no-figure}", "A title, and a step of words and formulas alone."],
  [
    "<!-- Ask the class first. -->",
    "A speaker’s note, which no reader gets. While presenting, N opens the notes.",
  ],
  ["$$\na &= b \\\\\n  &= c\n$$", "A displayed formula. When presented, it appears a line at a time."],
  ["$w^2$ and [[evidence]]", "TeX, and a term of the glossary."],
  [
    `${FENCE}question\nask = "Which γ is best at t = 3?"\nthen = "observed=3"\nanswer = "best_gamma"\nwithin = 0.05\n${FENCE}`,
    "The reader predicts a number. The figure then moves, and the engine reads the answer off it. Here 5% off still counts.",
  ],
  [
    'choices = [\n  { text = "0", range = [0, 0], why = "…" },\n  { text = "More", range = [1e-15, inf] },\n]',
    "In a question, in place of a number. The choice whose range holds the answer is the right one.",
  ],
  [
    "vary = { observed = [1.5, 4] }",
    "In a figure: each student gets their own value, and the lesson becomes homework. In ask, {observed} is that value.",
  ],
];

export function showFormat(): void {
  const rows = PIECES.flatMap(([example, meaning]) => [
    element("dt", {}, element("pre", {}, example)),
    element("dd", {}, meaning),
  ]);
  showDialog("format", "How to write a lesson", element("dl", {}, ...rows));
}
