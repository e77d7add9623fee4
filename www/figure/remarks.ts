// Notes on a table. Their remedies can be pressed, and lead to the control that they name.

import type { Offer, Remark } from "../generated/engine.js";
import { button, element, type Part, setAttribute, whenChanged } from "../ui/dom.ts";

/** Sets a control as an offer says. */
export type Accept = (key: string, value: string) => void;

export function offerButton(offer: Offer, accept: Accept): HTMLElement {
  const follow = (): void => {
    // Taking the offer may take its note away.
    const root = node.closest("dialog, sparsity-figure");
    if (offer.value !== undefined) accept(offer.key, offer.value);
    const control = root && controlOf(offer, root);
    control?.closest("details")?.toggleAttribute("open", true);
    control?.focus();
  };
  const node = button(offer.words, follow, { class: "offer" });
  return node;
}

function controlOf({ key, column }: Offer, root: Element): HTMLElement | null | undefined {
  if (column === undefined) return root.querySelector<HTMLElement>(`[name=${key}], [data-box=${key}]`);
  const menus = (): HTMLElement[] => [...root.querySelectorAll<HTMLElement>("[data-role]")];
  const find = (): HTMLElement | undefined => menus().find(({ dataset }) => dataset.column === column);
  if (!find()) root.querySelector<HTMLElement>(".column-list .show-all")?.click();
  return find();
}

export function remark({ before, offer, after }: Remark, accept: Accept): HTMLElement {
  return element("p", {}, before, offer ? offerButton(offer, accept) : "", after);
}

/** Those that only describe the file share one paragraph, which comes last. */
export function notesPart(accept: Accept): Part<Remark[]> {
  const node = element("div", { class: "table-notes" });
  const update = whenChanged((notes: Remark[]) => {
    const routine = notes.filter((note) => note.is_routine).map((note) => note.before);
    node.replaceChildren(
      ...notes.filter((note) => !note.is_routine).map((note) => remark(note, accept)),
      routine.length > 0 ? element("p", { class: "routine" }, routine.join(" ")) : "",
    );
    setAttribute(node, "hidden", notes.length === 0);
  });
  return { node, update };
}
