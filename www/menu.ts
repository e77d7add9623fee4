// Navigation: the contents of both courses, and the reader's place in one of them.

import { byId, element, setAttribute } from "./dom.ts";
import type { Link, Menu, MenuCourse } from "./generated/engine.js";

export interface MenuPart {
  update(menu: Menu): void;
}

export function currentCourse({ courses }: Menu): MenuCourse | undefined {
  return courses.find(({ chapters }) => chapters.some(([link]) => link.current));
}

/** The chapter that follows the current one, and its course if that is a new one. */
export function nextLink({ home, courses }: Menu): Link | undefined {
  const inOrder = courses.flatMap(({ title, chapters }) =>
    chapters.map(([link], index) => (index ? link : { ...link, label: `${title}: ${link.label}` })),
  );
  return home.current ? inOrder[0] : inOrder[inOrder.findIndex((link) => link.current) + 1];
}

export function menuPart(): MenuPart {
  const button = byId("menu-button");
  const setOpen = (open: boolean): void => setAttribute(button, "aria-expanded", String(open));
  addEventListener("click", ({ target }) => setOpen(target === button && button.ariaExpanded !== "true"));
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    if (byId("menu").contains(document.activeElement)) button.focus();
    setOpen(false);
  });

  let shown: string | undefined;
  let anchors: [HTMLElement, label: string][] = [];
  const anchor = (link: Link, ...content: (Node | string)[]): HTMLElement => {
    const node = element("a", { "aria-current": link.current && "page" }, ...content);
    anchors.push([node, link.label]);
    return node;
  };

  const contents = ({ title, chapters }: MenuCourse, index: number): HTMLElement => {
    const rows = chapters.map(([link, question]) =>
      element("li", {}, anchor(link, element("b", {}, link.label), element("small", {}, question))),
    );
    const heading = element("h2", {}, element("small", {}, `Course ${index + 1}`), title);
    return element("section", {}, heading, element("ol", {}, ...rows));
  };
  const steps = ({ title, chapters }: MenuCourse): HTMLElement[] => [
    element("span", {}, title),
    ...chapters.map(([link], index) => {
      const node = anchor(link, element("i", {}, `${index + 1}`), element("b", {}, ` ${link.label}`));
      node.title = link.label;
      return node;
    }),
  ];
  const entrance = ({ title, chapters: [first] }: MenuCourse, index: number): HTMLElement[] =>
    first ? [anchor(first[0], element("small", {}, `Course ${index + 1} `), title)] : [];

  return {
    update(menu: Menu): void {
      const links = [menu.home, ...menu.courses.flatMap(({ chapters }) => chapters.map(([link]) => link))];
      const current = links.find((link) => link.current)?.label;
      // Within a chapter only the addresses change, so that a link survives being clicked.
      if (shown !== current) {
        [shown, anchors] = [current, []];
        const course = currentCourse(menu);
        byId("menu").replaceChildren(anchor(menu.home, menu.home.label), ...menu.courses.map(contents));
        byId("place").replaceChildren(...(course ? steps(course) : menu.courses.flatMap(entrance)));
      }
      for (const [node, label] of anchors) {
        setAttribute(node, "href", links.find((link) => link.label === label)?.href ?? false);
      }
    },
  };
}
