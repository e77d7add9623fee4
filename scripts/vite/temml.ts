import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

/** Temml's stylesheet in its layer, without the font file that it links to: the page has its own cut of that font. */
export const temmlStyles: Plugin = {
  name: "temml-styles",
  enforce: "pre",
  transform: (code: string, id: string): string | undefined =>
    id.endsWith("/Temml-STIX2.css")
      ? `@layer typesetter {${code.replace(/@font-face\s*\{[^}]*\}/, "")}}`
      : undefined,
};

export const TEMML = "node_modules/temml/dist/temml.min.js";

/** As text, since compiling it with the page would hold up the first figure. */
export function temmlScript(): string {
  return `<script id="typesetter" type="text/plain">${readFileSync(TEMML, "utf8")}</script>`;
}
