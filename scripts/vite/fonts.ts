// Inlines the two fonts, cut down to the characters that the project uses.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import subsetFont from "subset-font";

export const FONT_FILES = {
  sans: "node_modules/inter-ui/variable/InterVariable.woff2",
  math: "node_modules/@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2",
};

/** Copyright and licence, which the Open Font License asks every copy to keep. */
const LICENCE_NAME_IDS = [0, 13, 14];

function span(first: number, last: number): string {
  return String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, offset) => first + offset));
}

const ASCII = span(0x20, 0x7e);
const GREEK = `${span(0x391, 0x3a9)}${span(0x3b1, 0x3c9)}ϵϕ`;
/** MathML draws a lone letter from these. */
const ITALICS = `${span(0x1d434, 0x1d467)}\u210e${span(0x1d6fc, 0x1d719)}`;
/** A teacher's lesson is typeset in the page, so this has what one is likely to use. The rest come from the reader's fonts. */
const MATHEMATICS = `${ASCII}${GREEK}${ITALICS}√∑∏∫∂∇∞−±×÷·⋅∘∗∝∼≈≠≡≤≥≪≫∈∉⊂∪∩∀∃→←↦⇒⇔⟹⟺⏟⏞…⋯′‖∣⟨⟩⌊⌋⊤⊥ℓℝ𝔼𝒩ℋℒ¯ˆ˜˙‾\u0302\u0303\u00a0`;
/** The folders whose strings can reach the screen. */
const SOURCES = ["src", "crates/sparse-bayes/src", "www", "lessons"];

/** Comments and tests never reach the screen. */
function sourceText(folder: string): string {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => /(?<!tests)\.(rs|ts|css|md)$/.test(file))
    .map((file) =>
      readFileSync(join(folder, file), "utf8").replaceAll(
        /^\s*\/\/.*|#\[cfg\(test\)\]\nmod tests \{[\s\S]*/gm,
        "",
      ),
    )
    .join("");
}

async function fontFace(
  family: string,
  file: string,
  text: string,
  weights?: { min: number; max: number },
): Promise<string> {
  const font = await subsetFont(readFileSync(file), [...new Set(text)].join(""), {
    targetFormat: "woff2",
    preserveNameIds: LICENCE_NAME_IDS,
    noHinting: true,
    keepFeatures: ["kern", "tnum", "ssty", "dtls"],
    ...(weights && { variationAxes: { wght: weights, opsz: 14 } }),
  });
  const weight = weights ? `${weights.min} ${weights.max}` : "400";
  return `@font-face{font-family:"${family}";font-weight:${weight};src:url(data:font/woff2;base64,${font.toString("base64")})}`;
}

export async function fontFaces(html: string): Promise<string> {
  const text = ASCII + html + SOURCES.map(sourceText).join("");
  const faces = await Promise.all([
    fontFace("Lab Sans", FONT_FILES.sans, text, { min: 400, max: 650 }),
    fontFace("Lab Math", FONT_FILES.math, MATHEMATICS),
  ]);
  return `<style>${faces.join("")}</style>`;
}
