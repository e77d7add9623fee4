// Each figure as SVG, as PNG, as its numbers, and as a film of Play.

import { button, element, setText } from "../ui/dom.ts";
import { save, tableFile } from "../ui/save.ts";
import type { Exporter } from "./dialog.ts";
import { png, withFont } from "./images.ts";

type Offer = [format: string, meaning: string, make: () => Blob | Promise<Blob | undefined>];

export function figuresSection({ page, figure, film, ready }: Exporter): HTMLElement {
  const status = element("p", { role: "status" });
  const caption = element("input", { type: "checkbox", name: "caption", checked: true });
  const plays = page.groups
    .flatMap((group) => group.controls)
    .filter(({ widget, disabled }) => widget.kind === "player" && !disabled);
  let latest: object | undefined;

  const filmed = (name: string, key: string): Promise<Blob | undefined> => {
    const mine = {};
    latest = mine;
    return film({
      figure: name,
      key,
      isCaptioned: caption.checked,
      showProgress: (share) => setText(status, `Filming… ${Math.round(100 * share)}%`),
      isWanted: () => latest === mine && status.isConnected,
    });
  };
  const rows = page.panels.map(({ name, title }) => {
    const svg = (): string => figure(name, caption.checked ? "svg" : "bare");
    const offers: Offer[] = [
      ["svg", title, () => new Blob([withFont(svg())], { type: "image/svg+xml" })],
      ["png", title, () => png(svg())],
      ["csv", title, () => tableFile(figure(name, "csv"))],
      ...plays.map(({ key, hint }): Offer => ["gif", `${title}: ${hint || "Play"}`, () => filmed(name, key)]),
    ];
    const buttons = offers.map(([format, meaning, make]) => {
      const offer = async (): Promise<void> => {
        try {
          setText(status, "Waiting for the computation to end…");
          await ready();
          const file = await make();
          setText(status, "");
          if (file) await save(`${page.chapter || "overview"}-${name}.${format}`, file);
        } catch (cause) {
          setText(status, `The file could not be made: ${cause}.`);
        }
      };
      const label = format.toUpperCase();
      return button(label, offer, {
        "data-export": `${name}.${format}`,
        "aria-label": `${label} of ${meaning}`,
      });
    });
    return element("div", { class: "ways" }, element("span", {}, title), ...buttons);
  });
  const heading = element(
    "header",
    {},
    element("h3", {}, "Export a figure"),
    element("label", { class: "switch" }, caption, "with its caption"),
  );
  return element("section", { class: "exports", hidden: rows.length === 0 }, heading, ...rows, status);
}
