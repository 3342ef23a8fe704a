// `transform()` beside oxc-transform's and swc's, in one process.
import { join } from "node:path";
import { listFiles, readText } from "../tests/support/command.mjs";
import { findUnlowered } from "../tests/support/syntax.mjs";
import { toBundle } from "./inputs.mjs";
import { printTable, rounded, summaryRows, times } from "./table.mjs";

/** @typedef {import("./inputs.mjs").Input} Input @typedef {import("./run.mjs").Settings} Settings */

const SIZES = { "1 KB": 1e3, "100 KB": 1e5, "5 MB": 5e6 };
const ROUND_MILLISECONDS = 200; // for all the tools together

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
 * Every round has the same number of calls.
 * @param {(() => unknown)[]} calls @param {Settings} settings */
function race(calls, { runs, clock }) {
  const now = () => {
    const { user, system } = process.cpuUsage();
    return clock === "cpu" ? user + system : performance.now() * 1000;
  };
  const best = calls.map(() => Infinity);
  let count = 0;
  for (const end = performance.now() + ROUND_MILLISECONDS; performance.now() < end; count++)
    for (const call of calls) call();
  for (let round = 0; round < runs; round++) {
    for (const [index, call] of calls.entries()) {
      const start = now();
      for (let turn = 0; turn < count; turn++) call();
      best[index] = Math.min(best[index], (now() - start) / count);
    }
  }
  return best;
}

/** @param {string} rival @returns {Promise<(code: string, withMap: boolean) => {code: string}>} */
async function loadRival(rival) {
  if (rival !== "oxc") {
    const { transformSync } = await import(rival === "swc" ? "@swc/core" : rival);
    const options = { swcrc: false, isModule: "unknown", inputSourceMap: false, jsc: { target: "es5" } };
    return (code, sourceMaps) => transformSync(code, { ...options, sourceMaps });
  }
  const { transformSync } = await import("oxc-transform");
  return (code, sourcemap) => transformSync("input.js", code, { target: "es2016", sourcemap });
}

/** @param {Input[]} inputs @param {"es5" | undefined} target @param {Settings} settings */
export async function compareTransform(inputs, target, settings, inWasm = false) {
  const { transform } = await import(`../src/node/${inWasm ? "wasm" : "index"}.cjs`);
  const rival = inWasm ? "@swc/wasm" : target ? "swc" : "oxc";
  const transformWithRival = await loadRival(rival);
  const results = Object.entries(SIZES).flatMap(([label, size]) =>
    inputs.flatMap((input) => {
      const code = size > 1e6 ? bundleOf(input, size) : nearestFile(input, size);
      if (!code) return [];
      const calls = [false, true].flatMap((sourcemap) => [
        () => transform(code, { filename: "input.js", target, sourcemap }),
        () => transformWithRival(code, sourcemap),
      ]);
      try {
        calls[0]();
      } catch (error) {
        console.log(`unwait refuses ${label} of ${input.name}: ${String(error).split("\n")[0]}`);
        return [];
      }
      if (!calls.every((call) => call().code && call().code !== code))
        throw new Error(`nothing was lowered in ${label} of ${input.name}`);
      const [ours, theirs, oursWithMap, theirsWithMap] = race(calls, settings);
      return [{ name: input.name, length: code.length, ours, theirs, oursWithMap, theirsWithMap }];
    }),
  );
  const ratios = results.map((row) => [row.theirs / row.ours, row.theirsWithMap / row.oursWithMap]);
  const rows = results.map(({ name, length, ours, oursWithMap }, index) => [
    name,
    ...[length / 1000, ours, oursWithMap].map(rounded),
    ...ratios[index].map(times),
  ]);
  printTable(
    `transform()${target ? " to ES5" : ""}${inWasm ? " in WebAssembly" : ""}: our ${settings.clock} time, and ${rival}'s over it`,
    ["Input", "KB", "unwait, µs", "with a map", rival, `${rival}, with a map`],
    [...rows, ...summaryRows(3, ratios)],
  );
}
