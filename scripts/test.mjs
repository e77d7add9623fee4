import { firefoxPath, rsvgPath, webkitDriverPath } from "./lib/browser.mjs";
import { build } from "./lib/build.mjs";
import { installPackages, run, runPackage, say, which } from "./lib/shell.mjs";
import { TARGET, webToolchain } from "./lib/toolchain.mjs";

installPackages();
const web = webToolchain();
const native = which("cargo") ? process.env : web;

say("Format and lint");
run("cargo", ["fmt", "--all", "--check"], native);
runPackage("@biomejs/biome", "biome", ["ci", "--error-on-warnings"]);
run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"], native);
const webCrates = ["sparsity-lab", "sparse-bayes", "learners-bench"].flatMap((crate) => ["-p", crate]);
run("cargo", ["clippy", "--locked", ...webCrates, "--lib", "--target", TARGET, "--", "-D", "warnings"], web);

build();
say("Types");
runPackage("typescript", "tsc", ["--strict"]);

say("Rust tests");
run("cargo", ["test", "--locked", "-p", "sparsity-lab", "-p", "sparse-bayes"], native);

say("sparse-bayes, packaged alone");
run("cargo", ["package", "--quiet", "--locked", "--allow-dirty", "-p", "sparse-bayes"], native);

say("The npm package, without Rust");
run(process.execPath, ["scripts/check-install.mjs", "tarball"]);

say("Browser tests");
// Installed here, because tests that run side by side would compete for the package manager.
firefoxPath();
webkitDriverPath();
rsvgPath();
runPackage("@playwright/test", "playwright", ["test"]);
