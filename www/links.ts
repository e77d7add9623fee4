// Lists of links: the chapter menu and a chapter's presets.

import { byId, element, list, type Part, setAttribute } from "./dom.ts";
import type { Link } from "./generated/engine.js";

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

/** On a narrow screen the menu folds behind a button. */
export function menuPart(): Part<Link[]> {
  const button = byId("menu-button");
  const setOpen = (open: boolean): void => setAttribute(button, "aria-expanded", String(open));
  addEventListener("click", ({ target }) => setOpen(target === button && button.ariaExpanded !== "true"));
  addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
  return linksPart(byId("menu"));
}
