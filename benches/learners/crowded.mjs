// Fits that keep hundreds of vectors: little noise, or a narrow kernel.

import { buildCommand, fitByCommand, writeProblems } from "./contestants.mjs";
import { MACHINE, table, threeDigits } from "./report.mjs";

/** When to give up on a fit, in seconds. */
const PATIENCE = 120;

/** The problem and its flags. */
const REGIMES = /** @type {const} */ ([
  ["smooth-2000", "--width 1.3"],
  ["friedman-3000-100", ""],
  ["friedman-3000-30", ""],
  ["friedman-3000-0", ""],
  ["friedman-1000-100", "--width 0.3"],
  ["friedman-3000-100", "--width 0.3"],
  ["upload-5000", "--standardize"],
  ["friedman-1000-100", "--model variational"],
  ["friedman-3000-0", "--model svm"],
]);

const NOISE_HUNDREDTHS = [100, 30, 10, 1, 0];
const WIDTHS = [0.1, 0.3, 1, 3, 10];

/** @param {ReturnType<typeof fitByCommand>} fit */
const cells = (fit) =>
  fit
    ? [threeDigits(fit.seconds), fit.kept.length, fit.test_error.toPrecision(3)]
    : [`> ${PATIENCE}`, "", ""];

/** @param {string | undefined} earlier the path of another `sbl` to compare with */
export function crowded(earlier) {
  writeProblems([...new Set(REGIMES.map(([problem]) => problem))]);
  const sbl = buildCommand();
  console.log(`\nOne run of sbl fit each, on ${MACHINE}. Errors are mean squared, on test rows.`);
  const now = { problem: -18, flags: -20, seconds: 8, vectors: 8, error: 9 };
  const then = { "earlier: seconds": 16, kept: 6, "its error": 9, speed: 8 };
  const printRow = table(earlier ? { ...now, ...then } : now);
  for (const [problem, flags] of REGIMES) {
    const fitWith = (/** @type {string} */ program) =>
      fitByCommand(program, problem, flags.match(/\S+/g) ?? [], PATIENCE);
    const ours = fitWith(sbl);
    if (!earlier || !ours) {
      printRow(problem, flags, ...cells(ours));
      continue;
    }
    const its = fitWith(earlier);
    const speed = (its?.seconds ?? PATIENCE) / ours.seconds;
    printRow(problem, flags, ...cells(ours), ...cells(its), `${its ? "" : "> "}${threeDigits(speed)}×`);
  }
}

export function sweep() {
  const sbl = buildCommand();
  console.log(`\nFriedman 1 in the unit cube, on ${MACHINE}. Cells are seconds / vectors / test error.`);
  for (const rows of [300, 3000]) {
    const problem = (/** @type {number} */ noise) => `friedman-${rows}-${noise}`;
    writeProblems(NOISE_HUNDREDTHS.map(problem));
    const widths = Object.fromEntries(WIDTHS.map((width) => [`r = ${width}`, 24]));
    const printRow = table({ [`${rows} rows, noise`]: -16, ...widths });
    for (const noise of NOISE_HUNDREDTHS) {
      const fits = WIDTHS.map((width) =>
        fitByCommand(sbl, problem(noise), ["--width", `${width}`, "--no-calibrate"], PATIENCE),
      );
      printRow(noise / 100, ...fits.map((fit) => cells(fit).join(" / ")));
    }
  }
}
