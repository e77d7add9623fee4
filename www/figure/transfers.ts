// Tables that arrive by a drop or a paste.

import { element } from "../ui/dom.ts";

/** A phone can paste only into a box. The page takes the paste itself, so the box stays empty. */
export function pasteBox(label: string): HTMLElement {
  const box = element("input", { type: "text", placeholder: "or drop or paste it", "aria-label": label });
  box.addEventListener("input", () => {
    box.value = "";
  });
  return box;
}

/** Nothing, for a paste that is meant for a control's own box. */
export function transferred(event: ClipboardEvent | DragEvent): File[] {
  const isPaste = "clipboardData" in event;
  if (isPaste && event.target instanceof Element && event.target.closest("[data-box]")) return [];
  event.preventDefault();
  const data = isPaste ? event.clipboardData : event.dataTransfer;
  const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain")];
  // A spreadsheet puts both the cells' text and a picture of them on the clipboard.
  return text && (isPaste || files.length === 0) ? [new File([text], "Pasted text")] : files;
}
