// What the home page says before its figures: the problem, and the ways in.

import { element } from "../dom.ts";

export function homeLede(): HTMLElement {
  return element(
    "div",
    { class: "lede" },
    element(
      "p",
      {},
      "Offer a fit far more adjustable weights than it needs, and ",
      element("strong", {}, "sparse Bayesian learning"),
      " sets most of them to exactly zero, with no penalty to tune.",
    ),
    element(
      "p",
      { class: "entrances" },
      element("a", { href: "#/story" }, "Start with the story"),
      element("a", { href: "#/lecture-1" }, "Give the lecture"),
    ),
  );
}
