// Inlines the two fonts, cut down to the characters that the project uses.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import subsetFont from "subset-font";

/** Copyright and licence, which the Open Font License asks every copy to keep. */
const LICENCE_NAME_IDS = [0, 13, 14];

function span(first: number, last: number): string {
  return String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, offset) => first + offset));
}

const ASCII = span(0x20, 0x7e);
/** What MathML draws without spelling it: the radical, and italics for single letters. */
const IMPLIED = `√${span(0x1d434, 0x1d467)}\u210e${span(0x1d6fc, 0x1d71b)}`;

function sourceText(folder: string): string {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
    /\.(rs|ts|css)$/.test(file),
  );
  return files.map((file) => readFileSync(join(folder, file), "utf8")).join("");
}

async function fontFace(
  family: string,
  file: string,
  text: string,
  weights?: { min: number; max: number },
): Promise<string> {
  const font = await subsetFont(
    readFileSync(join("node_modules", file)),
    [...new Set(ASCII + text)].join(""),
    {
      targetFormat: "woff2",
      preserveNameIds: LICENCE_NAME_IDS,
      ...(weights && { variationAxes: { wght: weights, opsz: 14 }, keepFeatures: ["kern", "tnum"] }),
    },
  );
  const weight = weights ? `${weights.min} ${weights.max}` : "400";
  return `@font-face{font-family:"${family}";font-weight:${weight};src:url(data:font/woff2;base64,${font.toString("base64")})}`;
}

export async function fontFaces(html: string): Promise<string> {
  const mathematics = html.match(/<math.*?<\/math>/gs)?.join("") ?? "";
  const faces = await Promise.all([
    fontFace(
      "Lab Sans",
      "inter-ui/variable/InterVariable.woff2",
      html + sourceText("src") + sourceText("www"),
      { min: 400, max: 650 },
    ),
    fontFace(
      "Lab Math",
      "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2",
      mathematics + IMPLIED,
    ),
  ]);
  return `<style>${faces.join("")}</style>`;
}
