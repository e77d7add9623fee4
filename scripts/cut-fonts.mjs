// Cuts the fonts that `sbl figure` draws PNG and PDF with. Usage: node scripts/cut-fonts.mjs

import { readFileSync, writeFileSync } from "node:fs";
import subsetFont from "subset-font";

/** Latin, Greek, marks, punctuation, super- and subscripts, letter-like symbols, arrows, operators and ticks. */
const BLOCKS = /** @type {const} */ ([
  [0x20, 0x17f],
  [0x2b0, 0x30f],
  [0x391, 0x3f5],
  [0x1d2c, 0x1d6a],
  [0x2010, 0x209f],
  [0x2100, 0x22ff],
  [0x25a0, 0x25cf],
  [0x2713, 0x2717],
]);
const NOT_IN_INTER = "∝∼⋅∘∈∇∣⊤⊥≪≫≡";
const characters = BLOCKS.flatMap(([first, last]) =>
  Array.from({ length: last - first + 1 }, (_, offset) => String.fromCodePoint(first + offset)),
).join("");

for (const [weight, name] of Object.entries({ 400: "Regular", 600: "SemiBold" })) {
  const whole = readFileSync(`node_modules/inter-ui/web/Inter-${name}.woff2`);
  const cut = await subsetFont(whole, characters, {
    targetFormat: "sfnt",
    // The licence, and the family's name without its weight.
    preserveNameIds: [0, 13, 14, 16, 17],
    noHinting: true,
    keepFeatures: ["kern", "mark"],
  });
  writeFileSync(`fonts/inter-${weight}.ttf`, cut);
}

// It must have no letters: the renderer sets a whole line in any font that has all of it.
const STIX = "node_modules/@fontsource/stix-two-math";
const mathematical = readFileSync(`${STIX}/files/stix-two-math-latin-400-normal.woff2`);
const options = {
  targetFormat: /** @type {const} */ ("sfnt"),
  preserveNameIds: [0, 13, 14],
  noHinting: true,
};
writeFileSync("fonts/symbols.ttf", await subsetFont(mathematical, NOT_IN_INTER, options));

const [copyright] = readFileSync(`${STIX}/LICENSE`, "utf8").split("\n");
writeFileSync("fonts/OFL.txt", `${copyright}\n${readFileSync("node_modules/inter-ui/LICENSE.txt", "utf8")}`);
