// Each figure as SVG, as PNG, and as its numbers.

import { button, element, setText } from "../dom.ts";
import type { Exporter } from "./dialog.ts";
import { save, tableFile } from "./save.ts";

/** 2,640 pixels across: 300 dots an inch on a full page. */
const PNG_SCALE = 4;

/** With the page's font inside, so that it looks the same anywhere. */
function withFont(svg: string): string {
  const rules = [...document.querySelectorAll("style")].flatMap((style) => [
    ...(style.sheet?.cssRules ?? []),
  ]);
  const face = rules.find((rule) => rule instanceof CSSFontFaceRule && rule.cssText.includes("Lab Sans"));
  return svg.replace("</title>", () => `</title>\n<style>${face?.cssText ?? ""}</style>`);
}

async function png(svg: string): Promise<Blob> {
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = element("canvas", { width: PNG_SCALE * image.width, height: PNG_SCALE * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const blob = await new Promise<Blob | null>((done) => canvas.toBlob(done));
  if (!blob) throw new Error("the image is too large for this browser");
  return blob;
}

export function figuresSection({ page, figure, ready }: Exporter): HTMLElement {
  const status = element("p", { role: "status" });
  const rows = page.panels.map(({ name, title }) => {
    const files: Record<string, () => Blob | Promise<Blob>> = {
      svg: () => new Blob([withFont(figure(name, "svg"))], { type: "image/svg+xml" }),
      png: () => png(withFont(figure(name, "svg"))),
      csv: () => tableFile(figure(name, "csv")),
    };
    const buttons = Object.entries(files).map(([format, make]) => {
      const offer = async (): Promise<void> => {
        try {
          setText(status, "Waiting for the computation to end…");
          await ready();
          setText(status, "");
          await save(`${page.chapter || "overview"}-${name}.${format}`, await make());
        } catch (cause) {
          setText(status, `The file could not be made: ${cause}.`);
        }
      };
      const label = format.toUpperCase();
      return button(label, offer, {
        "data-export": `${name}.${format}`,
        "aria-label": `${label} of ${title}`,
      });
    });
    return element("div", { class: "ways" }, element("span", {}, title), ...buttons);
  });
  return element("section", { class: "exports" }, element("h3", {}, "Export a figure"), ...rows, status);
}
