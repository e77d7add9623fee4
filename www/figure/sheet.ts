// A chapter's table, with a menu for each column's role. Its cells may be a user's own text, and stay text.

import type { Page, Sheet } from "../generated/engine.js";
import { element, type Part, setAttribute, setText } from "../ui/dom.ts";
import type { Actions } from "./actions.ts";

export function sheetPart(actions: Actions): Part<Page> {
  const [caption, holder] = [
    element("p"),
    element("div", { tabindex: 0, role: "group", "aria-label": "Table" }),
  ];
  const node = element("div", { class: "sheet", hidden: true }, caption, holder);
  let shown: string | undefined;
  let menus: HTMLSelectElement[] = [];

  const menu = ({ choices }: Sheet, name: string, column: number): HTMLSelectElement => {
    const options = choices.map(({ id, label }) => element("option", { value: id }, label));
    const select = element(
      "select",
      { "data-role": column + 1, "aria-label": `Role of ${name}` },
      ...options,
    );
    select.addEventListener("change", () =>
      select.value === "target"
        ? actions.set("target", `${column + 1}`)
        : actions.set("roles", `${column + 1}-${select.value}`),
    );
    return select;
  };
  const build = (sheet: Sheet): void => {
    const row = (tag: "th" | "td", cells: (Node | string)[]): HTMLElement =>
      element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
    menus = sheet.choices.length > 0 ? sheet.head.map((name, column) => menu(sheet, name, column)) : [];
    const head = element("thead", {}, row("th", sheet.head), menus.length > 0 ? row("td", menus) : "");
    holder.replaceChildren(
      element("table", {}, head, element("tbody", {}, ...sheet.rows.map((cells) => row("td", cells)))),
    );
  };

  return {
    node,
    update({ sheet }: Page): void {
      setAttribute(node, "hidden", !sheet);
      if (!sheet) return;
      setText(caption, sheet.caption);
      const content = JSON.stringify([sheet.head, sheet.rows]);
      if (content !== shown) build(sheet);
      shown = content;
      menus.forEach((select, column) => {
        const role = sheet.roles[column] ?? "";
        if (select.value !== role) select.value = role;
        setAttribute(select, "data-is", role);
        // The target changes when another column is made it.
        for (const option of select.options)
          setAttribute(option, "disabled", role === "target" && option.value !== role);
      });
    },
  };
}
