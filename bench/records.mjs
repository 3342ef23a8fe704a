// The latest tables of each part of the benchmark, kept in build/bench.json.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readText, root } from "../tests/support/command.mjs";

/** @typedef {{machine: string, tables: import("./table.mjs").Table[]}} Entry */
/** @typedef {Record<string, Entry>} Records by part, or by "part form" */

const path = join(root, "build/bench.json");

/** @returns {Records} */
export const loadRecords = () => (existsSync(path) && JSON.parse(readText(path)).records) || {};

/** @param {string} key @param {Entry} entry */
export function saveRecord(key, entry) {
  writeFileSync(path, JSON.stringify({ records: { ...loadRecords(), [key]: entry } }, null, 2));
}
