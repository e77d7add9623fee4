// A table may have thousands of columns, and building a row for each would hold up the page.

import { button } from "../ui/dom.ts";

const BUILT_AT_ONCE = 200;

/** Fills `holder` with the first rows. Returns a button that adds the rest, if there are more. */
export function longList<Item>(
  holder: HTMLElement,
  items: Item[],
  row: (item: Item, index: number) => HTMLElement,
): HTMLElement | "" {
  holder.append(...items.slice(0, BUILT_AT_ONCE).map(row));
  if (items.length <= BUILT_AT_ONCE) return "";
  const addRest = (): void => {
    const rest = items.slice(BUILT_AT_ONCE).map((item, index) => row(item, BUILT_AT_ONCE + index));
    holder.append(...rest);
    rest[0]?.setAttribute("tabindex", "-1");
    rest[0]?.focus();
    node.remove();
  };
  const node = button("Show the rest", addRest, { class: "offer show-all" });
  return node;
}
