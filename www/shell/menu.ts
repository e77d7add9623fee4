// The masthead's links: a few destinations, and the way on from where the reader is.

import { currentCourse, idOf, linksById, neighbour } from "../contents/menu-links.ts";
import type { Link, Menu } from "../generated/engine.js";
import { byId, element, list, type Part, setAttribute } from "../ui/dom.ts";

export interface MenuPart {
  /** `lesson` names the one that is open step by step. */
  update(menu: Menu, lesson: string | undefined): void;
}

/** A link, with the class that styles it. */
type Entry = Link & { name: string; number?: number };

export function menuPart(carried: Link | undefined): MenuPart {
  const [destinations, place] = [entriesPart(byId("destinations")), entriesPart(byId("place"))];
  return {
    update(menu: Menu, lesson: string | undefined): void {
      const links = linksById(menu);
      const named = (name: string, link: Link | undefined): Entry[] => (link ? [{ ...link, name }] : []);
      const story = links.get("story");
      const beside = (step: number): Link | undefined => {
        const link = currentCourse(menu) && neighbour(menu, step);
        return link && links.get(idOf(link));
      };
      // A lesson's steps need the room.
      const others = lesson ? ["contents"] : ["lectures", "contents", "your-data"];
      destinations.update([
        ...named("to-carried", carried),
        ...named("to-story", story && !lesson && !carried ? { ...story, label: "Story" } : undefined),
        ...others.flatMap((id) => named(`to-${id}`, links.get(id))),
      ]);
      setAttribute(place.node, "aria-label", lesson ?? "Chapters beside this one");
      place.update(
        lesson
          ? menu.steps.map((link, index) => ({ ...link, name: "to-step", number: index + 1 }))
          : [...named("to-previous", beside(-1)), ...named("to-next", beside(1))],
      );
    },
  };
}

/** While the labels stay, only the addresses change, so that a link survives being clicked. */
function entriesPart(parent: HTMLElement): Part<Entry[]> {
  return list(
    parent,
    ({ name, number, label }) => `${name} ${number} ${label}`,
    ({ name, number, label }) => {
      const side = { "to-previous": "Previous", "to-next": "Next" }[name];
      const node = element(
        "a",
        { class: name, title: number ? label : false, "aria-label": side ? `${side}: ${label}` : false },
        number ? element("i", {}, `${number}`) : "",
        element("b", {}, number ? ` ${label}` : label),
      );
      const update = ({ href, current }: Entry): void => {
        setAttribute(node, "href", href);
        setAttribute(node, "aria-current", current && "page");
      };
      return { node, update };
    },
  );
}
