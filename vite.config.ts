import { readdirSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { engineScripts } from "./scripts/vite/engine.ts";
import { fontFaces } from "./scripts/vite/fonts.ts";
import { quickShortStrings } from "./scripts/vite/glue.ts";
import { proseTemplates } from "./scripts/vite/prose.ts";
import { temmlStyles } from "./scripts/vite/temml.ts";

const PROSE = [...readdirSync("www/prose").map((file) => `www/prose/${file}`), "www/notation.html"];

/** Everything goes into the one file, because a page on `file://` may load nothing else. */
const inlineEverything: Plugin = {
  name: "inline-everything",
  enforce: "pre",
  transformIndexHtml: {
    order: "post",
    async handler(source: string): Promise<string> {
      const html = source
        .replace(/<!-- source only -->.*<!-- end of source only -->/s, "")
        .replace("<!-- prose -->", () => proseTemplates(PROSE));
      const [fonts, engine] = await Promise.all([fontFaces(html), engineScripts()]);
      return html.replace("<!-- fonts -->", () => fonts).replace("<!-- engine -->", () => engine);
    },
  },
};

export default defineConfig({
  plugins: [inlineEverything, temmlStyles, quickShortStrings, viteSingleFile()],
  build: { modulePreload: false, rolldownOptions: { checks: { bundlerTimings: false } } },
  worker: { format: "iife" },
});
