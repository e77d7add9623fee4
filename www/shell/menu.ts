// The masthead's links: a few destinations, and the way on from where the reader is.

import { byId, element, list, type Part, setAttribute } from "../dom.ts";
import type { Link, Menu, MenuCourse } from "../generated/engine.js";

export interface MenuPart {
  /** `lesson` names the one that is open step by step. */
  update(menu: Menu, lesson: string | undefined): void;
}

/** A link, with the class that styles it. */
type Entry = Link & { name: string; number?: number };

/** Of the chapter, lesson or page that it opens. */
export function idOf({ href }: Link): string {
  return href.slice("#/".length).split("?")[0] ?? "";
}

/** To each chapter, lesson and page, by its id. */
export function linksById({ home, essays, courses, lists, tools }: Menu): Map<string, Link> {
  const described = [...courses.flatMap(({ chapters }) => chapters), ...tools].map(([link]) => link);
  const links = [home, ...essays, ...described, ...courses.flatMap(({ decks }) => decks), ...lists];
  return new Map(links.map((link) => [idOf(link), link]));
}

export function currentCourse({ courses }: Menu): MenuCourse | undefined {
  return courses.find(({ chapters }) => chapters.some(([link]) => link.current));
}

/** The chapter so many steps on. The first of a course is named with it. */
export function neighbour({ home, courses }: Menu, step: number): Link | undefined {
  const chapters = courses.flatMap(({ title, chapters }) =>
    chapters.map(([link], index) => (index ? link : { ...link, label: `${title}: ${link.label}` })),
  );
  const inOrder = [home, ...chapters];
  return inOrder[inOrder.findIndex((link) => link.current) + step];
}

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
