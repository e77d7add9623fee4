// npm runs this before packing, when it installs from git, and after any install in the checkout.
// Only the first two need the page.

import { realpathSync } from "node:fs";
import { build } from "./lib/build.mjs";
import { root } from "./lib/shell.mjs";

const { INIT_CWD = root, npm_command: command = "" } = process.env;
const isOwnInstall = !["pack", "publish"].includes(command) && realpathSync(INIT_CWD) === realpathSync(root);
if (!isOwnInstall) build();
