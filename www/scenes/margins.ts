// What stands before an article's first step and after its last: its faults, and what can be done with it.

import { lessonButtons } from "../author/buttons.ts";
import { checkLesson, faultsList } from "../author/faults.ts";
import type { Context } from "../figure/context.ts";
import type { Article } from "../generated/engine.js";
import { handInPart } from "../homework/hand-in.ts";
import { workButtons } from "../homework/work.ts";
import { element } from "../ui/dom.ts";

interface Margins {
  before: HTMLElement[];
  after(): HTMLElement;
  /** An answer may have changed. */
  update(): void;
  dispose(): void;
}

export function margins(article: Article, context: Context): Margins {
  const { page, engine } = context;
  const text = page.use((session) => (session.isOwnLesson() ? session.lessonText() : undefined));
  const faults = element("details", { class: "faulty", hidden: true });
  const check = text === undefined ? undefined : checkLesson(engine, text, false);
  void check?.faults.then((found) => {
    if (!found?.length) return;
    const count = found.length === 1 ? "a fault" : `${found.length} faults`;
    faults.append(
      element("summary", {}, `This lesson’s file has ${count}, so parts of it may be missing`),
      faultsList(found),
    );
    faults.hidden = false;
  });

  const own = article.is_varied ? ", with numbers of your own" : "";
  const brief = element(
    "p",
    { class: "brief" },
    `This is homework${own}. This browser keeps your answers, and you hand them in at the end. Save a hand-in there before any long break too.`,
  );
  let handIn: ReturnType<typeof handInPart> | undefined;
  return {
    before: article.is_homework ? [brief, workButtons(context, () => handIn?.update()), faults] : [faults],
    after(): HTMLElement {
      handIn = article.is_homework ? handInPart(page) : undefined;
      const ways = element("div", { class: "ways lesson-ways" }, ...lessonButtons(context));
      const form = handIn ? [element("h2", {}, "Hand in"), handIn.node] : [];
      return element(
        "div",
        { class: "closing" },
        ...form,
        handIn ? element("details", {}, element("summary", {}, "For the teacher"), ways) : ways,
      );
    },
    update: () => handIn?.update(),
    dispose: () => check?.cancel(),
  };
}
