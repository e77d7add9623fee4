// Getting text and files out of the page, also where a sandbox blocks the clipboard and downloads.

import { showDialog } from "./dialog.ts";
import { button, element, setText } from "./dom.ts";

const IS_FRAMED = self !== top;

/** Text that can always be selected by hand, with a button that tries to copy it. */
export function copyable(label: string, rows: number): { node: HTMLElement; box: HTMLTextAreaElement } {
  const box = element("textarea", { readonly: true, rows, "aria-label": label });
  const status = element("span", { role: "status" });
  const copy = async (): Promise<void> => {
    box.select();
    // Frames are refused the newer call, and plain http has none.
    const copied =
      IS_FRAMED || !navigator.clipboard
        ? document.execCommand("copy")
        : await navigator.clipboard.writeText(box.value).then(
            () => true,
            () => false,
          );
    setText(status, copied ? "Copied." : "Selected: copy it by hand.");
  };
  const row = element("div", { class: "ways" }, button(`Copy ${label.toLowerCase()}`, copy), status);
  return { node: element("div", { class: "copyable" }, box, row), box };
}

export async function save(name: string, file: Blob): Promise<void> {
  const href = URL.createObjectURL(file);
  const release = (): void => URL.revokeObjectURL(href);
  if (!IS_FRAMED) {
    element("a", { href, download: name }).click();
    setTimeout(release, 10_000);
    return;
  }
  // A frame cannot tell whether its downloads are blocked, so it shows the file as well.
  const link = element("a", { href, download: name }, "Try downloading it");
  const note = element(
    "p",
    {},
    "An embedded page may not be allowed to download. ",
    link,
    ", or copy it from here.",
  );
  let content: HTMLElement = element("img", { src: href, alt: "The figure. Save it from its context menu." });
  if (!["image/png", "image/gif"].includes(file.type)) {
    const text = copyable("Text", 10);
    text.box.value = await file.text();
    content = text.node;
  }
  showDialog("file", name, note, content).addEventListener("close", release);
}

/** The byte-order mark makes spreadsheets read the file as UTF-8. */
export function tableFile(text: string | Blob): Blob {
  return new Blob(["\ufeff", text], { type: "text/csv" });
}

/** A file's name from someone's words, in any script. */
export function fileStem(words: string, otherwise: string): string {
  const letters = words.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...letters.join("-")].slice(0, 50).join("") || otherwise;
}
