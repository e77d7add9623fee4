// The ways into the editor, from a chapter and from a lesson.

import { accepted } from "../engine/replies.ts";
import type { Context } from "../figure/context.ts";
import { button, element } from "../ui/dom.ts";
import { showNotice } from "../ui/notices.ts";
import { currentDraft, keepDraft, newDraft, openEditorAtEnd, startDraft, titleOf } from "./drafts.ts";
import { showPublishing } from "./publish.ts";
import { noteShared } from "./versions.ts";

/** Appends the chapter's present state to the current draft. */
export function addButton({ page }: Context): HTMLElement {
  const add = (): void => {
    page.finishTravel();
    const draft = currentDraft() ?? newDraft("# My lesson\n");
    const added = accepted(
      page.use((session) => session.addedTo(draft.text)),
      "This cannot be added",
    );
    if (!added) return;
    const { text, number, has_new_table } = added;
    const isStored = keepDraft({ ...draft, text });
    openEditorAtEnd();
    showNotice(`Added to “${titleOf(text)}” as step ${number}`, [
      ...(has_new_table
        ? ["The table’s columns that are in use are now in the lesson, for all who get it."]
        : []),
      ...(isStored ? [] : ["This browser will not keep the draft, so save it from the editor."]),
      element("a", { href: "#/edit" }, "Write its words in the editor"),
    ]);
  };
  return button("Add to my lesson", add, { class: "add-step" });
}

/** Its link is about to be handed out. */
export function noteOpenLessonShared({ page, engine }: Context): void {
  const text = page.use((session) => (session.isOwnLesson() ? session.lessonText() : undefined));
  if (text !== undefined) noteShared(engine, text);
}

/** For the lesson that is open. None if there is none. */
export function lessonButtons(context: Context): HTMLElement[] {
  const { page, engine } = context;
  const [text, isOwn, isHomework] =
    page.use(
      (session) => [session.lessonText(), session.isOwnLesson(), session.progress().length > 0] as const,
    ) ?? [];
  if (text === undefined) return [];
  const edit = (): void => {
    startDraft(text);
    if (isOwn) noteShared(engine, text);
    context.go("#/edit");
  };
  return [
    button("Edit a copy", edit),
    ...(isOwn ? [button("Share the lesson", () => showPublishing(engine, text))] : []),
    ...(isHomework ? [button("Mark hand-ins", () => context.go("#/mark"))] : []),
  ];
}
