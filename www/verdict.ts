// The sentence that answers a chapter's question.

import { element, type Part, setText } from "./dom.ts";
import type { Verdict } from "./generated/engine.js";

/** Grows to fit its longest sentence and never shrinks, so the sliders below it hold still. */
export function verdictPart(): Part<Verdict> & { dispose(): void } {
  const [lead, rest] = [element("strong"), element("span")];
  const sentence = element("p", { role: "status", "data-verdict": true }, lead, rest);
  const node = element("div", { class: "verdict" }, sentence);
  let [width, tallest] = [0, 0];
  const observer = new ResizeObserver(([entry]) => {
    if (!entry) return;
    tallest = Math.max(entry.contentRect.width === width ? tallest : 0, entry.contentRect.height);
    width = entry.contentRect.width;
    node.style.setProperty("--tallest", `${tallest}px`);
  });
  observer.observe(sentence);
  return {
    node,
    update(verdict: Verdict): void {
      setText(lead, verdict.lead);
      setText(rest, verdict.rest);
    },
    dispose: () => observer.disconnect(),
  };
}
