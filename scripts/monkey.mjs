// Usage: npm run monkey [-- ACTIONS [SEED]]

import { build } from "./lib/build.mjs";
import { run } from "./lib/shell.mjs";

build();
run(process.execPath, ["tests/browser/long-monkey.js", ...process.argv.slice(2)]);
