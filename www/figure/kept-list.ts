// What a fit kept: every weight by name, with its sd and its place among the others.

import type { KeptEntry, KeptList, Page, WeightView } from "../generated/engine.js";
import { element, type Part, setAttribute, whenChanged } from "../ui/dom.ts";
import { longList } from "./long-list.ts";
import { type Accept, remark } from "./remarks.ts";

export function keptListPart(accept: Accept): Part<Page> {
  const node = element("div", { class: "kept-list", hidden: true });
  const build = whenChanged((list: KeptList) => {
    const body = element("tbody");
    const [kept, pruned] = [false, true].map((is) =>
      list.entries.filter((entry) => isPruned(entry) === is),
    ) as [KeptEntry[], KeptEntry[]];
    const heading =
      pruned.length > 0 ? [`Pruned to exactly 0: ${pruned.length} of ${list.entries.length}`] : [];
    const colspan = row(list, list.constant).children.length;
    const showAll = longList(body, [...kept, list.constant, ...heading, ...pruned], (item) =>
      typeof item === "string"
        ? element("tr", { class: "pruned-heading" }, element("td", { colspan }, item))
        : row(list, item),
    );
    const table = element(
      "table",
      { style: `--zero: ${list.zero}`, "data-classes": list.classes.length > 0 },
      head(list),
      body,
    );
    node.replaceChildren(
      element("p", {}, list.caption, " ", element("span", { class: "legend" }, list.legend)),
      list.offer ? remark(list.offer, accept) : "",
      element("div", { tabindex: 0, role: "group", "aria-label": "Weights" }, table, showAll),
    );
  });
  return {
    node,
    update({ analysis, is_stale }: Page): void {
      const list = analysis?.kept;
      setAttribute(node, "hidden", !list);
      if (!list) return;
      setAttribute(node, "data-of", list.is_of_columns ? "columns" : "rows");
      setAttribute(node, "data-stale", is_stale);
      build(list);
    },
  };
}

function head({ classes, has_sds, is_of_columns, constant }: KeptList): HTMLElement {
  const title = (words: string): HTMLElement => element("th", { scope: "col" }, words);
  const titles = (): (HTMLElement | "")[] => [
    title("weight"),
    has_sds ? title("sd") : "",
    is_of_columns ? element("td", { class: "interval" }) : "",
  ];
  // A phone hides the bars, so a class's name does not span them.
  const named = (name: string): (HTMLElement | "")[] => [
    element("th", { scope: "col", colspan: has_sds ? 2 : 1, class: "class-name" }, name),
    is_of_columns ? element("td", { class: "interval" }) : "",
  ];
  return element(
    "thead",
    {},
    classes.length > 0 ? element("tr", {}, element("td"), ...classes.flatMap(named)) : "",
    element("tr", {}, title(is_of_columns ? "column" : "row"), ...constant.weights.flatMap(titles)),
  );
}

const isPruned = ({ weights }: KeptEntry): boolean => weights.every((weight) => !weight);

function row({ has_sds, is_of_columns, constant }: KeptList, entry: KeptEntry): HTMLElement {
  const { name, detail, weights } = entry;
  const cells = (weight: WeightView | undefined): (HTMLElement | "")[] => [
    element("td", { class: weight ? "weight" : "weight pruned" }, weight?.value ?? "0"),
    has_sds ? element("td", { class: "sd" }, weight?.sd ?? "") : "",
    is_of_columns ? element("td", { class: "interval" }, entry === constant ? "" : bar(weight)) : "",
  ];
  return element(
    "tr",
    { "data-constant": entry === constant, "data-pruned": entry !== constant && isPruned(entry) },
    element("th", { scope: "row" }, name, detail ? element("small", {}, ` ${detail}`) : ""),
    ...weights.flatMap(cells),
  );
}

function bar(weight: WeightView | undefined): HTMLElement | "" {
  if (!weight) return element("i", { class: "pruned" });
  if (!weight.bar) return "";
  const [from, at, to] = weight.bar;
  return element("i", { style: `--from: ${from}; --at: ${at}; --to: ${to}` });
}
