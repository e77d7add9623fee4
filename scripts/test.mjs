import { chromiumPath, installBrowsers } from "./lib/browser.mjs";
import { build } from "./lib/build.mjs";
import { requirePython } from "./lib/python.mjs";
import { installPackages, run, runBeside, runPackage, say } from "./lib/shell.mjs";
import { TARGET, webToolchain } from "./lib/toolchain.mjs";

installPackages();
const web = webToolchain();

say("Format and lint");
runPackage("@biomejs/biome", "biome", ["ci", "--error-on-warnings"]);

requirePython();
// Installing and linking leave a core idle.
const awaitNativeChecks = runBeside("scripts/test-native.mjs");

// Installed here, because tests that run side by side would compete for the package manager.
await installBrowsers();
await chromiumPath();

say("Lint for WebAssembly");
const webCrates = ["sparsity-lab", "sparse-bayes", "learners-bench"].flatMap((crate) => ["-p", crate]);
// In the build's profile, so that the two share their compiled macros.
const webBuild = ["--lib", "--profile", "wasm", "--target", TARGET];
run("cargo", ["clippy", "--locked", ...webCrates, ...webBuild, "--", "-D", "warnings"], web);

build();
say("Types");
runPackage("typescript", "tsc", ["--strict"]);

say("The npm package, without Rust");
run(process.execPath, ["scripts/check-install.mjs", "tarball"]);

run(process.execPath, ["scripts/test-python.mjs"]);

await awaitNativeChecks();

say("Browser tests");
runPackage("@playwright/test", "playwright", ["test"]);
