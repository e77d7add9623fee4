// How time and memory grow with the rows.

import { nativeEngine, writeProblems } from "./contestants.mjs";
import { MACHINE, mean, table, threeDigits, vectors, verdict } from "./report.mjs";

const ROWS = [500, 1000, 2000, 4000, 7000, 10000];
const MAX_EXPONENT = 2;

/** With noise, a fixed share of the rows are support vectors. Without it, a fixed number are. */
const SERIES = /** @type {const} */ ([
  { title: "RVM, noisy sinc", model: "rvm", family: "sinc", fixedVectors: true },
  { title: "SVM, noisy sinc", model: "svm", family: "sinc", fixedVectors: false },
  { title: "SVM, clean sinc", model: "svm", family: "clean", fixedVectors: true },
]);

/** @param {number[]} values one for each of `ROWS` @returns {number} the least-squares slope in logarithms */
function exponent(values) {
  const centre = mean(ROWS.map(Math.log));
  const x = ROWS.map((rows) => Math.log(rows) - centre);
  return mean(x.map((x, i) => x * Math.log(Number(values[i])))) / mean(x.map((x) => x * x));
}

export function scaling() {
  writeProblems([...new Set(SERIES.flatMap(({ family }) => ROWS.map((rows) => `${family}-${rows}`)))]);
  const fit = nativeEngine();
  console.log(`\nBest processor times on ${MACHINE}, and the rise in peak resident memory (Linux only).`);
  for (const { title, model, family, fixedVectors } of SERIES) {
    const printRow = table({ [title]: -16, ms: 8, MB: 8, vectors: 8 });
    const outcomes = ROWS.map((rows) => {
      const outcome = fit(model, `${family}-${rows}`);
      const megabytes = outcome.bytes ? threeDigits(outcome.bytes / 1e6) : "";
      printRow(`${rows} rows`, threeDigits(1000 * outcome.seconds), megabytes, vectors(outcome));
      return outcome;
    });
    const time = exponent(outcomes.map(({ seconds }) => seconds));
    const memory = exponent(outcomes.map(({ bytes }) => bytes ?? Number.NaN));
    const growth = [time, memory, exponent(outcomes.map(vectors))];
    printRow(
      "exponent",
      ...growth.map((power) => (Number.isNaN(power) ? "" : power.toFixed(2).replace("-0.00", "0.00"))),
    );
    if (!fixedVectors) continue;
    const verdicts = [time, memory].map((power) =>
      Number.isNaN(power) ? "" : verdict(power <= MAX_EXPONENT),
    );
    printRow(`at most ${MAX_EXPONENT}`, ...verdicts);
  }
}
