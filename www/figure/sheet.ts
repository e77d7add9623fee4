// A chapter's table of results.

import type { Page, Sheet } from "../generated/engine.js";
import { element, type Part, setAttribute, setText, whenChanged } from "../ui/dom.ts";

export function sheetPart(): Part<Page> {
  const [caption, holder] = [
    element("p"),
    element("div", { tabindex: 0, role: "group", "aria-label": "Table" }),
  ];
  const node = element("div", { class: "sheet", hidden: true }, caption, holder);
  const row = (tag: "th" | "td", cells: string[]): HTMLElement =>
    element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const build = whenChanged(({ head, rows }: Sheet) => {
    const body = element("tbody", {}, ...rows.map((cells) => row("td", cells)));
    holder.replaceChildren(element("table", {}, element("thead", {}, row("th", head)), body));
  });
  return {
    node,
    update({ sheet }: Page): void {
      setAttribute(node, "hidden", !sheet);
      if (!sheet) return;
      setText(caption, sheet.caption);
      build(sheet);
    },
  };
}
