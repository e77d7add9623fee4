// Rust → WebAssembly → one HTML file.

import { join } from "node:path";
import { installPackages, root, run, runPackage, say, whenChanged } from "./shell.mjs";
import { TARGET, webToolchain } from "./toolchain.mjs";

export const PAGE = join(root, "dist", "index.html");

/** Writes `dist/index.html`. */
export function build() {
  installPackages();
  const env = webToolchain();
  say("Compiling the engine");
  run("cargo", ["build", "--locked", "--lib", "--profile", "wasm", "--target", TARGET], env);

  const compiled = join(root, "target", "web", TARGET, "wasm", "sparsity_lab.wasm");
  const generated = join(root, "www", "generated");
  whenChanged(compiled, join(generated, ".built"), () => {
    run(
      "cargo",
      ["run", "--locked", "-q", "-p", "bindgen-step", "--example", "bindgen", compiled, generated],
      env,
    );
    const engine = join(generated, "engine_bg.wasm");
    runPackage("binaryen", "wasm-opt", ["-O3", "--strip-debug", "--strip-producers", engine, "-o", engine]);
  });
  say("Bundling the page");
  runPackage("vite", "vite", ["build", "--logLevel", "warn"]);
}
