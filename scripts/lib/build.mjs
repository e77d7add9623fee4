// Rust → WebAssembly → one HTML file.

import { rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { installPackages, root, run, runPackage, runWaiting, say, whenChanged } from "./shell.mjs";
import { TARGET, webToolchain } from "./toolchain.mjs";

export const PAGE = join(root, "dist", "index.html");

const GENERATED = join(root, "www", "generated");
const STAMP = ".built";

/** What the optimised engine depends on besides the compiled one. */
const RECIPE = ["scripts/lib/build.mjs", "scripts/bindgen/bindgen.rs", "Cargo.lock", "package-lock.json"];

/**
 * Compiles one of the workspace's crates to `engine.js` and `engine_bg.wasm`.
 * @param {string} crate
 * @param {string} generated the folder to write them to
 */
export function buildModule(crate, generated) {
  const env = webToolchain();
  say("Compiling the engine");
  // Cargo optimises across crates only when the cdylib is built alone.
  const what = ["-p", crate, "--lib", "--crate-type", "cdylib"];
  // Panic messages hold the paths of their source files, which would name the builder's home folder.
  const remap = `target.${TARGET}.rustflags=${JSON.stringify([`--remap-path-prefix=${homedir()}=`])}`;
  run(
    "cargo",
    ["rustc", "--locked", "--config", remap, ...what, "--profile", "wasm", "--target", TARGET],
    env,
  );

  const compiled = join(root, "target", "web", TARGET, "wasm", `${crate.replaceAll("-", "_")}.wasm`);
  whenChanged([compiled, ...RECIPE.map((file) => join(root, file))], join(generated, STAMP), () => {
    run(
      "cargo",
      ["run", "--locked", "-q", "-p", "bindgen-step", "--example", "bindgen", compiled, generated],
      env,
    );
    const engine = join(generated, "engine_bg.wasm");
    // Functions with like names are alike, and pack better whole and side by side.
    const order = ["--one-caller-inline-max-function-size=20", "--reorder-functions-by-name"];
    const passes = ["-Oz", ...order, "--strip-debug", "--strip-producers"];
    runPackage("binaryen", "wasm-opt", [...passes, engine, "-o", engine]);
  });
}

/**
 * The page's engine without LTO or wasm-opt, built incrementally.
 * @returns {Promise<boolean>} whether it compiled
 */
export async function buildQuickEngine() {
  const env = webToolchain();
  const cargo = (/** @type {string} */ words, /** @type {string[]} */ ...paths) =>
    runWaiting("cargo", [...words.split(" "), "--locked", "--profile", "wasm-dev", ...paths], env);
  const compiled = join(root, "target", "web", TARGET, "wasm-dev", "sparsity_lab.wasm");
  // The next full build must not take this engine for its own.
  rmSync(join(GENERATED, STAMP), { force: true });
  return (
    (await cargo(`rustc -p sparsity-lab --lib --crate-type cdylib -F live-lessons --target ${TARGET}`)) &&
    cargo("run -q -p bindgen-step --example bindgen", compiled, GENERATED)
  );
}

/** Writes `dist/index.html`. */
export function build() {
  installPackages();
  buildModule("sparsity-lab", GENERATED);
  say("Bundling the page");
  runPackage("vite", "vite", ["build", "--logLevel", "warn"]);
}
