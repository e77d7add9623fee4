// The widgets that say how a file is read, beside the table and in the Predict dialog.

import type { Control, Widget } from "../generated/engine.js";
import { element, type Part, whenChanged } from "../ui/dom.ts";
import { type Setter, textBox } from "./text-box.ts";

type Of<Kind> = Extract<Widget, { kind: Kind }>;

export function menuPart({ key, label }: Control, setter: Setter): Part<Of<"menu">> {
  const select = element("select", { name: key });
  select.addEventListener("change", () => setter.set(key, select.value));
  const fill = whenChanged((options: [string, string][]) =>
    select.replaceChildren(...options.map(([value, words]) => element("option", { value }, words))),
  );
  return {
    node: element("label", { class: "choice" }, element("span", {}, label), select),
    update({ options, chosen }): void {
      fill(options);
      select.selectedIndex = chosen;
    },
  };
}

export function spellingsPart(control: Control, setter: Setter): Part<Of<"spellings">> {
  const box = textBox(control, setter);
  box.node.setAttribute("placeholder", control.hint);
  return {
    node: element("label", {}, element("span", {}, control.label), box.node),
    update: ({ text }) => box.update(text),
  };
}
