// Lints all the Python, then builds the wheel and tests it as installed.
// Usage: node scripts/test-python.mjs [pytest's arguments]

import { join } from "node:path";
import { buildWheel, developersPython, installWheel, PACKAGE } from "./lib/python.mjs";
import { run, say } from "./lib/shell.mjs";
import { nativeToolchain } from "./lib/toolchain.mjs";

const [python, env] = [developersPython(), nativeToolchain()];
const settings = join(PACKAGE, "pyproject.toml");

say("Python: format, lint and types");
run(python, ["-m", "ruff", "format", "--check", "--quiet"]);
run(python, ["-m", "ruff", "check", "--quiet"]);
run(python, ["-m", "mypy", "--config-file", settings]);

run(process.execPath, ["scripts/wheel-licences.mjs", "--check"]);
installWheel(python, buildWheel("dev", env));
// The tests compare with the command. Built as for the Rust tests, it is not compiled twice.
const crates = ["-p", "sparsity-lab", "-p", "sparse-bayes"];
run("cargo", ["build", "--locked", "--quiet", ...crates, "--test", "awkward"], env);

say("Python: tests");
run(python, ["-m", "pytest", "--quiet", join(PACKAGE, "tests"), ...process.argv.slice(2)]);
