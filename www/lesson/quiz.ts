// A question's prediction and its answer.

import type { Actions } from "../figure/actions.ts";
import { steady } from "../figure/steady.ts";
import { repeatRefusal } from "../figure/typing.ts";
import type { Offer, QuestionView } from "../generated/engine.js";
import { button, element, type Part, setAttribute, setText } from "../ui/dom.ts";
import { sentence, setSentence } from "./maths.ts";

interface Setting {
  figure(): Actions;
  /** Whether the reveal needs a guess. */
  insists(): boolean;
  /** What shares the row of its button. */
  before?: Node[];
  after?: (Node | string)[];
  /** What shares the row of homework's way to give up. */
  below?: Node[];
}

export interface QuizPart extends Part<QuestionView> {
  /** Takes in what has been typed. Says whether there is a guess now, and asks for one if not. */
  commit(insists: boolean): boolean;
  dispose(): void;
}

/** Returns whether the text was accepted. */
type Guess = (text: string) => boolean;

interface PromptPart extends Part<QuestionView> {
  /** Returns whether what the reader has entered was accepted. */
  commit?(): boolean;
}

export function quizPart(
  first: QuestionView,
  { figure, insists, before = [], after = [], below = [] }: Setting,
): QuizPart {
  let question = first;
  const guess = (text: string): boolean => figure().set("guess", text);
  const prompt = { choice, number: numberBox, marker, goal }[first.prompt.kind](first, guess);
  const [feedback, answer] = [element("strong"), element("span", { "data-answer": true })];
  const result = steady("outcome", element("p", { role: "status", class: "result" }, feedback, " ", answer));
  const primary = element(
    "button",
    { class: "primary", name: "reveal" },
    first.is_checked ? "Check" : "Reveal",
  );
  const warning = element("small");
  const giveUp = element(
    "p",
    { class: "give-up" },
    warning,
    " ",
    button("Show the answer", () => figure().reveal()),
  );
  const showOwnWork = (): void => {
    figure().showOwnWork();
    primary.focus();
  };
  const [caution, leave] = [element("span"), button("Back to the question", showOwnWork, { class: "quiet" })];
  const remark = element("p", { class: "remark caution", role: "alert", hidden: true }, caution, " ", leave);
  const node = element(
    "form",
    { class: `quiz ${first.prompt.kind}` },
    prompt.node,
    result.node,
    first.is_checked ? remark : "",
    element("div", { class: "ways" }, ...before, primary, ...after),
    first.is_checked ? element("div", { class: "last-resorts" }, ...below, giveUp) : "",
  );

  const commit = (insists: boolean): boolean => {
    if (question.is_revealed) return true;
    if (prompt.commit?.() === false) return false;
    if (question.guess !== undefined || !insists) return true;
    setText(feedback, question.is_checked ? "Give your answer first." : "Predict first: any guess will do.");
    (node.querySelector("input") ?? document.querySelector<HTMLElement>("[data-handle=guess]"))?.focus();
    return false;
  };
  // A sandbox never fires `submit`, but Enter in the box still clicks this button.
  primary.addEventListener("click", (event) => {
    event.preventDefault();
    const isCheck = question.is_checked && !question.is_revealed;
    if (commit(isCheck || insists()) && !isCheck) figure().reveal();
  });

  const leaving = new AbortController();
  // A reload takes no focus from the box.
  addEventListener("beforeunload", () => node.querySelector<HTMLElement>("input:focus")?.blur(), {
    signal: leaving.signal,
    capture: true,
  });

  return {
    node,
    commit,
    dispose(): void {
      leaving.abort();
      result.dispose();
    },
    update(latest: QuestionView): void {
      question = latest;
      prompt.update(question);
      setText(feedback, question.feedback);
      setText(caution, question.caution);
      setAttribute(remark, "hidden", !question.caution);
      setAttribute(leave, "hidden", !(question.is_borrowed && question.is_revealed));
      setSentence(answer, question.answer?.text ?? "");
      setAttribute(answer, "data-value", question.answer ? JSON.stringify(question.answer.value) : false);
      setText(primary, question.is_revealed ? "Replay" : question.is_checked ? "Check" : "Reveal");
      setAttribute(node, "data-revealed", question.is_revealed);
      setText(
        warning,
        question.is_final
          ? "You have looked, so your hand-in keeps what you had then."
          : "If you look, your hand-in says so.",
      );
    },
  };
}

