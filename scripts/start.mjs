import { build } from "./lib/build.mjs";

build();
await import("../bin/sparsity-lab.mjs");
