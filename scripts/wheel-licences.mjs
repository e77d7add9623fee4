// Writes the notices of the crates that the wheel links. They are committed, since pip builds without Node.
// Usage: node scripts/wheel-licences.mjs [--check]

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runnerImport } from "vite";
import { PACKAGE } from "./lib/python.mjs";
import { fail, root } from "./lib/shell.mjs";

const FILE = join(PACKAGE, "THIRD-PARTY-LICENSES.txt");

// Node 20 cannot import TypeScript by itself.
/** @type {{ module: typeof import("./vite/licences.ts") }} */
const { module } = await runnerImport(join(root, "scripts", "vite", "licences.ts"));
const text = module.wheelLicences();
if (!process.argv.includes("--check")) writeFileSync(FILE, text);
else if (readFileSync(FILE, "utf8").replaceAll("\r", "") !== text)
  fail("The wheel's crates have changed. Run: node scripts/wheel-licences.mjs");
