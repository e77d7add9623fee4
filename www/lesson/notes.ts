// The speaker's notes, in a second window. This page writes it, so it needs no address and no network.

import { button, element } from "../ui/dom.ts";
import { showNotice } from "../ui/notices.ts";
import { sentence } from "./maths.ts";

export interface Notes {
  /** The lesson, and the step's number in it. */
  place: string;
  name: string;
  /** Paragraph by paragraph. */
  notes: string[];
  /** The name of what follows. */
  next: string | undefined;
}

let opened: { window: Window; main: HTMLElement } | undefined;
let latest: Notes | undefined;

addEventListener("pagehide", () => opened?.window.close());

/** Without any, the window says that no step is on show. */
export function setNotes(notes: Notes | undefined): void {
  latest = notes;
  if (opened && !opened.window.closed) opened.main.replaceChildren(...written(notes));
}

function written(shown: Notes | undefined): HTMLElement[] {
  if (!shown) return [element("h1", {}, "No step is being presented")];
  const paragraphs = shown.notes;
  return [
    element("p", { class: "eyebrow" }, shown.place),
    element("h1", {}, ...sentence(shown.name)),
    element(
      "div",
      { class: "note", tabindex: 0 },
      ...paragraphs.map((words) => element("p", {}, ...sentence(words))),
      paragraphs.length > 0 ? "" : element("p", { class: "none" }, "This step has no note."),
    ),
    element(
      "p",
      { class: "coming" },
      ...(shown.next === undefined
        ? ["This is the last step."]
        : ["Next: ", element("b", {}, ...sentence(shown.next))]),
    ),
  ];
}

/** As if on this page, since a clicker's keys go to whichever window has the focus. */
function press(key: string): boolean {
  return dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true }));
}

export function openNotes(): void {
  if (opened && !opened.window.closed) {
    opened.window.focus();
    return;
  }
  const window = open("", "_blank", "popup,width=720,height=540");
  if (!window) {
    showNotice("The notes cannot be opened", ["Allow this page to open a window, and try again."]);
    return;
  }
  const { documentElement: root, head, body } = window.document;
  const main = element("main", { "aria-live": "polite" });
  const ways = element(
    "nav",
    { class: "ways", "aria-label": "Steps" },
    button("‹ Back", () => press("PageUp")),
    button("Next ›", () => press("PageDown"), { class: "primary" }),
  );
  // The theme's colours are on the root.
  for (const name of ["lang", "style", "data-theme"])
    root.setAttribute(name, document.documentElement.getAttribute(name) ?? "");
  const styles = [...document.querySelectorAll("style")].map((style) => style.cloneNode(true));
  head.append(element("title", {}, "Notes · Sparsity Lab"), ...styles);
  body.className = "speaker";
  body.append(main, ways);
  window.addEventListener("keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (isPlain && !press(event.key)) event.preventDefault();
  });
  opened = { window, main };
  setNotes(latest);
}
