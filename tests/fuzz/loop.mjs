// Checks that what real Node prints for random programs is among the outcomes of `unwait explore`.
//
//   node tests/fuzz/loop.mjs [--from SEED] [--count N] [--trials N] [--size N] [--node PATH]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { binary, mapOnCores, newNode, runAsync, temporaryDirectory } from "../support/command.mjs";
import { loopProgram } from "./loop_programs.mjs";

// However long a busy machine holds Node up, the search must allow for it.
const ANY_STALL = ["--stall", "1000000", "--timeout", "1000", "--max-runs", "3000"];
const JITTER = ["--require", join(import.meta.dirname, "loop_jitter.cjs")];

/** @param {number} seed @param {{trials: number, size: number, engines: string[]}} options */
async function check(seed, { trials, size, engines }) {
  const source = loopProgram(seed, size);
  const cwd = temporaryDirectory({ "program.js": source });
  const explored = await runAsync(binary, ["explore", "--json", ...ANY_STALL, "program.js"], {
    cwd,
  });
  /** @type {{stdout: string, complete: boolean}[]} */
  const outcomes = JSON.parse(explored.stdout);
  const isComplete = outcomes[0].complete;
  const predicted = new Set(outcomes.map(({ stdout }) => stdout));
  const seen = new Set();
  const faults = [];
  for (let trial = 0; isComplete && trial < trials; trial++) {
    const engine = engines[trial % engines.length];
    const { stdout } = await runAsync(engine, [...JITTER, "program.js"], { cwd });
    if (!predicted.has(stdout) && !seen.has(stdout)) {
      faults.push(`seed ${seed}: ${engine} printed ${stdout.replaceAll("\n", " ")}for\n${source}`);
    }
    seen.add(stdout);
  }
  return { isComplete, predicted: predicted.size, seen: seen.size, faults };
}

/** @param {{from: number, count: number, trials: number, size: number, engines?: string[]}} options */
export async function fuzzLoop({ from, count, engines = [process.execPath, newNode], ...options }) {
  const seeds = Array.from({ length: count }, (_, index) => from + index);
  const all = await mapOnCores(seeds, (seed) => check(seed, { ...options, engines }));
  const results = all.filter(({ isComplete }) => isComplete);
  return {
    complete: results.length,
    racy: results.filter(({ predicted }) => predicted > 1).length,
    predicted: results.reduce((sum, { predicted }) => sum + predicted, 0),
    seen: results.reduce((sum, { seen }) => sum + seen, 0),
    faults: results.flatMap(({ faults }) => faults),
  };
}

if (process.argv[1] === import.meta.filename) {
  const number = (/** @type {number} */ value) => ({ type: "string", default: String(value) });
  const { node, ...numbers } = parseArgs({
    options: {
      from: number(1),
      count: number(100),
      trials: number(6),
      size: number(5),
      node: { type: "string", multiple: true },
    },
  }).values;
  const options = Object.fromEntries(Object.entries(numbers).map(([key, text]) => [key, +text]));
  const { faults, complete, racy, predicted, seen } = await fuzzLoop({ ...options, engines: node });
  for (const fault of faults) console.log(fault);
  console.log(
    `${complete} of ${options.count} searches were complete, and ${racy} found a race. ` +
      `They found ${predicted} orders; Node printed ${seen}, of which ${faults.length} were missed.`,
  );
  process.exitCode = faults.length ? 1 : 0;
}
