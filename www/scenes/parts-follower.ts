// Keeps a chapter's stage at the part of the prose that is being read, and the prose at the part that a link names.

import { setAttribute } from "../ui/dom.ts";

/** A part is the current one once its top has passed this share of the room that the prose has. */
const READING_LINE = 0.45;

export interface Follower {
  /** The stage is now at this part, from 0. */
  mark(part: number): void;
  /** Scrolls to that part, unless it is being read already. */
  arrive(): void;
  dispose(): void;
}

export function followParts(
  parts: HTMLElement[],
  stage: HTMLElement,
  turnTo: (part: number) => void,
): Follower {
  let [current, inSight] = [0, 0];
  const isShown = (): boolean => !document.documentElement.hasAttribute("data-present");
  const beingRead = (): number => {
    const [board, text] = [stage.getBoundingClientRect(), parts[0]?.getBoundingClientRect()];
    // On a phone the stage is pinned over the top of the prose.
    const covered = text && board.left < text.right - 1 ? Math.max(board.bottom, 0) : 0;
    const line = covered + READING_LINE * (innerHeight - covered);
    return scrollY > 0
      ? Math.max(
          parts.findLastIndex((part) => part.getBoundingClientRect().top <= line),
          0,
        )
      : 0;
  };
  const follow = (): void => {
    if (!isShown() || beingRead() === inSight) return;
    inSight = beingRead();
    turnTo(inSight);
  };
  const ending = new AbortController();
  addEventListener("scroll", follow, { passive: true, signal: ending.signal });
  // Before its phrase moves anything, a part has its own panels brought on.
  parts.forEach((part, index) => {
    const pressed = ({ target }: Event): unknown => (target as Element).closest(".phrase") && turnTo(index);
    part.addEventListener("click", pressed, { capture: true });
  });
  return {
    mark(part: number): void {
      current = part;
      for (const [index, node] of parts.entries()) setAttribute(node, "data-current", index === part);
    },
    arrive(): void {
      history.scrollRestoration = "manual";
      if (isShown() && beingRead() !== current) {
        if (current > 0) parts[current]?.scrollIntoView();
        else scrollTo(0, 0);
      }
      inSight = beingRead();
    },
    dispose: () => ending.abort(),
  };
}
