// A term's definition, which opens under the line that uses it.

import { glossary, type Section } from "../generated/engine.js";
import { element } from "../ui/dom.ts";
import { sentence } from "./maths.ts";
import { prose } from "./prose.ts";

let entries: Section[] | undefined;

function definition(name: string): HTMLElement {
  entries ??= glossary().sections;
  const entry = entries.find((it) => it.name.toLowerCase() === name.toLowerCase());
  const text = entry ? prose(entry.prose) : element("p", {}, "The glossary has no such term.");
  const title = element("b", { class: entry?.role ?? "" }, ...sentence(entry?.name ?? name));
  return element("span", { class: "definition", role: "note" }, title, text);
}

// Looked up each time, since a reference would keep a chapter that the reader has left.
const openTerm = (): HTMLElement | null => document.querySelector(".term[aria-expanded=true]");
const openNote = (): HTMLElement | null => document.querySelector(".definition");

function close(): void {
  openTerm()?.setAttribute("aria-expanded", "false");
  openNote()?.remove();
}

export function watchTerms(): void {
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const [term, last] = [target.closest<HTMLElement>(".term"), openTerm()];
    const isInside = openNote()?.contains(target) ?? false;
    if (isInside && !term) return;
    close();
    // A term inside a definition takes that definition's place.
    const anchor = isInside ? last : term;
    if (!term || !anchor || term === last) return;
    const note = definition(term.dataset.term ?? "");
    anchor.setAttribute("aria-expanded", "true");
    anchor.parentElement?.after(note);
    if (isInside) anchor.focus({ preventScroll: true });
    note.scrollIntoView({ block: "nearest" });
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    if (openNote()?.contains(document.activeElement)) openTerm()?.focus();
    close();
  });
}
