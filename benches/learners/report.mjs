// Numbers and tables as text.

/** @import { Outcome } from "./contestants.mjs" */

import { cpus } from "node:os";

export const MACHINE = `one thread of ${cpus()[0]?.model}`;

/** @param {number[]} values */
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** @param {Outcome} outcome */
export const vectors = ({ weights }) => weights.filter((weight) => weight !== 0).length;

/** @param {number} value */
export const threeDigits = (value) => (value < 100 ? value.toPrecision(3) : value.toFixed(0));

/**
 * Starts a table whose rows are printed as they are measured.
 * @param {Record<string, number>} columns each heading's width: negative to align it left
 * @returns {(...cells: (string | number | undefined)[]) => void}
 */
export function table(columns) {
  const widths = Object.values(columns);
  /** @type {ReturnType<typeof table>} */
  const printRow = (...cells) => {
    const padded = widths.map((width, i) => `${cells[i] ?? ""}`.padStart(width).padEnd(-width));
    console.log(padded.join("  ").trimEnd());
  };
  console.log();
  printRow(...Object.keys(columns));
  return printRow;
}

/** @param {boolean} met */
export const verdict = (met) => (met ? "met" : "MISSED");
