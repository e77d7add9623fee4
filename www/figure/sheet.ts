// A chapter's table. Its cells may be a user's own text, and stay text.

import { element, type Part, setAttribute } from "../dom.ts";
import type { Page } from "../generated/engine.js";

export function sheetPart(): Part<Page> {
  const node = element("div", { class: "sheet", hidden: true });
  let shown: string | undefined;
  return {
    node,
    update({ sheet }: Page): void {
      setAttribute(node, "hidden", !sheet);
      const content = JSON.stringify(sheet);
      if (!sheet || content === shown) return;
      shown = content;
      const row = (tag: "th" | "td", cells: string[]): HTMLElement =>
        element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
      const table = element(
        "table",
        {},
        element("thead", {}, row("th", sheet.head)),
        element("tbody", {}, ...sheet.rows.map((cells) => row("td", cells))),
      );
      node.replaceChildren(
        element("p", {}, sheet.caption),
        element("div", { tabindex: 0, role: "group", "aria-label": "Table" }, table),
      );
    },
  };
}
