import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build, PAGE } from "./lib/build.mjs";
import { say } from "./lib/shell.mjs";

build();
const page = readFileSync(PAGE);
const kilobytes = (/** @type {Buffer} */ bytes) => Math.round(bytes.length / 1000);
say(`Wrote dist/index.html: ${kilobytes(page)} kB, ${kilobytes(gzipSync(page))} kB gzipped`);
