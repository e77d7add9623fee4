// What the home page says around its figures: the problem, and the ways in.

import { element } from "../ui/dom.ts";

export function homeLede(): HTMLElement {
  return element(
    "p",
    { class: "lede" },
    "Give a fit more adjustable weights than it needs, and ",
    element("strong", {}, "sparse Bayesian learning"),
    " sets the spare ones to exactly zero.",
  );
}

export function homeEntrances(): HTMLElement {
  return element(
    "p",
    { class: "entrances" },
    element("a", { href: "#/story" }, "Start with the story"),
    element("a", { href: "#/lecture-1" }, "Give the lecture"),
  );
}
