// What the figure of the author's step has to offer: its numbers, to quote or to ask for, and its position as a phrase.

import type { LiveFigure } from "../figure/live.ts";
import type { Quotable } from "../generated/engine.js";
import { button, element, list, type Part, setAttribute, setDisabled, setText } from "../ui/dom.ts";
import type { Source } from "./source.ts";

/** The step that the caret is in. */
export interface Spot {
  number: number;
  /** The line of the next step's heading. */
  end: number;
  hasQuestion: boolean;
  figure: LiveFigure | undefined;
}

export function offersPart(source: Source, isInBlock: () => boolean): Part<Spot> {
  let spot: Spot | undefined;
  const changes = (): string => spot?.figure?.use((session) => session.changes()) ?? "";
  /** Inserts `before + words + after`, and selects the words, to be typed over. */
  const insertAround = (before: string, words: string, after: string, range?: [number, number]): void => {
    const start = (range?.[0] ?? source.box.selectionStart) + before.length;
    source.insert(before + words + after, range);
    source.box.setSelectionRange(start, start);
    source.goTo(source.line());
    source.box.setSelectionRange(start, start + words.length);
  };

  const quote = (name: string): void => source.insert(isInBlock() ? name : `\`{${name}}\``);
  const ask = ({ name, label }: Quotable): void => {
    if (!spot) return;
    const end = source.startOf(spot.end);
    const start = source.box.value.slice(0, end).trimEnd().length;
    const [heading, then] = [
      spot.hasQuestion ? "## Another question\n\n" : "",
      changes() && `then = "${changes()}"\n`,
    ];
    const after = `"\n${then}answer = "${name}"\nwithin = 0.05\n\`\`\`\n${end < source.box.value.length ? "\n" : ""}`;
    insertAround(
      `\n\n${heading}\`\`\`question\nask = "`,
      `${changes() ? `At ${changes().replaceAll("=", " = ").replaceAll("&", ", ")}, what` : "What"} is the value of “${label}”?`,
      after,
      [start, end],
    );
  };
  const addPhrase = (): void => {
    const { value, selectionStart, selectionEnd } = source.box;
    if (isInBlock()) source.insert(changes());
    else insertAround("[", value.slice(selectionStart, selectionEnd) || "these words", `](set:${changes()})`);
  };

  const title = element("h2");
  const phrase = button("", addPhrase, { name: "phrase" });
  const rows = list<Quotable>(
    element("ul", { tabindex: 0, "aria-label": "Readouts" }),
    ({ name, label }) => name + label,
    (first) => {
      const { name, label } = first;
      const value = element("span", { class: "value" });
      const node = element(
        "li",
        { "data-offer": name },
        element("code", {}, name),
        element("span", { class: "meaning" }, label),
        value,
        button("Quote", () => quote(name), { "aria-label": `Quote ${name}` }),
        button("Ask", () => ask(first), { "aria-label": `Ask for ${name}` }),
      );
      return { node, update: ({ text }) => setText(value, text) };
    },
  );
  return {
    node: element("section", { class: "offers" }, element("header", {}, title, phrase), rows.node),
    update(latest: Spot): void {
      spot = latest;
      const { figure, number } = latest;
      setText(
        title,
        figure ? `The numbers in step ${number}` : "In a step with a figure, its numbers are offered here",
      );
      rows.update(figure?.use((session) => session.quotables()) ?? []);
      for (const node of [phrase, rows.node]) setAttribute(node, "hidden", !figure);
      setDisabled(phrase, !changes());
      setText(phrase, changes() ? "Insert a phrase that moves it here" : "Move the figure to make a phrase");
    },
  };
}
