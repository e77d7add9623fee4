// A box whose text the engine checks.

import type { Control } from "../generated/engine.js";
import { element, type Part, setAttribute } from "../ui/dom.ts";
import type { Actions } from "./actions.ts";

export type Setter = Pick<Actions, "set" | "edits">;

/** Refused text stays in the box to be corrected, until something else is changed. */
export function textBox({ key, label }: Control, actions: Setter): Part<string> {
  const node = element("input", {
    type: "text",
    "data-box": key,
    "aria-label": `${label}, typed`,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  let current: string | undefined;
  let refusedAt: number | undefined;
  const restore = (): void => {
    refusedAt = undefined;
    node.value = current ?? "";
    setAttribute(node, "aria-invalid", false);
  };
  node.addEventListener("change", () => {
    if (actions.set(key, node.value)) return restore();
    refusedAt = actions.edits();
    setAttribute(node, "aria-invalid", "true");
  });
  node.addEventListener("keydown", (event) => event.key === "Escape" && restore());
  return {
    node,
    update(text: string): void {
      if (text === current && (refusedAt ?? actions.edits()) === actions.edits()) return;
      current = text;
      restore();
    },
  };
}
