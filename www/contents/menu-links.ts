// Finding a link in the engine's menu.

import type { Link, Menu, MenuCourse } from "../generated/engine.js";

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
