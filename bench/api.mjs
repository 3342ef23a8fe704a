// `transform()` beside oxc-transform's, in one process.
import { join } from "node:path";
import { listFiles, readText } from "../tests/support/command.mjs";
import { findUnlowered } from "../tests/support/syntax.mjs";
import { toBundle } from "./inputs.mjs";
import { printTable, rounded, summaryRows, times } from "./table.mjs";

/** @typedef {import("./inputs.mjs").Input} Input @typedef {import("./run.mjs").Settings} Settings */

const SIZES = { "1 KB": 1e3, "100 KB": 1e5, "5 MB": 5e6 };
const ROUNDS = 10;

/** The package's file with async functions that is nearest to `size`.
 * @param {Input} input @param {number} size */
function nearestFile({ directory }, size) {
  const distance = (/** @type {string} */ text) => Math.abs(Math.log(text.length / size));
  return listFiles(directory)
    .filter((file) => /\.[cm]?js$/.test(file))
    .map((file) => readText(directory, file))
    .filter((text) => text.includes("await ") && distance(text) < Math.LN2)
    .sort((a, b) => distance(a) - distance(b))
    .find((text) => findUnlowered(text));
}

/** As many of the modules in the package's bundle as come to `size`.
 * @param {Input} input @param {number} size */
function bundleOf(input, size) {
  const bundle = readText(join(toBundle(input).directory, "bundle.js"));
  const repeated = bundle.repeat(Math.ceil(size / bundle.length) + 1);
  const end = repeated.indexOf("\nmodules[", size);
  return Buffer.from(repeated.slice(0, end)).toString();
}

/** The time of one call in microseconds: the best round of each, with their rounds taking turns.
 * @param {(() => unknown)[]} calls @param {Settings} settings */
function race(calls, { seconds, clock }) {
  const now = () => {
    const { user, system } = process.cpuUsage();
    return clock === "cpu" ? user + system : performance.now() * 1000;
  };
  const best = calls.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, call] of calls.entries()) {
      const [start, deadline] = [
        now(),
        performance.now() + (seconds * 1000) / ROUNDS / calls.length,
      ];
      let count = 0;
      do {
        call();
        count++;
      } while (performance.now() < deadline);
      best[index] = Math.min(best[index], (now() - start) / count);
    }
  }
  return best;
}

/** @param {Input[]} inputs @param {Settings} settings */
export async function compareTransform(inputs, settings) {
  const { transform } = await import("../src/node/index.cjs");
  const { transformSync } = await import("oxc-transform");
  const results = Object.entries(SIZES).flatMap(([label, size]) =>
    inputs.flatMap((input) => {
      const code = size > 1e6 ? bundleOf(input, size) : nearestFile(input, size);
      if (!code) return [];
      const calls = [false, true].flatMap((sourcemap) => [
        () => transform(code, { filename: "input.js", sourcemap }),
        () => transformSync("input.js", code, { target: "es2016", sourcemap }),
      ]);
      if (!calls.every((call) => call().code && call().code !== code))
        throw new Error(`nothing was lowered in ${label} of ${input.name}`);
      const [ours, oxc, oursWithMap, oxcWithMap] = race(calls, settings);
      return [{ name: input.name, length: code.length, ours, oxc, oursWithMap, oxcWithMap }];
    }),
  );
  const ratios = results.map((row) => [row.oxc / row.ours, row.oxcWithMap / row.oursWithMap]);
  const rows = results.map(({ name, length, ours, oursWithMap }, index) => [
    name,
    ...[length / 1000, ours, oursWithMap].map(rounded),
    ...ratios[index].map(times),
  ]);
  printTable(
    `transform(): our ${settings.clock} time, and oxc-transform's over it`,
    ["Input", "KB", "unwait, µs", "with a map", "oxc", "oxc, with a map"],
    [...rows, ...summaryRows(3, ratios)],
  );
}
