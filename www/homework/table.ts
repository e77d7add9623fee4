// A class's marks as a table. Names and answers are strangers' text, and stay text.

import type { ClassResults, MarkedAnswer, Ruling, Student } from "../generated/engine.js";
import { sentence } from "../lesson/maths.ts";
import { element } from "../ui/dom.ts";

/** With more questions than this only the scores are shown. */
const MOST_COLUMNS = 30;
const CELLS_PER_FRAME = 200;

const SIGNS = { right: "✓", wrong: "✗", blank: "–", void: "no answer exists", set_aside: "set aside" };

/** The CSV has every digit. */
function brief(answer: string): string {
  const isNumber = answer !== "" && Number.isFinite(Number(answer));
  return isNumber ? String(Number(Number(answer).toPrecision(4))).replace(/^-/, "−") : answer;
}

function answerCell({ ruling, given, expected, tries, was_shown }: MarkedAnswer): HTMLElement {
  const notes = [
    ruling === "wrong" && `should be ${brief(expected)}`,
    tries > (ruling === "blank" ? 0 : 1) && `${tries} ${tries === 1 ? "try" : "tries"}`,
    was_shown && "answer shown",
  ];
  return element(
    "td",
    { "data-ruling": ruling },
    element("b", { role: "img", "aria-label": ruling.replace("_", " ") }, SIGNS[ruling]),
    ` ${brief(given)}`,
    element("small", {}, notes.filter(Boolean).join(" · ")),
  );
}

function studentRow(
  { name, file, variant, score, out_of, answers, has_namesake }: Student,
  columns: number,
): HTMLElement {
  const note = has_namesake ? `same name as another · ${file}` : variant === 1 ? "" : `variant ${variant}`;
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, element("bdi", {}, name), element("small", {}, note)),
    element("td", { "data-score": score }, `${score} of ${out_of}`),
    ...answers.slice(0, columns).map(answerCell),
  );
}

/** Its rows arrive over the next frames. `done` is called after the last, or once it has left the page. */
export function marksTable({ questions, students }: ClassResults, done: () => void): HTMLElement {
  const shown = questions.length <= MOST_COLUMNS ? questions : [];
  const heads = shown.map((name, index) => {
    const count = (ruling: Ruling): number =>
      students.filter(({ answers }) => answers[index]?.ruling === ruling).length;
    const [right, aside] = [count("right"), count("set_aside")];
    const marked = students.length - aside;
    const tally = [marked > 0 && `${right} of ${marked} right`, aside > 0 && `${aside} set aside`];
    const share = element("div", { class: "share-right" });
    share.style.setProperty("--share", `${(100 * right) / Math.max(marked, 1)}%`);
    return element(
      "th",
      { scope: "col" },
      element("span", {}, `${index + 1}. `, ...sentence(name)),
      share,
      element("small", {}, tally.filter(Boolean).join(" · ")),
    );
  });
  const body = element("tbody");
  const table = element(
    "table",
    {},
    element(
      "thead",
      {},
      element(
        "tr",
        {},
        element("th", { scope: "col" }, "Student"),
        element("th", { scope: "col" }, "Score"),
        ...heads,
      ),
    ),
    body,
  );
  table.style.setProperty("--questions", String(shown.length));
  const waiting = [...students];
  const addSome = (): void => {
    const some = waiting.splice(0, Math.ceil(CELLS_PER_FRAME / (shown.length + 2)));
    body.append(...some.map((student) => studentRow(student, shown.length)));
    if (waiting.length > 0 && table.isConnected) setTimeout(addSome, 16);
    else done();
  };
  setTimeout(addSome);
  const rest =
    shown === questions
      ? ""
      : element("p", {}, `The CSV has all ${questions.length} answers of each student.`);
  return element("div", { class: "marks", tabindex: 0, role: "group", "aria-label": "Marks" }, rest, table);
}
