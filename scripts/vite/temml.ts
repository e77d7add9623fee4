import type { Plugin } from "vite";

/** Temml's stylesheet, without the font file that it links to: the page has its own cut of that font. */
export const temmlStyles: Plugin = {
  name: "temml-styles",
  enforce: "pre",
  transform: (code: string, id: string): string | undefined =>
    id.endsWith("/Temml-STIX2.css") ? code.replace(/@font-face\s*\{[^}]*\}/, "") : undefined,
};
