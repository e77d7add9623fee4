// A modal dialog that exists only while it is open.

import { button, element } from "./dom.ts";

export function showDialog(name: string, title: string, ...content: Node[]): HTMLDialogElement {
  const close = button("×", () => node.close(), { class: "close", "aria-label": "Close" });
  const heading = element("h2", { id: `${name}-title` }, title);
  const node = element(
    "dialog",
    { class: name, "aria-labelledby": heading.id },
    element("div", {}, heading, close, ...content),
  );
  node.addEventListener("close", () => node.remove());
  // The content fills the dialog, so a click on the dialog itself is one on its backdrop.
  node.addEventListener("click", ({ target }) => target === node && node.close());
  document.body.append(node);
  node.showModal();
  return node;
}

interface Decision {
  title: string;
  /** What would happen. */
  words: string;
  /** The two buttons' labels. */
  no: string;
  yes: string;
}

/** For what cannot be taken back. Enter and Escape both decline. */
export function askFirst({ title, words, no, yes }: Decision, act: () => void): void {
  const decline = button(no, () => dialog.close(), { class: "primary", autofocus: true });
  const accept = button(yes, () => {
    dialog.close();
    act();
  });
  const ways = element("div", { class: "ways" }, decline, accept);
  const dialog = showDialog("starting", title, element("p", {}, words), ways);
}

/** Says whether there was one. */
export function closeDialogs(): boolean {
  const open = document.querySelectorAll<HTMLDialogElement>("dialog[open]");
  for (const dialog of open) dialog.close();
  return open.length > 0;
}
