// A modal dialog that exists only while it is open.

import { button, element } from "../dom.ts";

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

/** Says whether there was one. */
export function closeDialogs(): boolean {
  const open = document.querySelectorAll<HTMLDialogElement>("dialog[open]");
  for (const dialog of open) dialog.close();
  return open.length > 0;
}
