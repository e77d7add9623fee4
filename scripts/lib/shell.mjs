// Running other programs. The scripts use only Node's own modules until `installPackages` has run.

import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { accessSync, constants, existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
/** For tools that the scripts install, which outlive a checkout. */
export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "sparsity-lab");

export const IS_WINDOWS = process.platform === "win32";
/** Under `npm run`, npm says where it is. That also works on Windows, where `npm` needs a shell. */
export const NPM = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ["npm"];

/** @param {string} message */
export function say(message) {
  console.error(`\n▸ ${message}`);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`\n✗ ${message}`);
  process.exit(1);
}

/**
 * Runs a command in the project's folder, and ends this script if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function run(command, args, env = process.env) {
  const { status, error } = spawnSync(command, args, { cwd: root, env, stdio: "inherit" });
  if (status !== 0) fail(`${[command, ...args].join(" ")} failed${error ? `: ${error.message}` : ""}`);
}

/**
 * As `run`, for a script that has other work meanwhile and outlives a failure.
 * @param {string} command
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} env
 * @returns {Promise<boolean>} whether it succeeded
 */
export async function runWaiting(command, args, env) {
  const [status] = await once(spawn(command, args, { cwd: root, env, stdio: "inherit" }), "exit");
  return status === 0;
}

/** @param {string} command @param {string[]} args */
export function succeeds(command, args) {
  return spawnSync(command, args, { stdio: "ignore" }).status === 0;
}

/**
 * Starts another script, whose lines come among this one's.
 * @param {string} script
 * @returns {() => Promise<void>} waits for it, and ends this script if it failed
 */
export function runBeside(script) {
  const child = spawn(process.execPath, [script], { cwd: root, stdio: "inherit" });
  const ended = once(child, "exit");
  process.on("exit", () => child.kill());
  return async () => {
    const [status] = await ended;
    if (status !== 0) fail(`${script} failed`);
  };
}

/**
 * Runs a command that one of the npm packages provides.
 * @param {string} name
 * @param {string} command
 * @param {string[]} args
 */
export function runPackage(name, command, args) {
  const folder = join(root, "node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  run(process.execPath, [join(folder, bin[command]), ...args]);
}

/**
 * @param {string} name
 * @returns {string | undefined} the program's path, if it is on PATH
 */
export function which(name) {
  const file = IS_WINDOWS ? `${name}.exe` : name;
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, file));
  return candidates.find((path) => {
    try {
      accessSync(path, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

/**
 * Does `work` unless `stamp` records that it was done for this content of the `inputs`.
 * @param {string[]} inputs
 * @param {string} stamp
 * @param {() => void} work
 */
export function whenChanged(inputs, stamp, work) {
  const digest = createHash("sha256")
    .update(Buffer.concat(inputs.map((input) => readFileSync(input))))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  work();
  writeFileSync(stamp, digest);
}

export function installPackages() {
  whenChanged([join(root, "package-lock.json")], join(root, "node_modules", ".installed"), () => {
    say("Installing the npm packages");
    const [command = "", ...args] = NPM;
    run(command, [...args, "ci", "--include=dev", "--ignore-scripts", "--global=false"]);
  });
}

/** @param {string[]} packages @returns {boolean} whether this machine lets it be done */
export function installFromDebian(packages) {
  if (!which("apt-get") || process.getuid?.() !== 0) return false;
  say(`Installing ${packages.join(", ")}`);
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...packages], {
    ...process.env,
    DEBIAN_FRONTEND: "noninteractive",
  });
  return true;
}
