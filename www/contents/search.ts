// The search box and its results: on the contents page, and in a dialog from anywhere else.

import type { Context } from "../figure/context.ts";
import type { Found, Kind, Piece } from "../generated/engine.js";
import { formula, sentence } from "../lesson/maths.ts";
import { closeDialogs, showDialog } from "../ui/dialog.ts";
import { button, element, setAttribute } from "../ui/dom.ts";

const EXAMPLES = ["ARD", "marginal likelihood", "Student-t", "lasso", "eq 16"];
const KINDS: Partial<Record<Kind, string>> = { chapter: "Chapter", lesson: "Lesson", page: "For teachers" };

export function openSearch(context: Context): void {
  closeDialogs();
  const onPage = document.querySelector<HTMLInputElement>("main .search input");
  if (onPage) {
    onPage.focus();
    onPage.select();
    return;
  }
  const box = searchBox(context, () => dialog.close());
  const dialog = showDialog("finder", "Search", box);
  box.querySelector("input")?.focus();
}

/** Escape calls `leave`, or without one empties the box. */
export function searchBox(context: Context, leave?: () => void): HTMLElement {
  const id = leave ? "dialog-results" : "page-results";
  const input = element("input", {
    type: "text",
    role: "combobox",
    placeholder: "Search for a word or an equation",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "aria-label": "Search",
    "aria-autocomplete": "list",
    "aria-controls": id,
  });
  const status = element("p", { role: "status" });
  const results = element("div", { id, role: "listbox", "aria-label": "Results" });
  const tryOut = (query: string): void => {
    input.value = query;
    input.focus();
    update();
  };
  const examples = element(
    "div",
    { class: "examples" },
    "Try",
    ...EXAMPLES.map((query) => button(query, () => tryOut(query))),
  );
  const panel = element("div", { class: "findings" }, status, results, examples);
  const node = element("div", { class: "search", role: "search" }, input, panel);

  let options: HTMLElement[] = [];
  let active = 0;
  const activate = (place: number): void => {
    active = place;
    for (const [index, option] of options.entries())
      setAttribute(option, "aria-selected", String(index === active));
    setAttribute(input, "aria-activedescendant", options[active]?.id ?? false);
  };
  const option = (found: Found, place: number): HTMLElement => {
    const { kind, title, within, excerpt, href } = found;
    const anchor = element(
      "a",
      { id: `${id}-${place}`, role: "option", href, tabindex: -1 },
      element("b", {}, ...sentence(title)),
      element("small", {}, KINDS[kind] ?? within),
      element("span", {}, ...excerpt.flatMap(shown)),
    );
    anchor.addEventListener("pointermove", () => activate(place));
    anchor.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      visit(context, found);
    });
    return anchor;
  };
  const update = (): void => {
    const query = input.value.trim();
    const { found = [], remark } = (query ? context.page.use((it) => it.search(query)) : undefined) ?? {};
    options = found.map(option);
    results.replaceChildren(...options);
    results.scrollTop = 0;
    results.hidden = found.length === 0;
    examples.hidden = found.length > 0;
    const count = found.length === 1 ? "1 result" : `${found.length} results`;
    const nothing = query && `Nothing matches “${query}”. Fewer words, or the start of one, may do.`;
    status.textContent = remark ?? (found.length > 0 ? count : nothing);
    status.classList.toggle("unseen", remark === undefined && nothing !== status.textContent);
    setAttribute(input, "aria-expanded", String(found.length > 0));
    activate(0);
  };

  input.addEventListener("input", update);
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(step || ["Enter", "Escape"].includes(event.key))) return;
    event.preventDefault();
    if (event.key === "Enter") options[active]?.click();
    else if (step) {
      activate((active + step + options.length) % Math.max(options.length, 1));
      options[active]?.scrollIntoView({ block: "nearest" });
    } else if (leave) leave();
    else tryOut("");
  });
  // The box keeps the focus, without which the results would go before the click came.
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  update();
  return node;
}

function shown({ kind, text }: Piece): (Node | string)[] {
  if (kind === "formula") return [formula(text)];
  const word = text.trimEnd();
  return kind === "match" ? [element("mark", {}, word), text.slice(word.length)] : [text];
}

function visit(context: Context, { href, heading }: Found): void {
  context.go(href);
  if (heading !== undefined) document.querySelectorAll(".chapter article h2")[heading]?.scrollIntoView();
}
