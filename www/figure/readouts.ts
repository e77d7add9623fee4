// The list of numbers.

import type { Page, Readout } from "../generated/engine.js";
import { element, list, type Part, setAttribute, setText } from "../ui/dom.ts";

export function readoutsPart(): Part<Page> {
  const rows = list(element("dl"), (readout: Readout) => readout.name, rowPart);
  return {
    node: element("aside", { class: "readouts" }, element("h2", {}, "Right now"), rows.node),
    update({ readouts, is_stale }: Page): void {
      setAttribute(rows.node, "data-stale", is_stale);
      rows.update(readouts.filter((readout) => readout.label));
    },
  };
}

function rowPart({ name, role }: Readout): Part<Readout> {
  const [label, reason] = [element("dt"), element("small")];
  const value = element("span", { "data-readout": name, class: role, translate: "no" });
  return {
    node: element("div", {}, label, element("dd", {}, value, reason)),
    update(readout: Readout): void {
      setText(label, readout.label);
      setText(value, readout.text);
      setAttribute(value, "data-value", readout.json);
      setText(reason, readout.reason);
    },
  };
}
