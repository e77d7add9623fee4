// #/mark: a class's hand-ins, marked afresh by the engine.

import { dateOf, watchDrafts } from "../author/drafts.ts";
import { draftKeys } from "../author/versions.ts";
import { bytesOf } from "../engine/replies.ts";
import { type StandaloneJob, startJob } from "../engine/standalone-job.ts";
import type { Context } from "../figure/context.ts";
import { type ClassResults, markingJob, marksOf, type OtherKey } from "../generated/engine.js";
import { FOR_PRACTICE } from "../homework/hand-in.ts";
import { marksTable } from "../homework/table.ts";
import { sentence } from "../lesson/maths.ts";
import { button, element, setText } from "../ui/dom.ts";
import { showRefusal } from "../ui/notices.ts";
import { dropZone } from "../ui/pickers.ts";
import { fileStem, save, tableFile } from "../ui/save.ts";
import type { Scene } from "./scene.ts";

const MOST_FILES = 2000;
const MOST_BYTES = 50_000_000;
/** The marks follow a draft in another tab once its typing has paused so long. */
const PAUSE_MS = 500;

/** They stay while the page is open, so that the teacher can go and mend the lesson. */
let files: [name: string, bytes: Uint8Array, time: number][] = [];
/** The texts that the teacher has chosen by hand, the latest last. A mended text is another, and is chosen afresh. */
let matches: [edition: string, id: string][] = [];

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function isSame(one: Uint8Array, other: Uint8Array): boolean {
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}

/** Returns the reason if they are refused. A file that is here already is not added again. */
async function add(picked: File[]): Promise<string | undefined> {
  if (files.length + picked.length > MOST_FILES) return `At most ${MOST_FILES} files can be marked at once`;
  const [all, sizeOf] = [
    [...files],
    (it: typeof files): number => it.reduce((sum, [, bytes]) => sum + bytes.length, 0),
  ];
  for (const file of picked) {
    const bytes = await bytesOf(file);
    if (!all.some(([name, other]) => name === file.name && isSame(bytes, other)))
      all.push([file.name, bytes, file.lastModified]);
    if (sizeOf(all) > MOST_BYTES)
      return `These files hold over ${MOST_BYTES / 1e6} MB, and a hand-in has only a few kB`;
  }
  files = all;
  return undefined;
}

function keyName({ source, time }: ClassResults | OtherKey): string {
  return time > 0 ? `${source}, last changed ${dateOf(time)}` : source;
}

function otherKeys({ other_keys, students }: ClassResults, choose: (key: OtherKey) => void): HTMLElement {
  const rows = other_keys.map((key) => {
    const handIns = counted(key.hand_ins, key.are_skipped ? "skipped hand-in" : "hand-in");
    const words = `For the ${handIns} of “${key.edition_title}”: “${key.title}”, from ${keyName(key)}.`;
    return element(
      "li",
      { class: "ways" },
      element("span", {}, words),
      button("Mark by this text", () => choose(key)),
    );
  });
  return element(
    "details",
    { class: "other-keys", hidden: rows.length === 0, open: students.length === 0 },
    element("summary", {}, "Mark by another text"),
    element(
      "p",
      {},
      "Choose one only if its figures, and the order of its questions and choices, are as the students had them.",
    ),
    element("ul", {}, ...rows),
  );
}

function setAside({ set_aside, questions }: ClassResults): HTMLElement {
  const rows = set_aside.map(({ question, engine, students }) =>
    element(
      "li",
      {},
      element("b", {}, `Question ${question}, “`, ...sentence(questions[question - 1] ?? ""), "”,"),
      " is set aside for ",
      ...students.flatMap((name, index) => [index > 0 ? ", " : "", element("bdi", {}, name)]),
      `. It was answered in version ${engine}, whose “Your data” may give other numbers. Mark it in the page that was handed out.`,
    ),
  );
  return element(
    "ul",
    { class: "set-aside", hidden: rows.length === 0, tabindex: 0, "aria-label": "Answers set aside" },
    ...rows,
  );
}

/** To one decimal place. */
function mean(values: number[]): string {
  return (values.reduce((sum, value) => sum + value, 0) / values.length).toFixed(1);
}

