import { readdirSync, readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { fontFaces } from "./scripts/vite/fonts.ts";
import { quickShortStrings } from "./scripts/vite/glue.ts";
import { proseTemplates } from "./scripts/vite/prose.ts";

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
      const fonts = await fontFaces(html);
      const engine = readFileSync("www/generated/engine_bg.wasm.xz").toString("base64");
      return html
        .replace("<!-- fonts -->", () => fonts)
        .replace("<!-- engine -->", () => `<script id="engine" type="application/x-xz">${engine}</script>`);
    },
  },
};

/** The xz reader asks for Node's streams, but uses them only where the browser's are missing. */
const withoutNodeStreams: Plugin = {
  name: "without-node-streams",
  enforce: "pre",
  resolveId: (id: string) => (id === "stream/web" ? "\0empty" : undefined),
  load: (id: string) => (id === "\0empty" ? "export {}" : undefined),
};

export default defineConfig({
  plugins: [inlineEverything, withoutNodeStreams, quickShortStrings, viteSingleFile()],
  build: { modulePreload: false, rolldownOptions: { checks: { bundlerTimings: false } } },
  worker: { format: "iife" },
});
