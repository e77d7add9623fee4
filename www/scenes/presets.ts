// A chapter's presets: links, which a plain click glides to.

import type { Link } from "../generated/engine.js";
import { element, list, type Part, setAttribute } from "../ui/dom.ts";

export function presetsPart(glideTo: (place: number) => void): Part<Link[]> {
  const parent = element("nav", { class: "presets", "aria-label": "Things to try" });
  return list(
    parent,
    (link) => link.label,
    ({ label }) => {
      const node = element("a", {}, label);
      node.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        glideTo([...parent.children].indexOf(node));
      });
      const update = ({ href, current }: Link): void => {
        setAttribute(node, "href", href);
        setAttribute(node, "aria-current", current && "page");
      };
      return { node, update };
    },
  );
}
