// Finds a Rust toolchain that can build for WebAssembly, installing one if need be.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cacheFolder, fail, root, run, say, which } from "./shell.mjs";

export const TARGET = "wasm32-unknown-unknown";
/** conda-forge has no build of the target for the oldest Rust that the crate supports. */
const CONDA_RUST = "1.96.0";
/** Without a route to its server, rustup hangs instead of failing. */
const RUSTUP_SECONDS = 40;

/** @param {string} rustc */
function hasTarget(rustc) {
  const { status, stdout } = spawnSync(rustc, ["--print", "target-libdir", "--target", TARGET], {
    encoding: "utf8",
  });
  return status === 0 && existsSync(stdout.trim());
}

/**
 * The environment in which `cargo` builds for the web. It has a target folder of its own, because
 * it may be another compiler than the one that runs the native tests.
 * @returns {NodeJS.ProcessEnv}
 */
export function webToolchain() {
  const env = { ...process.env, CARGO_TARGET_DIR: join(root, "target", "web") };
  if (hasTarget("rustc")) return env;

  const prefix = join(cacheFolder, `rust-${CONDA_RUST}`);
  const bin = join(prefix, "bin");
  const cached = { ...env, PATH: `${bin}${delimiter}${process.env.PATH}` };
  if (hasTarget(join(bin, "rustc"))) return cached;

  if (which("rustup") && !process.env.SPARSITY_LAB_SKIP_RUSTUP) {
    say(`Adding the ${TARGET} target with rustup (SPARSITY_LAB_SKIP_RUSTUP=1 skips this)`);
    spawnSync("rustup", ["target", "add", TARGET], { stdio: "inherit", timeout: 1000 * RUSTUP_SECONDS });
    if (hasTarget("rustc")) return env;
  }
  if (which("micromamba")) {
    say(`Installing Rust ${CONDA_RUST} with the ${TARGET} target from conda-forge (1.9 GB) in ${prefix}`);
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    run("micromamba", ["create", "--quiet", "--yes", "--prefix", prefix, "-c", "conda-forge", ...packages]);
    return cached;
  }
  return fail(
    `Rust's ${TARGET} target is missing. Install Rust from https://rustup.rs and run ` +
      `"rustup target add ${TARGET}", or install micromamba and run this command again.`,
  );
}

/** The environment in which `cargo` builds for this machine, into `target`. */
export function nativeToolchain() {
  return { ...(which("cargo") ? process.env : webToolchain()), CARGO_TARGET_DIR: join(root, "target") };
}
