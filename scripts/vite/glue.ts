import type { Plugin } from "vite";

const DECODER = "function getStringFromWasm0(ptr, len) {";

/** The engine hands over hundreds of short ASCII strings a frame, for which TextDecoder is slow. */
const FAST_PATH = `
  if (len < 32) {
    const bytes = getUint8ArrayMemory0();
    const codes = [];
    for (let at = ptr >>> 0; codes.length < len && bytes[at] < 128; at++) codes.push(bytes[at]);
    if (codes.length === len) return String.fromCharCode.apply(null, codes);
  }`;

export const quickShortStrings: Plugin = {
  name: "quick-short-strings",
  transform(code: string, id: string): string | undefined {
    if (!id.endsWith("generated/engine.js")) return undefined;
    if (!code.includes(DECODER)) this.error("wasm-bindgen's glue has changed: update scripts/vite/glue.ts");
    return code.replace(DECODER, DECODER + FAST_PATH);
  },
};
