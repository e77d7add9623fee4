// The long monkey run. Usage: npm run monkey [-- ACTIONS [SEED]]

import { build } from "./lib/build.mjs";
import { runPackage } from "./lib/shell.mjs";

const [actions = "10000", seed = "1"] = process.argv.slice(2);
build();
Object.assign(process.env, { MONKEY_ACTIONS: actions, MONKEY_SEED: seed });
runPackage("@playwright/test", "playwright", ["test", "monkey"]);
