// Getting a table in, by file, drop or paste, and the predictions out.

import { accepted } from "../engine/replies.ts";
import type { Control } from "../generated/engine.js";
import { button, element, type Part } from "../ui/dom.ts";
import { save, tableFile } from "../ui/save.ts";
import type { Actions } from "./actions.ts";
import { showForecasting } from "./forecast.ts";

export function filePart({ label }: Control, actions: Actions): Part<unknown> {
  const picker = element("input", { type: "file", name: "file" });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    if (file) takeFile(actions, file);
    // So that picking the same file again, once mended, is a change.
    picker.value = "";
  });
  const paste = element("input", {
    type: "text",
    placeholder: "or drop or paste it",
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
    else if (file && actions) takeFile(actions, file);
  };
  on("dragover", (event) => event.preventDefault());
  on("drop", (event) => {
    if (document.querySelector("dialog[open]")) event.preventDefault();
    else take(event, event.dataTransfer);
  });
  on("paste", (event) => {
    if (!(event.target instanceof Element && event.target.closest("[data-box], dialog")))
      take(event, event.clipboardData);
  });
}

export function downloadPart({ key, label, widget }: Control, actions: Actions): Part<unknown> {
  const name = widget.kind === "download" ? widget.file : "";
  const offer = async (): Promise<void> => {
    const made = accepted(await actions.download(key), name);
    if (made) await save(name, name.endsWith(".csv") ? tableFile(made.file) : made.file);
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
  if (file.name.toLowerCase().endsWith(".json")) showForecasting(actions, false, file);
  else void actions.upload(file.name, file);
}
