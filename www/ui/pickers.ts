// Asking the reader for files.

import { element } from "./dom.ts";

interface Picking {
  label: string;
  name: string;
  isMultiple?: boolean;
}

export function picker(
  { label, name, isMultiple = false }: Picking,
  take: (files: File[]) => void,
): HTMLElement {
  const input = element("input", { type: "file", name, multiple: isMultiple });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    // So that picking the same file again, once mended, is a change.
    input.value = "";
    if (files.length > 0) take(files);
  });
  return element("label", { class: "picker" }, label, input);
}

/** The whole page takes the drops. This says so. */
export function dropZone(picking: Picking & { hint: string }, take: (files: File[]) => void): HTMLElement {
  return element("div", { class: "drop-zone" }, picker(picking, take), element("span", {}, picking.hint));
}
