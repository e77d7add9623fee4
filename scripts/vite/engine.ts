// The packed engine, after the classic script that unpacks it.

import { readFileSync } from "node:fs";
import { build, type Plugin } from "vite";
import { noteBundledFiles } from "./works.ts";

/** The xz reader asks for Node's streams, but uses them only where the browser's are missing. */
const withoutNodeStreams: Plugin = {
  name: "without-node-streams",
  enforce: "pre",
  resolveId: (id: string) => (id === "stream/web" ? "\0empty" : undefined),
  load: (id: string) => (id === "\0empty" ? "export {}" : undefined),
};

export async function engineScripts(): Promise<string> {
  const built = await build({
    configFile: false,
    logLevel: "warn",
    plugins: [withoutNodeStreams, noteBundledFiles],
    build: { write: false, lib: { entry: "www/engine/unpack.ts", formats: ["iife"], name: "unpack" } },
  });
  const [bundle] = [built].flat();
  if (!bundle || !("output" in bundle)) throw new Error("www/engine/unpack.ts gave no bundle");
  const engine = readFileSync("www/generated/engine_bg.wasm.xz").toString("base64");
  return `<script>${bundle.output[0].code}</script><script id="engine" type="application/x-xz">${engine}</script>`;
}
