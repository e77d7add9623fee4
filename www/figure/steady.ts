// Text whose length changes must not move what lies below it.

import { element, setAttribute } from "../ui/dom.ts";

/** A box that grows to fit the tallest that `content` has been at this width, and never shrinks. */
export function steady(name: string, content: HTMLElement): { node: HTMLElement; dispose(): void } {
  const node = element("div", { class: `steady ${name}` }, element("div", {}, content));
  let [width, tallest] = [0, 0];
  const observer = new ResizeObserver(([entry]) => {
    if (!entry) return;
    tallest = Math.max(entry.contentRect.width === width ? tallest : 0, entry.contentRect.height);
    width = entry.contentRect.width;
    node.style.setProperty("--tallest", `${tallest}px`);
    setAttribute(node, "data-measured", width > 0);
  });
  observer.observe(content);
  return { node, dispose: () => observer.disconnect() };
}
