// Our learners beside the peers, problem by problem, and then against the targets.

/** @import { Outcome, PythonEntry } from "./contestants.mjs" */

import { readFileSync } from "node:fs";
import { fail } from "../../scripts/lib/shell.mjs";
import {
  browserEngine,
  fitPeer,
  fitSlowPeer,
  nativeEngine,
  problemFile,
  pythonEngine,
  writeProblems,
} from "./contestants.mjs";
import { MACHINE, mean, table, threeDigits, vectors, verdict } from "./report.mjs";

const PROBLEMS = [
  "sinc-1000",
  "sinc-2000",
  "sinc-4000",
  "surface-1500-15-10",
  "surface-1500-20-100",
  "surface-1500-30-100",
  "surface-1500-50-300",
  "friedman1",
  "boston",
  "pima",
  "ripley",
  "dictionary-100x256",
  "dictionary-512x2048",
];
/** sklearn-rvm is cubic in the rows, and would take minutes on 4,000. */
const SLOW_PEER_SECONDS = 25;
/** A weight this large counts as found. The true ones are ±1, and the noise is 0.01. */
const FOUND = 0.1;
/** The nats by which our log evidence may fall short of fastrvm's. */
const EVIDENCE_SLACK = 2;
/** The share of the native speed that Python should keep. */
const PYTHON_SHARE = 0.9;

/**
 * One model on one problem. Only a dictionary has true weights.
 * @typedef {{ problem: string, truth?: number[], peer: Outcome, native: Outcome, browser: Outcome, python?: Record<PythonEntry, Outcome> }} Race
 */

/** @param {number[]} weights @param {number[]} truth */
const relativeError = (weights, truth) =>
  Math.hypot(...truth.map((weight, j) => weight - (weights[j] ?? 0))) / Math.hypot(...truth);

/** @param {number[]} weights @param {number[]} truth */
const findsSupport = (weights, truth) => weights.every((w, j) => Math.abs(w) > FOUND === (truth[j] !== 0));

/** @param {Outcome} outcome @param {Race} race */
function cells(outcome, { peer, truth }) {
  const { seconds, logEvidence, error, weights } = outcome;
  return [
    threeDigits(1000 * seconds),
    `${threeDigits(peer.seconds / seconds)}×`,
    logEvidence?.toFixed(2),
    vectors(outcome),
    (truth ? relativeError(weights, truth) : error)?.toPrecision(4),
  ];
}

/** @param {Race[]} rvm @param {Race[]} svm */
function printTargets(rvm, svm) {
  const printRow = table({ target: -52, wanted: 8, reached: 8, "": -6, on: -20 });
  /** @param {string} name @param {Race[]} races @param {"native" | "browser"} side @param {number} wanted */
  const speed = (name, races, side, wanted) => {
    if (races.length === 0) return;
    const ratio = Math.exp(mean(races.map((race) => Math.log(race.peer.seconds / race[side].seconds))));
    printRow(`${name}, geometric mean`, `${wanted}×`, `${threeDigits(ratio)}×`, verdict(ratio >= wanted));
  };
  /** @param {string} name @param {Race[]} races @param {(race: Race) => number} score @param {number} wanted */
  const worst = (name, races, score, wanted, unit = "") => {
    const [race] = races.toSorted((x, y) => score(x) - score(y));
    if (!race) return;
    const reached = score(race);
    printRow(name, wanted + unit, reached.toFixed(2) + unit, verdict(reached >= wanted), race.problem);
  };
  /** @param {Race} race */
  const lead = ({ native, browser, peer }) =>
    Math.min(Number(native.logEvidence), Number(browser.logEvidence)) - Number(peer.logEvidence);

  speed("RVM, native, against fastrvm", rvm, "native", 8);
  worst("RVM, native, at worst", rvm, ({ peer, native }) => peer.seconds / native.seconds, 2, "×");
  for (const entry of /** @type {const} */ (["binding", "estimator"])) {
    const logs = rvm.map(({ native, python }) => Math.log(native.seconds / Number(python?.[entry].seconds)));
    const pace = Math.exp(mean(logs));
    const name = `RVM, Python ${entry}, against native`;
    printRow(name, `${PYTHON_SHARE}×`, `${threeDigits(pace)}×`, verdict(pace >= PYTHON_SHARE));
  }
  speed("RVM, Chromium, against fastrvm", rvm, "browser", 1);
  speed("SVM, native, against libsvm", svm, "native", 1);
  const kernels = rvm.filter(({ truth }) => !truth);
  worst("Log evidence less fastrvm's, at worst", kernels, lead, -EVIDENCE_SLACK);
  for (const { problem, truth, native, browser } of rvm) {
    if (!truth) continue;
    const found = findsSupport(native.weights, truth) && findsSupport(browser.weights, truth);
    const name = `Weights over ${FOUND} are the true support`;
    printRow(name, "yes", found ? "yes" : "no", verdict(found), problem);
  }
}

/** @param {string} text only the problems whose names contain it are run */
export async function compare(text) {
  const problems = PROBLEMS.filter((problem) => problem.includes(text));
  if (problems.length === 0) fail(`No problem is called ${text}. Try scaling, or ${PROBLEMS.join(", ")}.`);
  writeProblems(problems);
  const [fitNative, fitPython, browser] = [nativeEngine(), pythonEngine(), await browserEngine()];

  console.log(`\nBest processor times on ${MACHINE}, kernel matrix included.`);
  console.log(`Chromium ${browser.version} is timed by the wall clock, so other load counts against it.`);
  console.log("Speed is against fastrvm for an RVM, and against libsvm for an SVM.");
  console.log("Errors are on test rows, mean squared or per cent wrong. On a dictionary they are the");
  console.log("weights' relative error, and every learner is told the noise.");
  const columns = { problem: -20, learner: -14, ms: 8, speed: 9, "log evidence": 12, vectors: 7, error: 10 };
  const printRow = table(columns);
  /** @type {{ rvm: Race[], svm: Race[] }} */
  const races = { rvm: [], svm: [] };
  for (const problem of problems) {
    const { truth } = JSON.parse(readFileSync(problemFile(problem), "utf8"));
    /** @param {"rvm" | "svm"} model @param {"fastrvm" | "libsvm"} rival */
    const runRace = async (model, rival) => {
      const [peer, native] = [fitPeer(rival, problem), fitNative(model, problem)];
      const python = model === "rvm" ? fitPython(problem) : undefined;
      const race = { problem, truth, peer, native, python, browser: await browser.fit(model, problem) };
      printRow(problem, `${model.toUpperCase()}, native`, ...cells(native, race));
      for (const [entry, outcome] of Object.entries(python ?? {})) {
        printRow("", `RVM, ${entry}`, ...cells(outcome, race));
      }
      printRow("", `${model.toUpperCase()}, Chromium`, ...cells(race.browser, race));
      printRow("", rival, ...cells(peer, race));
      races[model].push(race);
      return race;
    };
    const race = await runRace("rvm", "fastrvm");
    if (truth) continue;
    const slow = fitSlowPeer("sklearn-rvm", problem, SLOW_PEER_SECONDS);
    printRow("", "sklearn-rvm", ...(slow ? cells(slow, race) : [`> ${SLOW_PEER_SECONDS} s`]));
    await runRace("svm", "libsvm");
  }
  await browser.close();
  printTargets(races.rvm, races.svm);
}
