// Lowers every program in cases/typescript, and runs it on Node and under `unwait run`.
//
// NAME.out is what tsc's output for NAME.ts prints. A first line `// unwait: OPTION...` gives a
// program its own options.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import {
  binary,
  mapOnCores,
  readText,
  runAsync,
  temporaryDirectory,
  unwait,
} from "../support/command.mjs";
import { runPrograms } from "../support/programs.mjs";
import { parseAtEdition } from "../support/syntax.mjs";
import { compileWithTsc } from "./oracle.mjs";

const directory = join(import.meta.dirname, "../cases/typescript");

const cases = readdirSync(directory)
  .filter((file) => file.endsWith(".ts"))
  .map((file) => {
    const source = readText(directory, file);
    const options = /^\/\/ unwait: (.*)/.exec(source)?.[1].split(" ") ?? [];
    const expected = readText(directory, file.replace(/ts$/, "out"));
    return { file, source, options, expected, output: file.replace(/ts$/, "js") };
  });

/** @typedef {(typeof cases)[number]} Case */

/** @param {string} title @param {string} folder holds each program's output
 * @param {(program: Case, code: string) => void} [check] */
async function describeOutputs(title, folder, check) {
  const programs = cases.map(({ output, expected }) => ({ path: join(folder, output), expected }));
  const results = await runPrograms(programs);
  describe(title, () => {
    for (const program of cases) {
      it(program.file, () => {
        check?.(program, readText(folder, program.output));
        const result = results.get(join(folder, program.output));
        assert.equal(result?.stdout, program.expected, result?.stderr);
      });
    }
  });
}

/** @param {string[]} options */
function lowerCases(...options) {
  const folder = temporaryDirectory();
  for (const own of new Set(cases.map((program) => program.options.join(" ")))) {
    const group = cases.filter((program) => program.options.join(" ") === own);
    const files = group.map(({ file }) => file);
    const { status, stderr } = unwait([...files, "-d", folder, ...options, ...group[0].options], {
      cwd: directory,
    });
    assert.equal(status, 0, stderr);
  }
  return folder;
}

const compiled = cases.map(({ file, source, options, output }) => [
  output,
  compileWithTsc(source, file, { useDefineForClassFields: !options.length }),
]);
await describeOutputs("the recorded answer is tsc's", temporaryDirectory(Object.fromEntries(compiled)));

await describeOutputs("esnext", lowerCases("--target", "esnext"), ({ source }, code) => {
  const lineOfLastLog = (/** @type {string} */ text) =>
    text.split("\n").findLastIndex((line) => line.includes("log("));
  assert.equal(lineOfLastLog(code), lineOfLastLog(source), "lines have moved");
});
await describeOutputs("generator form", lowerCases());
await describeOutputs("state-machine form", lowerCases("--form", "state-machine"));
for (const target of ["es2015", "es5"]) {
  await describeOutputs(target, lowerCases("--target", target), (_, code) =>
    parseAtEdition(code, target),
  );
}

const plain = cases.filter(({ options }) => !options.length);
const runs = await mapOnCores(plain, ({ file }) => runAsync(binary, ["run", join(directory, file)]));
describe("unwait run", () => {
  plain.forEach(({ file, expected }, index) =>
    it(file, () => assert.equal(runs[index].stdout, expected, runs[index].stderr)),
  );
});
