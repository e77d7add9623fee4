// The editor's choice of drafts: those in this browser, the built-in lessons to start from, and a file.

import { starters } from "../generated/engine.js";
import { askFirst, showDialog } from "../ui/dialog.ts";
import { button, element, type Part } from "../ui/dom.ts";
import {
  allDrafts,
  currentDraft,
  type Draft,
  deleteDraft,
  labelOf,
  newDraft,
  startDraft,
  titleOf,
} from "./drafts.ts";
import { forgetVersions } from "./versions.ts";

/** The template is stored only once it has been changed. */
export function draftToOpen(): Draft {
  return currentDraft() ?? newDraft(starters()[0]?.[1] ?? "");
}

export function shelfPart(open: (draft: Draft) => void): Part<Draft> {
  let current: Draft | undefined;
  const drafts = element("select", { name: "draft", "aria-label": "Draft" });
  drafts.addEventListener("change", () => {
    const chosen = allDrafts().find(({ name }) => name === drafts.value);
    open(chosen ?? draftToOpen());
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
    const words = `“${titleOf(doomed.text)}” will be gone from this browser for good.`;
    askFirst({ title: "Delete this draft?", words, no: "Keep it", yes: "Delete it" }, () => {
      forgetVersions(doomed);
      deleteDraft(doomed);
      open(draftToOpen());
    });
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
