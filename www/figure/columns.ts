// The reader's columns, each with a menu for its role. Their names and cells stay text.

import type { Analysis, ColumnView } from "../generated/engine.js";
import { element, type Part, setAttribute, whenChanged } from "../ui/dom.ts";
import type { Actions } from "./actions.ts";
import { longList } from "./long-list.ts";

export function columnsPart(actions: Actions): Part<Analysis | undefined> {
  const node = element("div", { class: "column-list", hidden: true });
  let latest: Analysis | undefined;
  let menus: HTMLSelectElement[] = [];

  const showRole = (select: HTMLSelectElement, column: number): void => {
    const role = latest?.columns[column]?.role ?? "";
    if (select.value !== role) select.value = role;
    // On the row, where paper can show it too.
    if (select.parentElement) setAttribute(select.parentElement, "data-is", role);
    // The target changes when another column is made it.
    for (const option of select.options)
      setAttribute(option, "disabled", role === "target" && option.value !== role);
  };
  const row = ({ name, sample }: Omit<ColumnView, "role">, column: number): HTMLElement => {
    const select = element(
      "select",
      { "data-role": column + 1, "data-column": name, "aria-label": `Role of ${name}` },
      ...(latest?.roles ?? []).map(({ id, label }) => element("option", { value: id }, label)),
    );
    select.addEventListener("change", () =>
      select.value === "target"
        ? actions.set("target", `${column + 1}`)
        : actions.set("roles", `${column + 1}-${select.value}`),
    );
    const words = element("div", {}, element("b", {}, name), element("small", {}, sample));
    const item = element("li", {}, words, select);
    menus.push(select);
    showRole(select, column);
    return item;
  };
  const build = whenChanged((columns: Omit<ColumnView, "role">[]) => {
    const holder = element("ul", { "aria-label": "Columns and their roles" });
    menus = [];
    node.replaceChildren(holder, longList(holder, columns, row));
    node.scrollTop = 0;
  });

  return {
    node,
    update(analysis): void {
      latest = analysis;
      setAttribute(node, "hidden", !analysis?.columns.length);
      if (!analysis) return;
      build(analysis.columns.map(({ name, sample }) => ({ name, sample })));
      menus.forEach(showRole);
    },
  };
}
