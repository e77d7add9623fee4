// On a projector a formula of several lines appears a line at a time, and what follows it waits for its last.

import { element, setAttribute } from "../ui/dom.ts";

export interface Lines {
  /** How many presses show them all. */
  count: number;
  show(presses: number): void;
}

/** Those after it in reading order, within `root`. Bare text is wrapped, so that it can be hidden. */
function following(node: Element, root: Element): Element[] {
  const found: Element[] = [];
  for (let at: Element | null = node; at && at !== root; at = at.parentElement) {
    for (let next = at.nextSibling; next; next = next.nextSibling) {
      if (next instanceof Text) {
        const wrapper = element("span", {}, next.data);
        next.replaceWith(wrapper);
        next = wrapper;
      }
      if (next instanceof Element) found.push(next);
    }
  }
  return found;
}

export function linesOf(root: Element): Lines {
  const tables = [...root.querySelectorAll("math[data-lines]")].flatMap(
    (math) => math.querySelector("mtable") ?? [],
  );
  const rows = tables.flatMap((table) => [...table.children].slice(1));
  let waiting: Element[] = [];
  return {
    count: rows.length,
    show(presses: number): void {
      for (const node of waiting) setAttribute(node, "data-waiting", false);
      const row = rows[presses];
      waiting = row ? [row, ...following(row, root)] : [];
      for (const node of waiting) setAttribute(node, "data-waiting", true);
    },
  };
}
