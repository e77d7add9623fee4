// Python environments of our own, and the wheel.

import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  cacheFolder,
  fail,
  IS_WINDOWS,
  installFromDebian,
  root,
  run,
  say,
  succeeds,
  whenChanged,
} from "./shell.mjs";

export const PACKAGE = join(root, "crates", "python");
const PYTHON = process.env.PYTHON || (IS_WINDOWS ? "python" : "python3");

/** @param {string} folder @returns {string} the interpreter of the environment there, made if there is none */
export function environment(folder) {
  const interpreter = IS_WINDOWS ? join(folder, "Scripts", "python.exe") : join(folder, "bin", "python");
  if (existsSync(interpreter)) return interpreter;
  requirePython();
  run(PYTHON, ["-m", "venv", "--clear", folder]);
  return interpreter;
}

export function requirePython() {
  const isReady = () => succeeds(PYTHON, ["-c", "import ensurepip, sys; assert sys.version_info >= (3, 11)"]);
  if (isReady() || (installFromDebian(["python3-venv"]) && isReady())) return;
  fail("This needs Python 3.11 or later, with venv. Install it, or set PYTHON to its path.");
}

/**
 * An environment in the user's cache, which outlives a checkout.
 * @param {string} name
 * @param {string} requirements the path of the list of its packages
 */
export function cachedEnvironment(name, requirements) {
  const folder = join(cacheFolder, name);
  const python = environment(folder);
  whenChanged([requirements], join(folder, ".installed"), () => {
    say(`Installing Python packages in ${folder}`);
    pipInstall(python, ["--requirement", requirements]);
  });
  return python;
}

/** The interpreter that has maturin, the linters and all that the tests import. */
export const developersPython = () => cachedEnvironment("python", join(PACKAGE, "requirements.txt"));

/** @param {string} python @param {string[]} what */
export function pipInstall(python, what) {
  run(python, ["-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check", ...what]);
}

/** @param {"dev" | "release"} profile @param {NodeJS.ProcessEnv} [env] @returns {string} its path */
export function buildWheel(profile, env) {
  const [python, folder] = [developersPython(), join(root, "target", "wheels", profile)];
  say("Building the wheel");
  rmSync(folder, { recursive: true, force: true });
  const what = [
    "--manifest-path",
    join(PACKAGE, "Cargo.toml"),
    "--profile",
    profile,
    "--interpreter",
    python,
  ];
  run(join(dirname(python), "maturin"), ["build", "--quiet", ...what, "--out", folder], env);
  return join(folder, readdirSync(folder)[0] ?? fail("No wheel was built."));
}

/** @param {string} python @param {string} wheel replaces any earlier build */
export function installWheel(python, wheel) {
  pipInstall(python, ["--no-deps", "--force-reinstall", wheel]);
}
