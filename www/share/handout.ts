// On paper the canvases and controls give way to vector figures and a line of settings.

import type { SparsityFigure } from "../figure/element.ts";
import type { LiveFigure } from "../figure/live.ts";
import { element } from "../ui/dom.ts";
import { publicAddress } from "./address.ts";
import type { Exporter } from "./dialog.ts";

/** Printing cannot wait for a worker, so unfinished fits hold the page for up to this long. */
const LONGEST_WAIT_MS = 20_000;

export function watchPrinting(exporter: (figure: LiveFigure) => Exporter | undefined): void {
  const clear = (): void => {
    for (const node of document.querySelectorAll(".handout")) node.remove();
  };
  addEventListener("afterprint", clear);
  addEventListener("beforeprint", () => {
    clear();
    const deadline = performance.now() + LONGEST_WAIT_MS;
    for (const figure of document.querySelectorAll<SparsityFigure>("sparsity-figure")) {
      figure.live.finishNow(deadline);
      const source = exporter(figure.live);
      if (source?.page.panels.length) figure.querySelector(".stage")?.after(handout(source));
    }
  });
}

function handout({ page, figure, settings, citedLink }: Exporter): HTMLElement {
  const figures = page.panels.map(
    ({ name }) => new DOMParser().parseFromString(figure(name, "bare"), "image/svg+xml").documentElement,
  );
  const caption = element(
    "p",
    {},
    `${settings && `${settings}. `}Sparsity Lab ${publicAddress() ?? ""}${citedLink}`,
  );
  return element("div", { class: "handout" }, ...figures, caption);
}
