// Times the learners. Usage: npm run bench:learners, followed by
//   [-- TEXT]           beside fastrvm, sklearn-rvm and libsvm, on the problems whose name contains TEXT
//   -- scaling          time and memory from 500 to 10,000 rows
//   -- crowded [SBL]    fits that keep hundreds of vectors, beside another build of sbl
//   -- sweep            noise from 1 to 0 against widths over two decades
//   -- tables           errors with no flags on well-known tables, beside a tuned SVM
//   -- coverage         how often the error bars hold new rows, beside fastrvm, ARD and a Gaussian process

import { compare } from "../benches/learners/compare.mjs";
import { compareErrorBars, compareOnTables } from "../benches/learners/contestants.mjs";
import { crowded, sweep } from "../benches/learners/crowded.mjs";
import { scaling } from "../benches/learners/scaling.mjs";

const [text = "", earlier] = process.argv.slice(2);
if (text === "scaling") scaling();
else if (text === "crowded") crowded(earlier);
else if (text === "sweep") sweep();
else if (text === "tables") compareOnTables();
else if (text === "coverage") compareErrorBars();
else await compare(text);
