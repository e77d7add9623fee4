// Proves that each way of installing runs the product, outside the checkout.
// Usage: npm run check:install [-- ROUTE…]. The git routes install the last commit.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromiumPath, QUIET } from "./lib/browser.mjs";
import { buildWheel, environment } from "./lib/python.mjs";
import { fail, IS_WINDOWS, installPackages, NPM, root, say, which } from "./lib/shell.mjs";

const scratch = mkdtempSync(join(tmpdir(), "sparsity-lab-"));
const GIT_URL = pathToFileURL(root).href.replace(/\/$/, "");
/** A stranger's shell has none of what `npm run` adds, but does have its registry settings. */
const SHELL = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_(registry|cache))|INIT_CWD)/.test(name)),
);

/** @param {string} cwd @param {string[]} words @param {NodeJS.ProcessEnv} [env] */
function output(cwd, [command = "", ...args], env = SHELL) {
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

/** @param {string} name */
function emptyFolder(name) {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

/** An environment whose PATH has Node and nothing of Rust. */
function withoutRust() {
  // Windows keeps Node in a folder of its own, and lets few users make links.
  if (IS_WINDOWS) return { ...SHELL, PATH: dirname(process.execPath) };
  const PATH = emptyFolder("path");
  for (const name of ["node", "npm", "sh"]) symlinkSync(which(name) ?? name, join(PATH, name));
  return { ...SHELL, PATH };
}

/** @param {number} pid of a process that leads its own group, where the system has groups */
function stopWithChildren(pid) {
  if (IS_WINDOWS) output(root, ["taskkill", "/pid", String(pid), "/t", "/f"]);
  else process.kill(-pid);
}

/** @param {string} address */
async function assertPageWorks(address) {
  const { chromium } = await import("@playwright/test");
  const browser = await chromium.launch({ executablePath: await chromiumPath(), args: QUIET });
  try {
    const page = await browser.newPage();
    await page.goto(`${address}#/two-weights?a=0&b=0`);
    assert.equal(await page.locator("[data-readout=best_gamma]").getAttribute("data-value"), "[24,0]");
  } finally {
    await browser.close();
  }
}

/** @param {string} name @param {string} source @param {NodeJS.ProcessEnv} env */
async function assertNpmInstalls(name, source, env) {
  const cwd = emptyFolder(name);
  writeFileSync(join(cwd, "package.json"), "{}");
  output(cwd, [...NPM, "install", "--no-audit", "--no-fund", source], env);
  const [command = "", ...npx] = [...NPM, "exec", "--no", "--", "sparsity-lab"];
  output(cwd, [command, ...npx, "--out", "saved.html"], env);
  await assertPageWorks(pathToFileURL(join(cwd, "saved.html")).href);

  const server = spawn(command, [...npx, "--port", "0"], {
    cwd,
    env,
    detached: !IS_WINDOWS,
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const [line] = await once(server.stdout, "data", { signal: AbortSignal.timeout(30_000) });
    await assertPageWorks(String(line).match(/http:\S+/)?.[0] ?? assert.fail(`No address in "${line}"`));
  } finally {
    if (server.pid) stopWithChildren(server.pid);
  }
}

/** @param {string} name @param {string[]} source */
function assertCargoInstalls(name, source) {
  const cwd = emptyFolder(name);
  // The two routes share their compiled dependencies.
  output(cwd, [
    "cargo",
    "install",
    "--quiet",
    "--root",
    cwd,
    "--target-dir",
    join(scratch, "target"),
    ...source,
  ]);
  const sbl = join(cwd, "bin", "sbl");
  output(cwd, [sbl, "figure", "two-weights?a=0&b=0", "-o", "figure.svg"]);
  assert.match(readFileSync(join(cwd, "figure.svg"), "utf8"), /w₂ is pruned exactly/);
  const rows = Array.from({ length: 40 }, (_, x) => `${x},${3 * x + 1 + Math.sin(7 * x) / 10}`);
  writeFileSync(join(cwd, "line.csv"), ["x,y", ...rows].join("\n"));
  const { fitted } = JSON.parse(output(cwd, [sbl, "fit", "line.csv", "--basis", "columns", "--json"]));
  assert.ok(Math.abs(fitted[20] - 61) < 0.1, `fitted ${fitted[20]} for 61`);
}

/** @param {string} name @param {string} source */
function assertPipInstalls(name, source) {
  const cwd = emptyFolder(name);
  const python = environment(join(cwd, "venv"));
  output(cwd, [python, "-m", "pip", "install", "--quiet", source]);
  const fit = "SBLRegressor().fit([[0, 1], [1, -1], [2, -1], [3, 1], [4, 0]], [1.01, 3.02, 4.98, 6.99, 9])";
  const program = `from sparse_bayes import SBLRegressor; print(${fit}.coef_.round(1).tolist())`;
  assert.deepEqual(JSON.parse(output(cwd, [python, "-c", program])), [2, 0]);
}

/** @type {Record<string, () => unknown>} */
const ROUTES = {
  tarball() {
    const folder = emptyFolder("packed");
    output(root, [...NPM, "pack", "--silent", "--pack-destination", folder]);
    return assertNpmInstalls("tarball", join(folder, readdirSync(folder)[0] ?? ""), withoutRust());
  },
  "npm-git": () => assertNpmInstalls("npm-git", `git+${GIT_URL}`, SHELL),
  "cargo-git": () => assertCargoInstalls("cargo-git", ["--git", GIT_URL]),
  wheel: () => assertPipInstalls("wheel", buildWheel("release")),
  "pip-git": () => assertPipInstalls("pip-git", `git+${GIT_URL}#subdirectory=crates/python`),
  crate() {
    const folder = emptyFolder("packaged");
    const packages = ["sparsity-lab", "sparse-bayes"];
    const pack = ["cargo", "package", "--quiet", "--no-verify", "--allow-dirty", "--target-dir", folder];
    output(root, [...pack, ...packages.flatMap((name) => ["-p", name])]);
    const crates = readdirSync(join(folder, "package")).filter((file) => file.endsWith(".crate"));
    const [lab = "", learners] = packages.map((name) => {
      const crate = crates.find((file) => file.startsWith(name)) ?? assert.fail(`${name} was not packed`);
      output(folder, ["tar", "xf", join("package", crate)]);
      return join(folder, crate.replace(/\.crate$/, ""));
    });
    // A packed crate asks the registry for its dependencies, and sparse-bayes is not there.
    const patch = `patch.crates-io.sparse-bayes.path=${JSON.stringify(learners)}`;
    assertCargoInstalls("crate", ["--path", lab, "--config", patch]);
  },
};

process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
installPackages();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROUTES)) {
  say(`Installing by ${name}`);
  await (ROUTES[name] ?? fail(`The routes are ${Object.keys(ROUTES).join(", ")}, not "${name}".`))();
  console.log(`✓ ${name}`);
}
