import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, PAGE, test } from "./lab.js";

const COMMAND = fileURLToPath(new URL("../../bin/sparsity-lab.mjs", import.meta.url));

test("the page is at most 2,000 kB gzipped", () => {
  expect(gzipSync(readFileSync(new URL(PAGE))).length).toBeLessThanOrEqual(2_000_000);
});

test("the engine does not name the folder that it was built in", () => {
  expect(
    readFileSync(new URL("../../www/generated/engine_bg.wasm", import.meta.url)).includes(`${homedir()}/`),
  ).toBe(false);
});

test("the command refuses bad arguments with their cause", () => {
  for (const [args, cause] of [
    [["--port", "eighty"], /whole number from 0 to 65535, not "eighty"/],
    [["--port", "70000"], /whole number/],
    [["--out", "no/such/folder/lab.html"], /Cannot write no\/such/],
    [["--out", "lab.html", "--port", "1"], /not both/],
    [["--colour"], /Unknown option '--colour'.*Usage/s],
  ]) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], { encoding: "utf8" });
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(cause);
  }
});
