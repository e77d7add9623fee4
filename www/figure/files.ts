// Getting a table in, by file, drop or paste, and the predictions out.

import { button, element, type Part } from "../dom.ts";
import type { Control } from "../generated/engine.js";
import { save, tableFile } from "../share/save.ts";
import type { Actions } from "./actions.ts";

export function filePart({ label }: Control, actions: Actions): Part<unknown> {
  const picker = element("input", { type: "file", name: "file" });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    if (file) void actions.upload(file.name, file);
    // So that picking the same file again, once mended, is a change.
    picker.value = "";
  });
  const paste = element("input", {
    type: "text",
    placeholder: "or drop or paste a table",
    "aria-label": "Paste a table",
  });
  paste.addEventListener("input", () => {
    paste.value = "";
  });
  const node = element(
    "div",
    {},
    element("label", { class: "picker" }, label, picker),
    paste,
    element("small", {}, "It stays in this browser, and links omit it."),
  );
  return { node, update(): void {} };
}

/** The whole page takes drops and pastes, for as long as a file control is on it. The nearest one gets them. */
export function watchTransfers(figureOf: (picker: Element) => Actions | undefined): void {
  const pickerFor = ({ target }: Event): Element | null =>
    (target instanceof Element && target.closest("sparsity-figure")?.querySelector("[name=file]")) ||
    document.querySelector("[name=file]");
  const on = <Type extends keyof WindowEventMap>(
    type: Type,
    listener: (event: WindowEventMap[Type]) => void,
  ): void => addEventListener(type, (event) => pickerFor(event) && listener(event));
  const take = (event: Event, data: DataTransfer | null): void => {
    event.preventDefault();
    const picker = pickerFor(event);
    const actions = picker && figureOf(picker);
    // A spreadsheet puts both the cells' text and a picture of them on the clipboard.
    const [file, text] = [data?.files[0], data?.getData("text/plain")];
    if (text && !(file && event.type === "drop")) void actions?.upload("Pasted text", new Blob([text]));
    else if (file) void actions?.upload(file.name, file);
  };
  on("dragover", (event) => event.preventDefault());
  on("drop", (event) => take(event, event.dataTransfer));
  on("paste", (event) => {
    if (!(event.target instanceof Element && event.target.closest("[data-box], dialog")))
      take(event, event.clipboardData);
  });
}

export function downloadPart({ label }: Control, actions: Actions): Part<unknown> {
  const offer = (): Promise<void> => save("predictions.csv", tableFile(actions.download() ?? ""));
  return {
    node: element("div", { class: "button" }, button(label, offer, { name: "download" })),
    update(): void {},
  };
}
