// Typesets the chapters' prose at build time, so that the page ships MathML and no TeX engine.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import temml from "temml";

const ROLES = ["prior", "bound", "data", "compare"];

/** `\bound{…}` colours a term like its curve; `\live{name}` shows the readout of that name. */
function typeset(tex: string): string {
  const macros = Object.fromEntries(ROLES.map((role) => [`\\${role}`, `\\class{${role}}{#1}`]));
  const slots = tex.replaceAll(
    /\\live\{(\w+)\}/g,
    (_, name: string) => `\\text{LIVE-${name.replaceAll("_", "-")}}`,
  );
  return temml
    .renderToString(slots, { macros, trust: true, throwOnError: true })
    .replace("<math", '<math translate="no"')
    .replaceAll(/<mtext([^>]*)>LIVE-([\w-]+)</g, (_, attributes: string, name: string) => {
      return `<mtext${attributes} data-live="${name.replaceAll("-", "_")}"><`;
    });
}

/** One inert script for each file. `$…$` is inline TeX and `$$…$$` is displayed. */
export function proseTemplates(files: string[]): string {
  const templates = files.map((file) => {
    const html = readFileSync(file, "utf8")
      .replaceAll(/\$\$([^$]+)\$\$/g, (_, tex: string) => typeset(`\\displaystyle ${tex}`))
      // Punctuation must not wrap away from the formula before it.
      .replaceAll(/\$([^$]+)\$([.,;:)]?)/g, (_, tex: string, mark: string) => {
        return `<span class="formula" translate="no">${typeset(tex)}${mark}</span>`;
      });
    return `<script type="text/html" id="prose-${basename(file, ".html")}">${html}</script>`;
  });
  return templates.join("\n");
}
