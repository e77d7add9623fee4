// The three ways to hand a lesson out, none of which needs a server.

import type { Engine } from "../engine/engine.ts";
import { accepted } from "../engine/replies.ts";
import { withoutComments } from "../generated/engine.js";
import { addressForm, ownAddress, publicAddress } from "../share/address.ts";
import { showDialog } from "../ui/dialog.ts";
import { button, element } from "../ui/dom.ts";
import { copyable, fileStem, save } from "../ui/save.ts";
import { titleOf } from "./drafts.ts";
import { standalonePage } from "./standalone.ts";
import { noteShared } from "./versions.ts";

export function saveMarkdown(text: string): Promise<void> {
  return save(`${fileStem(titleOf(text), "lesson")}.md`, new Blob([text], { type: "text/markdown" }));
}

function way(title: string, words: string, ...content: (Node | string)[]): HTMLElement {
  return element("section", {}, element("h3", {}, title), element("p", {}, words), ...content);
}

/** `remarks` come first. */
export function showPublishing(engine: Engine, text: string, remarks: string[] = []): void {
  const links = accepted(
    engine.guarded(() => engine.shared.keep(text)),
    "This cannot be shared",
  );
  if (!links) return;
  const unkept = noteShared(engine, text)
    ? []
    : ["This browser will not keep this version. Save its Markdown, to mark the hand-ins by."];
  const link = copyable("Link", 2);
  const fill = (): void => {
    link.box.value = (publicAddress() ?? ownAddress()) + links.packed;
  };
  fill();
  const forReaders = withoutComments(text);
  const hasComments = forReaders !== text;
  const savePage = (carried: string, suffix = ""): Promise<void> =>
    save(`${fileStem(titleOf(text), "lesson")}${suffix}.html`, standalonePage(carried));
  const row = (...nodes: (Node | string)[]): HTMLElement => element("div", { class: "ways" }, ...nodes);
  showDialog(
    "publish",
    "Share this lesson",
    ...[...remarks, ...unkept].map((remark) => element("p", { class: "remark" }, remark)),
    way(
      "As a web page",
      `One file that opens on your lesson with a double-click, with no network.${hasComments ? " Only a presenter’s copy holds your comments, as speaker’s notes." : ""}`,
      row(
        button("Save the page", () => savePage(forReaders), {
          class: "primary",
          "data-export": "lesson.html",
        }),
        hasComments ? button("Save a presenter’s copy", () => savePage(text, "-presenter")) : "",
      ),
    ),
    links.packed
      ? way(
          "As a link",
          "The whole lesson is inside it, so any copy of Sparsity Lab opens it.",
          link.node,
          addressForm(fill),
        )
      : way("As a link", "This lesson is too long to fit in a link. Share one of the files."),
    way(
      "As Markdown",
      `The text itself, to keep, or for someone else to open or change.${hasComments ? " It holds your comments, which the link does not." : ""}`,
      row(button("Save the Markdown", () => saveMarkdown(text), { "data-export": "lesson.md" })),
    ),
  );
}
