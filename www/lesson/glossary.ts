// A term's definition, which opens under the line that uses it.

import { element } from "../dom.ts";
import { glossary, type Section } from "../generated/engine.js";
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

export function watchTerms(): void {
  let open: { term: HTMLElement; note: HTMLElement } | undefined;
  const close = (): void => {
    open?.term.setAttribute("aria-expanded", "false");
    open?.note.remove();
    open = undefined;
  };
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const [term, last] = [target.closest<HTMLElement>(".term"), open];
    const isInside = last?.note.contains(target) ?? false;
    if (isInside && !term) return;
    close();
    // A term inside a definition takes that definition's place.
    const anchor = isInside ? last?.term : term;
    if (!term || !anchor || term === last?.term) return;
    open = { term: anchor, note: definition(term.dataset.term ?? "") };
    anchor.setAttribute("aria-expanded", "true");
    anchor.parentElement?.after(open.note);
    if (isInside) anchor.focus({ preventScroll: true });
    open.note.scrollIntoView({ block: "nearest" });
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    if (open?.note.contains(document.activeElement)) open.term.focus();
    close();
  });
}
