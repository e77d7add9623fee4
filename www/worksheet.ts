// All the exercises on one page, to print. The answers are another page.

import { button, element } from "./dom.ts";
import type { Homework } from "./generated/engine.js";
import { linksPart } from "./links.ts";
import type { Scene } from "./scene.ts";

export function worksheetScene({ title, sheet, links }: Homework): Scene {
  const heading = element("h1", { tabindex: -1 }, title);
  const ways = linksPart(element("nav", { class: "sheets", "aria-label": "Worksheet" }));
  ways.update(links);
  const problems = sheet.map(([question, answer]) =>
    element(
      "li",
      {},
      element("p", {}, question),
      element("p", { class: answer ? "solution" : "room" }, answer ?? ""),
    ),
  );
  const tools = element(
    "div",
    { class: "ways" },
    button("Print", () => print(), { class: "primary" }),
    ways.node,
  );
  return {
    node: element("article", { class: "worksheet" }, heading, tools, element("ol", {}, ...problems)),
    heading,
    title,
    update(): void {},
  };
}
