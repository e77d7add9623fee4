import { build } from "./lib/build.mjs";

build();
// Imported only now, because it needs the packages that the build installs.
await import("../benches/page/all.mjs");
