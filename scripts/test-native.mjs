// The checks that need no page. `npm test` runs them beside the page's build.

import { run, say } from "./lib/shell.mjs";
import { nativeToolchain } from "./lib/toolchain.mjs";

const env = nativeToolchain();

say("Rust: format and lint");
run("cargo", ["fmt", "--all", "--check"], env);
run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"], env);

say("Rust: tests");
run("cargo", ["test", "--locked", "-p", "sparsity-lab", "-p", "sparse-bayes"], env);

// The wheel compiles it alone, and `npm run check:install` compiles what is packed.
say("sparse-bayes, packaged alone");
run("cargo", ["package", "--quiet", "--locked", "--allow-dirty", "--no-verify", "-p", "sparse-bayes"], env);
