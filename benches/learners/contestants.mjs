// Builds or installs each contestant, and has it fit a problem.

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromiumPath, QUIET } from "../../scripts/lib/browser.mjs";
import { buildModule } from "../../scripts/lib/build.mjs";
import { buildWheel, cachedEnvironment, installWheel } from "../../scripts/lib/python.mjs";
import { fail, installPackages, root, run, say } from "../../scripts/lib/shell.mjs";

/**
 * @typedef {object} Outcome
 * @property {number} seconds the best time of one fit, kernel matrix included
 * @property {number[]} weights of every basis function but the bias
 * @property {number | null} error on the test rows: mean squared, or per cent wrong
 * @property {number | null} [logEvidence]
 * @property {number | null} [bytes] the rise in the peak of resident memory
 */
/** @typedef {"rvm" | "svm"} Model */
/** @typedef {"binding" | "estimator"} PythonEntry the estimator adds scikit-learn's checks of the input */
/** @typedef {"fastrvm" | "sklearn-rvm" | "libsvm" | PythonEntry} Peer */

const CRATE = "learners-bench";
const HERE = join(root, "benches", "learners");
const FOLDER = join(root, "target", CRATE);
const ONE_THREAD = {
  OMP_NUM_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
  MKL_NUM_THREADS: "1",
  RAYON_NUM_THREADS: "1",
};

/** @param {string} problem */
export const problemFile = (problem) => join(FOLDER, `${problem}.json`);

/** @param {string} command @param {string[]} args @param {number} [timeout] in milliseconds */
const spawn = (command, args, timeout) =>
  spawnSync(command, args, { env: { ...process.env, ...ONE_THREAD }, encoding: "utf8", timeout });

/** @param {ReturnType<typeof spawn>} finished @returns {Outcome} */
function outcomeOf({ status, stdout, stderr, error }) {
  return status === 0 ? JSON.parse(stdout) : fail(`A fit failed: ${error?.message ?? stderr}`);
}

const python = () => cachedEnvironment("peers", join(HERE, "requirements.txt"));

/** @param {string[]} problems */
export function writeProblems(problems) {
  mkdirSync(FOLDER, { recursive: true });
  run(python(), ["-B", join(HERE, "problems.py"), FOLDER, ...problems]);
}

/** @param {Peer} peer @param {string} problem @param {number} [timeout] in milliseconds */
const spawnPeer = (peer, problem, timeout) =>
  spawn(python(), ["-B", join(HERE, "peers.py"), peer, problemFile(problem)], timeout);

/** @param {Peer} peer @param {string} problem */
export const fitPeer = (peer, problem) => outcomeOf(spawnPeer(peer, problem));

/** @param {ReturnType<typeof spawn>} finished */
const timedOut = ({ error }) => error && "code" in error && error.code === "ETIMEDOUT";

/** @param {Peer} peer @param {string} problem @param {number} seconds when to give up */
export function fitSlowPeer(peer, problem, seconds) {
  const finished = spawnPeer(peer, problem, 1000 * seconds);
  return timedOut(finished) ? undefined : outcomeOf(finished);
}

/** @returns {string} the path of this checkout's `sbl` */
export function buildCommand() {
  say("Compiling sbl");
  run("cargo", ["build", "--locked", "--release", "--target-dir", join(root, "target"), "--bin", "sbl"]);
  return join(root, "target", "release", "sbl");
}

export function compareOnTables() {
  run(python(), ["-B", join(HERE, "tables.py"), buildCommand()]);
}

export function compareErrorBars() {
  run(python(), ["-B", join(HERE, "error_bars.py"), buildCommand()]);
}

/** @param {string} problem @param {"training" | "test"} part @returns {string} the path of its table */
function tableOf(problem, part) {
  /** @type {{ inputs: number[], dimension: number, targets: number[] }} */
  const { inputs, dimension, targets } = JSON.parse(readFileSync(problemFile(problem), "utf8"))[part];
  const lines = targets.map((target, row) => [
    ...inputs.slice(row * dimension, (row + 1) * dimension),
    target,
  ]);
  const path = join(FOLDER, `${problem}-${part}.csv`);
  writeFileSync(path, lines.join("\n"));
  return path;
}

/**
 * One run of `sbl fit`, by its own clock. Nothing, if it takes over `seconds`.
 * @param {string} sbl @param {string} problem @param {string[]} flags @param {number} seconds
 * @returns {{ seconds: number, test_error: number, kept: number[] } | undefined}
 */
export function fitByCommand(sbl, problem, flags, seconds) {
  const files = [tableOf(problem, "training"), "--test", tableOf(problem, "test")];
  const finished = spawn(sbl, ["fit", ...files, "--json", ...flags], 1000 * seconds);
  if (timedOut(finished)) return undefined;
  return finished.status === 0 ? JSON.parse(finished.stdout) : fail(`A fit failed: ${finished.stderr}`);
}

/** @returns {(problem: string) => Record<PythonEntry, Outcome>} */
export function pythonEngine() {
  installWheel(python(), buildWheel("release"));
  return (problem) => ({ binding: fitPeer("binding", problem), estimator: fitPeer("estimator", problem) });
}

/** @returns {(model: Model, problem: string) => Outcome} */
export function nativeEngine() {
  say("Compiling the native engine");
  const target = join(root, "target");
  const what = ["--package", CRATE, "--example", "native"];
  run("cargo", ["build", "--locked", "--release", "--target-dir", target, ...what]);
  const program = join(target, "release", "examples", "native");
  return (model, problem) => outcomeOf(spawn(program, [model, problemFile(problem)]));
}

/** The engine compiled as the page's is, in Chromium. */
export async function browserEngine() {
  installPackages();
  const generated = join(FOLDER, "web");
  buildModule(CRATE, generated);
  const [glue, code] = ["engine.js", "engine_bg.wasm"].map((name) =>
    readFileSync(join(generated, name), "base64"),
  );
  const { chromium } = await import("@playwright/test");
  const browser = await chromium.launch({ executablePath: await chromiumPath(), args: QUIET });
  const page = await browser.newPage();
  const engine = await page.evaluateHandle(
    async ({ glue, code }) => {
      const engine = await import(`data:text/javascript;base64,${glue}`);
      await engine.default({ module_or_path: `data:application/wasm;base64,${code}` });
      return engine;
    },
    { glue, code },
  );
  return {
    version: browser.version(),
    close: () => browser.close(),
    /** @param {Model} model @param {string} name @returns {Promise<Outcome>} */
    async fit(model, name) {
      const request = { model, problem: readFileSync(problemFile(name), "utf8") };
      return JSON.parse(
        await engine.evaluate((engine, { model, problem }) => engine.measure(model, problem), request),
      );
    },
  };
}
