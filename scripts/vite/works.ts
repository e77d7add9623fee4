// Which crates and npm packages end up in the page.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Plugin } from "vite";
import { nativeToolchain, TARGET, webToolchain } from "../lib/toolchain.mjs";

export interface Work {
  name: string;
  /** An SPDX expression. */
  licence: string;
  authors: string[];
  /** Where its licence files are, if it has a folder of its own. */
  folder?: string;
  /** The notices that head its scripts. */
  banners?: string[];
}

interface Crate {
  name: string;
  version: string;
  license: string | null;
  authors: string[];
  manifest_path: string;
  source: string | null;
}

export function crates(): Work[] {
  return linkedCrates("sparsity-lab", TARGET, webToolchain());
}

/** On every platform that a release has a wheel for. */
export function wheelCrates(): Work[] {
  const targets = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"];
  const all = targets.flatMap((target) => linkedCrates("sparse-bayes-python", target, nativeToolchain()));
  return [...new Map(all.map((work) => [work.name, work])).values()];
}

/** `cargo metadata` joins the features of tests and tools to the crate's, so `cargo tree` says which are linked. */
function linkedCrates(crate: string, target: string, env: NodeJS.ProcessEnv): Work[] {
  const cargo = (command: string): string =>
    execFileSync("cargo", [...command.split(" "), "--locked", "--quiet"], {
      env,
      encoding: "utf8",
      maxBuffer: Infinity,
    });
  const linked = cargo(`tree -p ${crate} --target ${target} --edges normal,no-proc-macro --prefix none`)
    .split("\n")
    .map((line) => line.split(" ", 2).join(" "));
  const known: Crate[] = JSON.parse(
    cargo(`metadata --format-version 1 --filter-platform ${target}`),
  ).packages;
  const dependencies = known
    .filter(({ name, version, source }) => source && linked.includes(`${name} v${version}`))
    .map(({ name, version, license, authors, manifest_path }) => ({
      name: `${name} ${version}`,
      licence: license ?? "",
      authors,
      folder: dirname(manifest_path),
    }));
  const standard = {
    name: "Rust’s standard library",
    licence: "MIT OR Apache-2.0",
    authors: ["The Rust Project Contributors"],
  };
  return [standard, ...dependencies];
}

/** The page and its worker are bundled apart, and each adds to this. */
const bundledFiles = new Set<string>();

export const noteBundledFiles: Plugin = {
  name: "note-bundled-files",
  renderChunk(_code, { moduleIds }): void {
    for (const id of moduleIds) if (!id.startsWith("\0")) bundledFiles.add(id.replace(/\?.*/, ""));
  },
};

/** The packages of the files bundled so far, and of `others` that reach the page in another way. */
export function npmPackages(others: string[]): Work[] {
  const files = [...bundledFiles, ...others].sort();
  const folderOf = (file: string): string | undefined => file.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
  return [...new Set(files.flatMap((file) => folderOf(file) ?? []))].map((folder) => {
    const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const banners = files
      .filter((file) => folderOf(file) === folder && /\.[cm]?js$/.test(file))
      .flatMap((file) => readFileSync(file, "utf8").match(/^\/\*!.*?\*\//s) ?? []);
    return {
      name: `${name} ${version}`,
      licence: license ?? "",
      authors: [author?.name ?? author ?? []].flat(),
      folder,
      banners,
    };
  });
}
