// A beat's prediction, its answer, and the way on.

import { button, element, type Part, setAttribute, setDisabled, setText } from "../dom.ts";
import type { Actions } from "../figure/actions.ts";
import { steady } from "../figure/steady.ts";
import { repeatRefusal } from "../figure/typing.ts";
import type { Offer, QuestionView } from "../generated/engine.js";
import type { Commands } from "../shell/commands.ts";
import { linksPart } from "../shell/links.ts";

export interface QuizPart extends Part<QuestionView> {
  /** Takes in what has been typed. Says whether there is a guess now, and asks for one if not. */
  commit(insists: boolean): boolean;
  dispose(): void;
}

interface PromptPart extends Part<QuestionView> {
  /** Returns whether what the reader has entered was accepted. */
  commit?(): boolean;
}

export function quizPart(first: QuestionView, actions: Actions, commands: Commands): QuizPart {
  let question = first;
  const prompt = { choice, number: numberBox, marker, goal }[first.prompt.kind](first, actions);
  const [feedback, answer] = [element("strong"), element("span", { "data-answer": true })];
  const result = steady("outcome", element("p", { role: "status", class: "result" }, feedback, " ", answer));
  const primary = element("button", { class: "primary", name: "reveal" });
  const previous = button("‹ Back", () => commands.back());
  const next = button("Next ›", () => commands.skip(), { name: "next" });
  const giveUp = first.homework ? button("Show the answer", () => commands.reveal()) : "";
  const sheets = linksPart(
    element("nav", { class: "sheets", "aria-label": "Worksheet", hidden: !first.homework }),
  );
  const node = element(
    "form",
    { class: `quiz ${first.prompt.kind}` },
    prompt.node,
    result.node,
    element("div", { class: "ways" }, previous, primary, giveUp, next, sheets.node),
  );

  const commit = (insists: boolean): boolean => {
    if (question.is_revealed) return true;
    if (prompt.commit?.() === false) return false;
    if (question.guess !== undefined || !insists) return true;
    setText(feedback, question.homework ? "Type your answer first." : "Predict first: any guess will do.");
    (node.querySelector("input") ?? document.querySelector<HTMLElement>("[data-handle=guess]"))?.focus();
    return false;
  };
  // A sandbox never fires `submit`, but Enter in the box still clicks this button.
  primary.addEventListener("click", (event) => {
    event.preventDefault();
    const isCheck = question.homework && !question.is_revealed;
    if (commit(Boolean(isCheck) || !commands.isPresenting()) && !isCheck) commands.reveal();
  });

  return {
    node,
    commit,
    dispose: result.dispose,
    update(latest: QuestionView): void {
      question = latest;
      prompt.update(question);
      setText(feedback, question.feedback);
      setText(answer, question.answer?.text ?? "");
      setAttribute(answer, "data-value", question.answer ? JSON.stringify(question.answer.value) : false);
      setText(primary, question.is_revealed ? "Replay" : question.homework ? "Check" : "Reveal");
      setAttribute(node, "data-revealed", question.is_revealed);
      setDisabled(previous, Boolean(question.steps[0]?.current) && !question.is_revealed);
      setAttribute(next, "hidden", Boolean(question.steps.at(-1)?.current && question.homework));
      sheets.update(question.homework?.links ?? []);
    },
  };
}

function offersOf({ prompt }: QuestionView): Offer[] {
  return prompt.kind === "choice" ? prompt.options : [];
}

function choice(first: QuestionView, actions: Actions): PromptPart {
  const rows = offersOf(first).map(({ label }, index) => {
    const radio = element("input", { type: "radio", name: "guess", value: index + 1 });
    radio.addEventListener("change", () => actions.set("guess", radio.value));
    const [mark, why] = [element("em"), element("small")];
    return {
      radio,
      mark,
      why,
      node: element("label", {}, radio, element("span", {}, element("b", {}, label), " ", mark), why),
    };
  });
  return {
    node: element(
      "div",
      { role: "radiogroup", "aria-label": "Your prediction" },
      ...rows.map((row) => row.node),
    ),
    update(question: QuestionView): void {
      rows.forEach(({ radio, mark, why, node }, index) => {
        const [isRight, reason] = offersOf(question)[index]?.ruling ?? [];
        radio.checked = question.guess === radio.value;
        setAttribute(radio, "disabled", question.is_revealed);
        setAttribute(node, "data-ruling", reason === undefined ? false : isRight ? "right" : "wrong");
        const sign = `${isRight ? "✓" : "✗"}${radio.checked ? "\u00a0yours" : ""}`;
        setText(mark, reason === undefined ? "" : sign);
        setText(why, reason ?? "");
      });
    },
  };
}

function numberBox(first: QuestionView, actions: Actions): PromptPart {
  const box = element("input", { type: "text", name: "guess", autocomplete: "off", spellcheck: "false" });
  let isCommitting = false;
  const commit = (): boolean => {
    isCommitting = true;
    const isAccepted = actions.set("guess", box.value);
    isCommitting = false;
    setAttribute(box, "aria-invalid", !isAccepted && "true");
    return isAccepted;
  };
  const unit = first.prompt.kind === "number" ? first.prompt.label : "";
  let shown: string | undefined;
  return {
    node: element("label", {}, `${first.homework ? "Your answer" : "Your guess"} (${unit})`, box),
    commit,
    update({ guess, is_revealed }: QuestionView): void {
      // Text that has just been refused stays to be corrected.
      if (guess !== shown && (guess !== undefined || !isCommitting)) box.value = guess ?? "";
      shown = guess;
      setAttribute(box, "readonly", is_revealed);
    },
  };
}

function marker(): PromptPart {
  const node = element("p", {}, "Drag the marker in the figure to your guess, or use its arrow keys.");
  return { node, update: (question) => setAttribute(node, "hidden", question.is_revealed) };
}

function goal(_: QuestionView, actions: Actions): PromptPart {
  const node = element("p", {}, "Use the controls, and then check.");
  return { node, commit: () => !repeatRefusal(document) && actions.set("guess", "1"), update(): void {} };
}
