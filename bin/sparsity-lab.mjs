#!/usr/bin/env node
// The npm package's command. It needs only Node, since the package holds the built page.

import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { serve } from "./serve.mjs";

const PAGE = fileURLToPath(new URL("../dist/index.html", import.meta.url));
const USAGE = `Usage: sparsity-lab [--port N | --out FILE]

Serves Sparsity Lab on localhost, and prints its address.

  -p, --port N     The port. By default 4173, or any free one
  -o, --out FILE   Save the page as one file that works offline, instead of serving it
  -h, --help
  -V, --version`;

async function main() {
  const { values } = parseArgs({
    options: {
      port: { type: "string", short: "p" },
      out: { type: "string", short: "o" },
      help: { type: "boolean", short: "h" },
      version: { type: "boolean", short: "V" },
    },
  });
  if (values.help) return USAGE;
  if (values.version)
    return JSON.parse(await readFile(new URL("../package.json", import.meta.url), "utf8")).version;
  if (!existsSync(PAGE)) throw new Error('The page has not been built. In a checkout, run "npm run build".');
  if (values.out === undefined) {
    return `Sparsity Lab is at ${await serve(PAGE, values.port ?? (process.env.PORT || undefined))}  (Ctrl+C stops it)`;
  }
  if (values.port !== undefined)
    throw new Error("Give --port to serve the page or --out to save it, not both.");
  await writeFile(values.out, await readFile(PAGE)).catch((cause) => {
    throw new Error(`Cannot write ${values.out}: ${cause.message}`);
  });
  return `Wrote ${values.out}`;
}

main().then(console.log, (cause) => {
  console.error(
    `sparsity-lab: ${cause.message}${cause.code?.startsWith("ERR_PARSE_ARGS") ? `\n\n${USAGE}` : ""}`,
  );
  process.exitCode = 1;
});
