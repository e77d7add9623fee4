// The editor's choice of drafts: those in this browser, the built-in lessons to start from, and a file.

import { button, element, type Part } from "../dom.ts";
import { starters } from "../generated/engine.js";
import { showDialog } from "../shell/dialog.ts";
import {
  allDrafts,
  currentDraft,
  type Draft,
  deleteDraft,
  keepDraft,
  labelOf,
  newDraft,
  startDraft,
  titleOf,
} from "./drafts.ts";

/** The template is stored only once it has been changed. */
export function draftToOpen(): Draft {
  return currentDraft() ?? newDraft(starters()[0]?.[1] ?? "");
}

export function shelfPart(open: (draft: Draft) => void): Part<Draft> {
  let current: Draft | undefined;
  const drafts = element("select", { name: "draft", "aria-label": "Draft" });
  drafts.addEventListener("change", () => {
    const chosen = allDrafts().find(({ name }) => name === drafts.value);
    if (chosen) keepDraft(chosen);
    open(draftToOpen());
  });

  const start = (): void => {
    const choices = starters().map(([name, text]) =>
      button(name, () => {
        dialog.close();
        open(startDraft(text));
      }),
    );
    const dialog = showDialog(
      "starting",
      "Start a new draft",
      element("p", {}, "Your other drafts stay as they are. Start from a copy of:"),
      element("div", { class: "ways" }, ...choices),
    );
  };
  const remove = (): void => {
    const doomed = current;
    if (!doomed) return;
    const confirm = button("Delete it", () => {
      dialog.close();
      deleteDraft(doomed);
      open(draftToOpen());
    });
    const keep = button("Keep it", () => dialog.close(), { class: "primary" });
    const warning = element("p", {}, `“${titleOf(doomed.text)}” will be gone from this browser for good.`);
    const dialog = showDialog(
      "starting",
      "Delete this draft?",
      warning,
      element("div", { class: "ways" }, keep, confirm),
    );
  };

  return {
    node: element("div", { class: "ways" }, drafts, button("New…", start), button("Delete…", remove)),
    update(draft: Draft): void {
      current = draft;
      const all = [draft, ...allDrafts().filter(({ name }) => name !== draft.name)];
      drafts.replaceChildren(...all.map((it) => element("option", { value: it.name }, labelOf(it))));
    },
  };
}
