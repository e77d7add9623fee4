// The sentence that answers a chapter's question.

import type { Page } from "../generated/engine.js";
import { element, type Part, setAttribute, setText } from "../ui/dom.ts";
import { steady } from "./steady.ts";

export function verdictPart(): Part<Page> & { dispose(): void } {
  const [lead, rest] = [element("strong"), element("span")];
  const sentence = element("p", { role: "status", "data-verdict": true }, lead, rest);
  return {
    ...steady("verdict", sentence),
    update({ verdict, is_stale }: Page): void {
      setText(lead, verdict.lead);
      setText(rest, verdict.rest);
      setAttribute(sentence, "data-stale", is_stale);
      // A screen reader then waits for the true sentence.
      setAttribute(sentence, "aria-busy", is_stale && "true");
    },
  };
}
