// Checks that `unwait explore` finds the same outcomes for random programs as with --no-prune.
//
//   node tests/fuzz/pruning.mjs [--from SEED] [--count N] [--size N]
import { parseArgs } from "node:util";
import { binary, mapOnCores, runAsync } from "../support/command.mjs";
import { loopProgram } from "./loop_programs.mjs";

// Runs that have printed different things never merge. So the callbacks print nothing, and only
// some leave a trace of their order.
const QUIET = `
  const order = [];
  let sum = 0;
  const note = (number) => (number % 3 === 0 ? order.push(number) : (sum += number));
  process.on("exit", () => console.log(sum, ...order));
`;

/** @param {string} source @param {string[]} options */
async function explore(source, options) {
  const limits = ["--timeout", "1000", "--max-runs", "1500"];
  const args = ["explore", "--json", ...limits, ...options, "-e", source];
  /** @type {{stdout: string, runs: number, complete: boolean}[]} */
  const outcomes = JSON.parse((await runAsync(binary, args)).stdout);
  const [{ runs, complete }] = outcomes;
  return { runs, complete, printed: outcomes.map(({ stdout }) => stdout).sort().join("") };
}

/** @param {number} seed @param {number} size */
async function check(seed, size) {
  const source = QUIET + loopProgram(seed, size).replaceAll("console.log(", "note(");
  const options = ["--loop", seed % 4 ? "node" : "node10", "--stall", seed % 3 ? "30" : "2"];
  const all = await explore(source, [...options, "--no-prune"]);
  if (!all.complete) return [];
  const pruned = await explore(source, options);
  const fault = `seed ${seed}: found\n${pruned.printed}in place of\n${all.printed}for${source}`;
  return [{ all: all.runs, pruned: pruned.runs, fault: all.printed !== pruned.printed && fault }];
}

/** @param {{from: number, count: number, size: number}} options */
export async function fuzzPruning({ from, count, size }) {
  const seeds = Array.from({ length: count }, (_, index) => from + index);
  const results = (await mapOnCores(seeds, (seed) => check(seed, size))).flat();
  return {
    compared: results.length,
    all: results.reduce((sum, { all }) => sum + all, 0),
    pruned: results.reduce((sum, { pruned }) => sum + pruned, 0),
    faults: results.flatMap(({ fault }) => fault || []),
  };
}

if (process.argv[1] === import.meta.filename) {
  const { values } = parseArgs({
    options: {
      from: { type: "string", default: "1" },
      count: { type: "string", default: "100" },
      size: { type: "string", default: "5" },
    },
  });
  const options = { from: +values.from, count: +values.count, size: +values.size };
  const { faults, compared, all, pruned } = await fuzzPruning(options);
  for (const fault of faults) console.log(fault);
  console.log(`${compared} programs took ${pruned} runs in place of ${all}; ${faults.length} differ.`);
  process.exitCode = faults.length ? 1 : 0;
}
