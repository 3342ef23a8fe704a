// Sprinkles types into random programs, and compares what is left of them with tsc's output.
//
//   node tests/fuzz/typescript.mjs [--from SEED] [--count N]
import { parseArgs } from "node:util";
import unwait from "../../src/node/index.cjs";
import { compileWithTsc, structureOf } from "../typescript/oracle.mjs";
import { generate } from "./generate.mjs";
import { pick } from "./random.mjs";
import { sprinkleTypes } from "./sprinkle.mjs";
import { toText } from "./tree.mjs";

/** @template V @param {() => V} attempt */
function unlessInvalid(attempt) {
  try {
    return attempt();
  } catch (error) {
    // Once in some thousands, tsc crashes.
    if (error instanceof SyntaxError || /^Error: Debug Failure/.test(String(error))) return undefined;
    throw error;
  }
}

/** @param {string} text */
const countLines = (text) => text.split("\n").length;

/** @param {string} source @param {string} expected */
function findFault(source, expected) {
  try {
    const { code } = unwait.transform(source, { filename: "a.ts", target: "esnext" });
    if (countLines(code) !== countLines(source)) return `lines have moved:\n${code}`;
    return structureOf(code) === expected ? undefined : `tsc gives other code than:\n${code}`;
  } catch (error) {
    return String(error);
  }
}

/** Programs that tsc refuses, or turns into invalid code, are not compared.
 * @param {{from: number, count: number}} seeds */
export function fuzzTypeScript({ from, count }) {
  const faults = [];
  let compared = 0;
  for (let seed = from; seed < from + count && faults.length < 3; seed++) {
    const program = toText(generate(seed));
    const source = unlessInvalid(() => sprinkleTypes(program, pick([0.03, 0.1, 0.3])));
    const compiled = source && unlessInvalid(() => compileWithTsc(source, "a.ts"));
    const expected = compiled && unlessInvalid(() => structureOf(compiled));
    if (!source || !expected) continue;
    compared++;
    const fault = findFault(source, expected);
    if (fault) faults.push(`--- seed ${seed}\n${source}\n${fault}`);
  }
  return { compared, faults };
}

if (process.argv[1] === import.meta.filename) {
  const { values } = parseArgs({
    options: { from: { type: "string", default: "1" }, count: { type: "string", default: "1000" } },
  });
  const { compared, faults } = fuzzTypeScript({ from: +values.from, count: +values.count });
  console.log([...faults, `${compared} valid programs, ${faults.length} faults`].join("\n"));
  process.exitCode = faults.length ? 1 : 0;
}
