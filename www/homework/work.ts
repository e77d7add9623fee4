// The few things that change a student's work as a whole. Each asks first.

import { bytesOf } from "../engine/replies.ts";
import type { Context } from "../figure/context.ts";
import type { Link } from "../generated/engine.js";
import { askFirst, showDialog } from "../ui/dialog.ts";
import { button, element, type Part, setText } from "../ui/dom.ts";
import { linksPart } from "../ui/links.ts";
import { showNotice } from "../ui/notices.ts";
import { dropZone } from "../ui/pickers.ts";
import { browserStore } from "../ui/storage.ts";
import { STUDENT } from "./hand-in.ts";

const ANSWER_SHEET = "sheet=answers";

function startAfresh({ page, engine }: Context, changed: () => void): void {
  const words =
    "This removes the name, and all the answers to this homework, from this browser for good. If they are someone else’s, let them save their hand-in first.";
  askFirst({ title: "Start afresh?", words, no: "Keep the answers", yes: "Remove them" }, () => {
    page.use((session) => session.startAfresh());
    browserStore.forget(STUDENT);
    engine.catchUp();
    changed();
  });
}

function carryOn(context: Context, changed: () => void): void {
  const { page, engine } = context;
  const refusal = element("p", { role: "status" });
  const take = async (file: File): Promise<void> => {
    const bytes = await bytesOf(file);
    const reply = dialog.open ? page.use((session) => session.resumption(bytes)) : undefined;
    if (!reply) return;
    if ("refusal" in reply) return setText(refusal, `${file.name} ${reply.refusal}.`);
    const { name, link, replaces_work } = reply.value;
    const resume = (): void => {
      page.use((session) => session.carryOn(bytes));
      browserStore.remember(STUDENT, name);
      engine.catchUp();
      context.go(link);
      changed();
      showNotice("Your answers are back", [
        `They are as in ${file.name}. Save a new hand-in when you are done.`,
      ]);
    };
    dialog.close();
    const words = `This browser has answers that ${file.name} does not. They will be gone for good.`;
    if (!replaces_work) resume();
    else askFirst({ title: "Replace these answers?", words, no: "Keep them", yes: "Replace them" }, resume);
  };
  const takeFirst = ([file]: File[]): void => void (file && take(file));
  const dialog = showDialog(
    "starting",
    "Carry on from a hand-in",
    element("p", {}, "A hand-in that you saved brings back your answers and your numbers, in any browser."),
    dropZone({ label: "Choose the file", hint: "or drop it here.", name: "own-hand-in" }, takeFirst),
    refusal,
  );
  // Anywhere else on the page, it would go to be marked.
  dialog.addEventListener("drop", (event) => {
    event.preventDefault();
    takeFirst([...(event.dataTransfer?.files ?? [])]);
  });
}

/** `changed` is called once the work has been replaced. */
export function workButtons(context: Context, changed: () => void = () => {}): HTMLElement {
  return element(
    "div",
    { class: "own-work" },
    button("Start afresh", () => startAfresh(context, changed), { class: "quiet" }),
    button("Carry on from a hand-in", () => carryOn(context, changed), { class: "quiet" }),
  );
}

/** The links to the exercises' worksheets. That to the answers is recorded, as its address alone is not. */
export function worksheetLinksPart(context: Context): Part<Link[]> {
  const { page } = context;
  const links = linksPart(element("nav", { class: "worksheet-links", "aria-label": "Worksheet" }));
  links.node.addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a")?.getAttribute("href");
    if (!link?.includes(ANSWER_SHEET) || page.state?.page.link.includes(ANSWER_SHEET)) return;
    if (page.use((session) => session.progress())?.every(({ was_shown }) => was_shown)) return;
    event.preventDefault();
    const words =
      "Your hand-in will say that you have seen every answer, and will keep yours as they are now, blank ones too.";
    askFirst({ title: "Show all the answers?", words, no: "Not yet", yes: "Show them" }, () => {
      context.go(link);
      page.use((session) => session.recordShown());
    });
  });
  return links;
}