export function markingScene({ engine }: Context): Scene {
  const heading = element("h1", { tabindex: -1 }, "Mark hand-ins");
  const [status, results] = [element("p", { role: "status" }), element("div", { class: "results" })];
  let job: StandaloneJob | undefined;
  let reading = Promise.resolve();

  const show = (marks: ClassResults, csv: string): void => {
    const { title, students, skipped, reworded } = marks;
    const [score, outOf] = [mean(students.map((it) => it.score)), mean(students.map((it) => it.out_of))];
    setText(
      status,
      `Marked ${counted(students.length, "hand-in")}${skipped.length > 0 ? `, and skipped ${counted(skipped.length, "file")}` : ""}.`,
    );
    const reasons = skipped.map(([file, why]) => element("li", {}, element("b", {}, file), ` ${why}.`));
    const download = (): Promise<void> => save(`marks-${fileStem(title, "lesson")}.csv`, tableFile(csv));
    results.replaceChildren(
      element(
        "ul",
        { class: "skipped", hidden: reasons.length === 0, tabindex: 0, "aria-label": "Skipped files" },
        ...reasons,
      ),
      otherKeys(marks, ({ edition, id }) => {
        matches.push([edition, id]);
        heading.focus();
        void mark();
      }),
    );
    if (students.length === 0) return;
    engine.hold(results, true);
    results.append(
      element(
        "div",
        { class: "ways" },
        element("h2", {}, ...sentence(title)),
        button("Save as CSV", download, { class: "primary" }),
      ),
      element(
        "p",
        {},
        `The mean score is ${score} of ${Number(outOf)}. The answers come from ${keyName(marks)}.`,
        reworded > 0 ? ` ${counted(reworded, "student")} had its questions in other words.` : "",
      ),
      setAside(marks),
      marksTable(marks, () => engine.hold(results, false)),
    );
  };
  const mark = async (): Promise<void> => {
    const opened = engine.guarded(() => engine.shared.texts()) ?? [];
    const lessons = [
      ...draftKeys(),
      ...opened.map((text) => ({ source: "the lesson that you opened", text, time: 0, draft: undefined })),
    ];
    const input = files.length > 0 ? engine.guarded(() => markingJob(files, lessons, matches)) : undefined;
    const [earlier, mine] = [
      job,
      input && startJob(engine.queue, { name: "marking", input, serial: undefined }),
    ];
    job = mine;
    earlier?.cancel();
    results.replaceChildren();
    setText(status, mine ? `Marking ${counted(files.length, "file")}…` : "");
    clear.hidden = !mine;
    const outcome = await mine?.outcome;
    const marked = outcome && engine.guarded(() => marksOf(outcome));
    if (marked) show(...marked);
    else if (mine && job === mine) setText(status, "Marking was cancelled. Add any file to start again.");
  };
  const takeFiles = (picked: File[]): boolean => {
    engine.hold(picked, true);
    reading = reading.then(async () => {
      const refusal = await add(picked);
      if (refusal) showRefusal(refusal);
      else if (heading.isConnected) void mark();
      engine.hold(picked, false);
    });
    return true;
  };
  const startAgain = (): void => {
    [files, matches] = [[], []];
    heading.focus();
    void mark();
  };
  const clear = button("Remove these files", startAgain, { class: "quiet" });
  // The page is still being opened.
  queueMicrotask(mark);
  const leaving = new AbortController();
  let pausing = 0;
  watchDrafts(() => {
    clearTimeout(pausing);
    pausing = window.setTimeout(mark, PAUSE_MS);
  }, leaving.signal);

  const lede = element(
    "p",
    { class: "lede" },
    "The engine works out each student’s answers again, so a file holds no mark to trust. If the lesson is your own and is not open here, add its Markdown file too.",
  );
  const zone = dropZone(
    {
      label: "Choose the files",
      hint: "or drop them anywhere here. They stay in this browser.",
      name: "hand-ins",
      isMultiple: true,
    },
    takeFiles,
  );
  return {
    node: element(
      "div",
      { class: "teacher-page marking" },
      heading,
      lede,
      zone,
      element("div", { class: "outcome-row" }, status, clear),
      results,
      element("small", {}, FOR_PRACTICE),
    ),
    heading,
    title: "Mark hand-ins",
    takeFiles,
    dispose(): void {
      leaving.abort();
      clearTimeout(pausing);
      job?.cancel();
    },
  };
}
