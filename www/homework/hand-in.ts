// A student's last step: what they have answered, their name, and the file.

import type { LiveFigure } from "../figure/live.ts";
import type { Progress } from "../generated/engine.js";
import { sentence } from "../lesson/maths.ts";
import { showDialog } from "../ui/dialog.ts";
import { element, list, type Part, setAttribute, setText } from "../ui/dom.ts";
import { fileStem, save } from "../ui/save.ts";
import { browserStore } from "../ui/storage.ts";

/** What the student's name is stored as. */
export const STUDENT = "student";

export const FOR_PRACTICE =
  "This suits practice, not examination: every copy of the page can compute the answers, and a hand-in can be edited.";

function progressRow({ name }: Progress): Part<Progress> {
  const status = element("span");
  const node = element("li", {}, element("span", {}, ...sentence(name)), status);
  return {
    node,
    update({ is_answered, was_shown }: Progress): void {
      setText(
        status,
        `${is_answered ? "answered" : "not answered"}${was_shown ? ", and the answer was shown" : ""}`,
      );
      setAttribute(node, "data-answered", is_answered);
    },
  };
}

export function handInPart(figure: LiveFigure): Part<void> {
  const rows = list<Progress & { place: number }>(element("ol"), ({ place }) => String(place), progressRow);
  const name = element("input", { type: "text", name: "student", autocomplete: "name" });
  name.addEventListener("input", () => browserStore.remember(STUDENT, name.value));
  const [submit, status] = [
    element("button", { class: "primary" }, "Save my hand-in"),
    element("p", { role: "status" }),
  ];
  let saved: string | undefined;

  const update = (): void => {
    const stored = browserStore.recall(STUDENT) ?? "";
    if (name.value !== stored) name.value = stored;
    rows.update((figure.use((session) => session.progress()) ?? []).map((row, place) => ({ ...row, place })));
    const now = saved && figure.use((session) => session.handIn(name.value));
    if (now && !("value" in now && now.value === saved))
      setText(status, "Something has changed since you saved. Save again.");
    else if (!saved && browserStore.isFailing())
      setText(status, "This browser will not keep your answers, so save them before you leave.");
  };
  submit.addEventListener("click", (event) => {
    event.preventDefault();
    const reply = figure.use((session) => session.handIn(name.value));
    if (!reply) return;
    setAttribute(name, "aria-invalid", "refusal" in reply && "true");
    if ("refusal" in reply) {
      setText(status, `${reply.refusal}.`);
      name.focus();
      return;
    }
    saved = reply.value;
    browserStore.noteSaved(figure.use((session) => session.workName()) ?? "");
    const file = `hand-in-${fileStem(name.value, "student")}.json`;
    void save(file, new Blob([saved], { type: "application/json" }));
    setText(status, `Saved as ${file}. Nothing has been sent: give that file to your teacher.`);
  });
  update();
  const ways = element("div", { class: "ways" }, element("label", {}, "Your name", name), submit);
  return {
    node: element("form", { class: "hand-in" }, rows.node, ways, status, element("small", {}, FOR_PRACTICE)),
    update,
  };
}

export function showHandIn(figure: LiveFigure): void {
  showDialog("handing-in", "Hand in", handInPart(figure).node);
}
