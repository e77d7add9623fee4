// `npm run dev`: the page, served from its sources and rebuilt as they change.

import { buildQuickEngine } from "./lib/build.mjs";
import { fail, installPackages, runPackage } from "./lib/shell.mjs";

installPackages();
if (!(await buildQuickEngine())) fail("The engine does not compile");
runPackage("vite", "vite", ["--config", "scripts/vite/dev.config.ts", ...process.argv.slice(2)]);
