// Rust → WebAssembly → one HTML file.

import { join } from "node:path";
import { installPackages, root, run, runPackage, say, whenChanged } from "./shell.mjs";
import { TARGET, webToolchain } from "./toolchain.mjs";

export const PAGE = join(root, "dist", "index.html");

/**
 * Compiles one of the workspace's crates to `engine.js` and `engine_bg.wasm`.
 * @param {string} crate
 * @param {string} generated the folder to write them to
 */
export function buildModule(crate, generated) {
  const env = webToolchain();
  say("Compiling the engine");
  run("cargo", ["build", "--locked", "-p", crate, "--lib", "--profile", "wasm", "--target", TARGET], env);

  const compiled = join(root, "target", "web", TARGET, "wasm", `${crate.replaceAll("-", "_")}.wasm`);
  whenChanged(compiled, join(generated, ".built"), () => {
    run(
      "cargo",
      ["run", "--locked", "-q", "-p", "bindgen-step", "--example", "bindgen", compiled, generated],
      env,
    );
    const engine = join(generated, "engine_bg.wasm");
    runPackage("binaryen", "wasm-opt", ["-O3", "--strip-debug", "--strip-producers", engine, "-o", engine]);
  });
}

/** Writes `dist/index.html`. */
export function build() {
  installPackages();
  buildModule("sparsity-lab", join(root, "www", "generated"));
  say("Bundling the page");
  runPackage("vite", "vite", ["build", "--logLevel", "warn"]);
}
