// Times the learners beside fastrvm, sklearn-rvm and libsvm.
// Usage: npm run bench:learners [-- TEXT], to run only the problems whose name contains TEXT,
// or npm run bench:learners -- scaling, for time and memory from 500 to 10,000 rows.

import { compare } from "../benches/learners/compare.mjs";
import { scaling } from "../benches/learners/scaling.mjs";

const [text = ""] = process.argv.slice(2);
if (text === "scaling") scaling();
else await compare(text);
