// The editor's text box, with its faulty lines marked.

import { element } from "../ui/dom.ts";

export interface Source {
  node: HTMLElement;
  box: HTMLTextAreaElement;
  /** The caret's, from 1. */
  line(): number;
  /** Puts the caret at the end of a line, and brings that into sight. */
  goTo(line: number): void;
  /** As if typed, so that it can be undone. Without a range it replaces the selection. */
  insert(text: string, range?: [start: number, end: number]): void;
  /** Where a line starts, or the text's end. */
  startOf(line: number): number;
  mark(lines: number[]): void;
}

function lineAt(text: string, place: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < place; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export function sourcePart(): Source {
  const box = element("textarea", {
    name: "source",
    "aria-label": "The lesson, in Markdown",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
  });
  // A text box cannot style a line, so an unseen copy behind it, which wraps alike, carries the marks.
  const copy = element("div");
  const behind = element("div", { class: "behind", "aria-hidden": "true" }, copy);
  let marked: number[] = [];
  let lineCount = 0;

  const startOf = (line: number): number => {
    const { value } = box;
    let at = 0;
    for (let passed = 1; passed < line && at < value.length; passed++)
      at = value.indexOf("\n", at) + 1 || value.length;
    return at;
  };
  const follow = (): void => {
    copy.style.translate = `0 ${-box.scrollTop}px`;
  };
  const draw = (lines: number[]): void => {
    const all = lines.length > 0 ? box.value.split("\n") : [];
    lineCount = all.length;
    copy.replaceChildren(
      ...lines.flatMap((line, index) => {
        const before = all.slice(lines[index - 1] ?? 0, line - 1);
        return [
          element("div", {}, before.map((text) => `${text}\n`).join("")),
          element("mark", { "data-line": line }, `${all[line - 1] ?? ""}\n`),
        ];
      }),
    );
    if (lines.length === 0) return;
    copy.style.width = `${box.clientWidth}px`;
    follow();
  };
  const line = (): number => lineAt(box.value, box.selectionStart);
  const mark = (lines: number[]): void => {
    marked = [...new Set(lines)].sort((one, other) => one - other);
    draw(marked);
  };
  box.addEventListener("scroll", () => marked.length > 0 && follow());
  box.addEventListener("input", () => {
    if (marked.length === 0) return;
    // Until the next check ends, the marks below the caret move with their lines.
    const added = lineAt(box.value, box.value.length) - lineCount;
    const edited = line() - Math.max(added, 0);
    mark(marked.map((at) => (at > edited ? Math.max(at + added, edited) : at)));
  });
  new ResizeObserver(() => draw(marked)).observe(box);

  return {
    node: element("div", { class: "source" }, behind, box),
    box,
    line,
    startOf,
    mark,
    goTo(wanted: number): void {
      const next = box.value.indexOf("\n", startOf(wanted));
      const end = next < 0 ? box.value.length : next;
      box.focus({ preventScroll: true });
      box.setSelectionRange(end, end);
      draw([wanted]);
      box.scrollTop = (copy.querySelector("mark")?.offsetTop ?? 0) - box.clientHeight / 3;
      draw(marked);
    },
    insert(text: string, range?: [number, number]): void {
      box.focus({ preventScroll: true });
      if (range) box.setSelectionRange(...range);
      document.execCommand("insertText", false, text);
    },
  };
}
