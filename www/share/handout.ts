// On paper the canvases and controls give way to vector figures and a line of settings.

import { element } from "../dom.ts";
import { publicAddress } from "./address.ts";
import type { Exporter } from "./dialog.ts";

export function watchPrinting(exporter: () => Exporter | undefined): void {
  const clear = (): void => document.querySelector(".handout")?.remove();
  addEventListener("afterprint", clear);
  addEventListener("beforeprint", () => {
    clear();
    const source = exporter();
    if (!source) return;
    const figures = source.page.panels.map(
      ({ name }) =>
        new DOMParser().parseFromString(source.figure(name, "bare"), "image/svg+xml").documentElement,
    );
    const settings = element(
      "p",
      {},
      `${source.settings}. Sparsity Lab ${publicAddress() ?? ""}${source.link}`,
    );
    document.querySelector(".stage")?.after(element("div", { class: "handout" }, ...figures, settings));
  });
}
