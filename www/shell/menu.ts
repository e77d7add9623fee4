// Navigation: the contents of both courses, and the reader's place in one of them.

import { byId, element, setAttribute } from "../dom.ts";
import type { Link, Menu, MenuCourse } from "../generated/engine.js";
import { sentence } from "../lesson/maths.ts";

export interface MenuPart {
  /** `lesson` names the one that is open step by step. */
  update(menu: Menu, lesson: string | undefined): void;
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
  const button = byId("menu-button");
  const setOpen = (open: boolean): void => setAttribute(button, "aria-expanded", String(open));
  addEventListener("click", ({ target }) => setOpen(target === button && button.ariaExpanded !== "true"));
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    if (byId("menu").contains(document.activeElement)) button.focus();
    setOpen(false);
  });

  let shown: string | undefined;
  let links: Link[] = [];
  let anchors: [HTMLElement, place: number][] = [];
  const anchor = (link: Link, ...content: (Node | string)[]): HTMLElement => {
    const node = element("a", { "aria-current": link.current && "page" }, ...content);
    anchors.push([node, links.indexOf(link)]);
    return node;
  };

  const contents = ({ title, chapters, decks }: MenuCourse, index: number): HTMLElement => {
    const rows = chapters.map(([link, question]) =>
      element("li", {}, anchor(link, element("b", {}, link.label), element("small", {}, question))),
    );
    const heading = element("h2", {}, element("small", {}, `Course ${index + 1}`), title);
    return element(
      "section",
      {},
      heading,
      element("ol", {}, ...rows),
      element("div", { class: "decks" }, ...decks.map((link) => anchor(link, link.label))),
    );
  };
  const steps = (title: string, links: Link[]): HTMLElement[] => [
    element("span", {}, ...sentence(title)),
    ...links.map((link, index) => {
      const node = anchor(
        link,
        element("i", {}, `${index + 1}`),
        element("b", {}, " ", ...sentence(link.label)),
      );
      node.title = link.label;
      return node;
    }),
  ];
  const entrance = ({ title, chapters: [first] }: MenuCourse, index: number): HTMLElement[] =>
    first ? [anchor(first[0], element("small", {}, `Course ${index + 1} `), title)] : [];

  return {
    update(menu: Menu, lesson: string | undefined): void {
      const listed = menu.courses.flatMap(({ chapters, decks }) => [
        ...chapters.map(([link]) => link),
        ...decks,
      ]);
      const fronts = [...(carried ? [carried] : []), menu.home, ...menu.essays];
      links = [...fronts, ...listed, ...menu.tools, ...menu.steps];
      const current = [lesson, ...links.map((link) => `${link.current} ${link.label}`)].join();
      // Within a chapter only the addresses change, so that a link survives being clicked.
      if (shown !== current) {
        [shown, anchors] = [current, []];
        const course = currentCourse(menu);
        const place = lesson
          ? steps(lesson, menu.steps)
          : course &&
            steps(
              course.title,
              course.chapters.map(([link]) => link),
            );
        const front = fronts.map((link) => anchor(link, link.label));
        const story = (carried ? [carried] : menu.essays.slice(0, 1)).map((link) => anchor(link, link.label));
        byId("menu").replaceChildren(
          element("div", { class: "decks front" }, ...front),
          ...menu.courses.map(contents),
          element("div", { class: "decks back" }, ...menu.tools.map((link) => anchor(link, link.label))),
        );
        byId("place").replaceChildren(...(place ?? [...story, ...menu.courses.flatMap(entrance)]));
      }
      for (const [node, place] of anchors) setAttribute(node, "href", links[place]?.href ?? false);
    },
  };
}