function offersOf({ prompt }: QuestionView): Offer[] {
  return prompt.kind === "choice" ? prompt.options : [];
}

function choice(first: QuestionView, guess: Guess): PromptPart {
  const rows = offersOf(first).map(({ label }, index) => {
    const radio = element("input", { type: "radio", name: "guess", value: index + 1 });
    radio.addEventListener("change", () => guess(radio.value));
    const [mark, why] = [element("em"), element("small")];
    return {
      radio,
      mark,
      why,
      node: element(
        "label",
        {},
        radio,
        element("span", {}, element("b", {}, ...sentence(label)), " ", mark),
        why,
      ),
    };
  });
  return {
    node: element(
      "div",
      { role: "radiogroup", "aria-label": "Your prediction" },
      ...rows.map((row) => row.node),
    ),
    // The choice may have come with a link.
    commit: () => !first.is_checked || rows.every(({ radio }) => !radio.checked || guess(radio.value)),
    update(question: QuestionView): void {
      rows.forEach(({ radio, mark, why, node }, index) => {
        const [isRight, reason] = offersOf(question)[index]?.ruling ?? [];
        radio.checked = question.guess === radio.value;
        setAttribute(radio, "disabled", question.is_revealed);
        setAttribute(node, "data-ruling", reason === undefined ? false : isRight ? "right" : "wrong");
        const sign = `${isRight ? "✓" : "✗"}${radio.checked ? "\u00a0yours" : ""}`;
        setText(mark, reason === undefined ? "" : sign);
        setSentence(why, reason ?? "");
      });
    },
  };
}

function numberBox(first: QuestionView, setGuess: Guess): PromptPart {
  const box = element("input", { type: "text", name: "guess", autocomplete: "off", spellcheck: "false" });
  let isCommitting = false;
  const commit = (): boolean => {
    isCommitting = true;
    const isAccepted = setGuess(box.value);
    isCommitting = false;
    setAttribute(box, "aria-invalid", !isAccepted && "true");
    return isAccepted;
  };
  // Homework keeps an answer that was typed, and left unchecked.
  if (first.is_checked) box.addEventListener("change", () => box.isConnected && commit());
  const unit = first.prompt.kind === "number" ? first.prompt.unit : "";
  let shown: string | undefined;
  return {
    node: element(
      "label",
      {},
      `${first.is_checked ? "Your answer" : "Your guess"}${unit && ` (${unit})`}`,
      box,
    ),
    commit,
    update({ guess, is_revealed }: QuestionView): void {
      // Text that has just been refused stays to be corrected.
      if (guess !== shown && (guess !== undefined || !isCommitting)) box.value = guess ?? "";
      shown = guess;
      setAttribute(box, "readonly", is_revealed);
    },
  };
}

function marker(first: QuestionView, guess: Guess): PromptPart {
  const node = element("p", {}, "Drag the marker in the figure to your guess, or use its arrow keys.");
  let placed: string | undefined;
  return {
    node,
    commit: () => !first.is_checked || placed === undefined || guess(placed),
    update(question: QuestionView): void {
      placed = question.guess;
      setAttribute(node, "hidden", question.is_revealed);
    },
  };
}

function goal(_: QuestionView, guess: Guess): PromptPart {
  const node = element("p", {}, "Use the controls, and then check.");
  return { node, commit: () => !repeatRefusal(document) && guess("1"), update(): void {} };
}
