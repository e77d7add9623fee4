// A list of links, such as a chapter's presets.

import type { Link } from "../generated/engine.js";
import { element, list, type Part, setAttribute } from "./dom.ts";

export function linksPart(parent: HTMLElement): Part<Link[]> {
  return list(
    parent,
    (link) => link.label,
    ({ label }) => {
      const node = element("a", {}, label);
      const update = ({ href, current }: Link): void => {
        setAttribute(node, "href", href);
        setAttribute(node, "aria-current", current && "page");
      };
      return { node, update };
    },
  );
}
