// Getting a table in, by file, drop or paste, and the predictions out.

import type { Control } from "../generated/engine.js";
import { button, element, type Part } from "../ui/dom.ts";
import { showRefusal } from "../ui/notices.ts";
import { save } from "../ui/save.ts";
import type { Actions } from "./actions.ts";
import { isModel, showForecasting } from "./forecast.ts";
import { typed } from "./table-files.ts";
import { pasteBox, transferred } from "./transfers.ts";

export function filePart({ label }: Control, actions: Actions): Part<unknown> {
  const picker = element("input", { type: "file", name: "file" });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    if (file) takeFile(actions, file);
    // So that picking the same file again, once mended, is a change.
    picker.value = "";
  });
  const node = element(
    "div",
    {},
    element("label", { class: "picker" }, label, picker),
    pasteBox("Paste a table"),
    element("small", {}, "It stays in this browser, and links omit it."),
  );
  return { node, update(): void {} };
}

/** The whole page takes drops and pastes, for as long as a file control is on it. The nearest one gets them. */
export function watchTransfers(figureOf: (picker: Element) => Actions | undefined): void {
  const pickerFor = ({ target }: Event): Element | null =>
    (target instanceof Element && target.closest("sparsity-figure")?.querySelector("[name=file]")) ||
    document.querySelector("[name=file]");
  const take = (event: ClipboardEvent | DragEvent): void => {
    const picker = pickerFor(event);
    if (!picker) return;
    if (document.querySelector("dialog[open]")) {
      if (event.type === "drop") event.preventDefault();
      return;
    }
    const [actions, [file]] = [figureOf(picker), transferred(event)];
    if (actions && file) takeFile(actions, file);
  };
  addEventListener("dragover", (event) => pickerFor(event) && event.preventDefault());
  addEventListener("drop", take);
  addEventListener("paste", take);
}

export function downloadPart({ key, label, widget }: Control, actions: Actions): Part<unknown> {
  const name = widget.kind === "download" ? widget.file : "";
  const offer = async (): Promise<void> => {
    const made = await actions.download(key);
    if (made?.report.refusal) showRefusal(`${name}: ${made.report.refusal.before}`);
    else if (made) await save(name, typed(name, made.file));
  };
  return {
    node: element("div", { class: "button" }, button(label, offer, { name: key })),
    update(): void {},
  };
}

export function predictPart({ key, label }: Control, actions: Actions): Part<{ has_model: boolean }> {
  let hasModel = false;
  return {
    node: element(
      "div",
      { class: "button" },
      button(label, () => showForecasting(actions, hasModel), { name: key }),
    ),
    update({ has_model }: { has_model: boolean }): void {
      hasModel = has_model;
    },
  };
}

/** A saved model is opened to predict with, and anything else is a table to fit. */
function takeFile(actions: Actions, file: File): void {
  if (isModel(file)) showForecasting(actions, false, file);
  else void actions.upload(file.name, file);
}
