// All the exercises on one page, to print. The answers are another page.

import type { Context } from "../figure/context.ts";
import type { Homework } from "../generated/engine.js";
import { worksheetLinksPart } from "../homework/work.ts";
import { publicAddress } from "../share/address.ts";
import { button, element } from "../ui/dom.ts";
import type { Scene } from "./scene.ts";

export function worksheetScene({ title, worksheet, links, start }: Homework, context: Context): Scene {
  const heading = element("h1", { tabindex: -1 }, title);
  const ways = worksheetLinksPart(context);
  ways.update(links);
  const problems = worksheet.map(([question, answer]) =>
    element(
      "li",
      {},
      element("p", {}, question),
      element("p", { class: answer ? "solution" : "room" }, answer ?? ""),
    ),
  );
  const name = worksheet[0]?.[1] ? "" : `Name: ${"_".repeat(28)}  `;
  const byline = `${name}These problems, live: ${publicAddress() ?? "index.html"}${start}`;
  const tools = element(
    "div",
    { class: "ways" },
    button("Print", () => print(), { class: "primary" }),
    ways.node,
  );
  return {
    node: element(
      "article",
      { class: "worksheet" },
      heading,
      tools,
      element("p", { class: "byline" }, byline),
      element("ol", {}, ...problems),
    ),
    heading,
    title,
  };
}
