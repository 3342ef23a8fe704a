// Lowers every program in cases/lowering, syntax, machine and target, and runs the result on Node.
//
// NAME.out is what Node prints for NAME.js or NAME.mjs; a file without one is there to be imported.
// A first line `// unwait: OPTION...` gives a program its own options.
// CASES=text runs only the programs whose path holds that text, and FORM=name only one form.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { lowerDirectory, newNode, readText } from "../support/command.mjs";
import { runPrograms } from "../support/programs.mjs";
import { findUnlowered, parseAtEdition, parseProgram } from "../support/syntax.mjs";

/**
 * @typedef {object} Form
 * @property {string} name
 * @property {string[]} options
 * @property {boolean} [isEdition] its name is a `--target`
 * @property {boolean} [keepsLines]
 * @property {Record<string, RegExp>} [refuses] programs, and the message that each gets
 * @property {Record<string, number[]>} [differs] programs, and the lines of their output that cannot be right
 */

const notForMachines = {
  "lowering/direct-eval.js": /direct `eval`/,
  "lowering/with-statement.js": /`with` statement/,
};

const notForEs5 = {
  ...notForMachines,
  "lowering/escaped-names.js": /direct `eval`/,
  "lowering/eval-in-arrows.js": /direct `eval`/,
  "machine/eval-of-computed-text.js": /direct `eval`/,
  "machine/eval-without-suspension.js": /direct `eval`/,
};

// docs/targets.md lists these limits: ES5 has no methods, and no patterns among parameters.
const beyondEs5 = {
  "lowering/not-constructors.js": [1, 2, 3],
  "lowering/parameter-names.js": [1],
};

/** @type {Form[]} */
const forms = [
  { name: "generator", options: [], keepsLines: true },
  {
    name: "state-machine",
    options: ["--form", "state-machine", "--generators"],
    refuses: notForMachines,
  },
  { name: "es2015", options: ["--target", "es2015"], isEdition: true },
  { name: "es5", options: ["--target", "es5"], isEdition: true, refuses: notForEs5, differs: beyondEs5 },
];

/** @param {string} folder */
function findCases(folder) {
  const directory = join(import.meta.dirname, "../cases", folder);
  return readdirSync(directory).flatMap((file) => {
    const path = join(directory, file);
    const answer = path.replace(/\.[cm]?js$/, ".out");
    const name = `${folder}/${file}`;
    if (answer === path || !existsSync(answer) || !name.includes(process.env.CASES ?? ""))
      return [];
    const source = readText(path);
    const options = /^\/\/ unwait: (.*)/.exec(source)?.[1].split(" ") ?? [];
    return [{ name, directory, file, path, source, options, expected: readText(answer) }];
  });
}

const cases = ["lowering", "syntax", "machine", "target"].flatMap(findCases);

/** @typedef {(typeof cases)[number]} Case */

/** @type {Map<string, ReturnType<typeof lowerDirectory>>} */
const loweredDirectories = new Map();

/** @param {Case} program @param {string[]} options */
function lower({ directory, file, options: ownOptions }, options) {
  const all = [...options, ...ownOptions];
  const key = [directory, ...all].join(" ");
  const outputs = loweredDirectories.get(key) ?? lowerDirectory(directory, all);
  loweredDirectories.set(key, outputs);
  return outputs(file);
}

// The head of a `for await` is put on its first line, and a function beside `using` goes before the `try`.
const MOVES_CODE = ["lowering/for-await-heads.js", "lowering/using-beside-functions.js"];

// Lowering removes these, or respells them.
const LOWERED_WORDS = new Set(["async", "await", "using", "of", "Symbol"]);

/** The names and literals of `source` that are not on the same line of `code`.
 * @param {string} source @param {string} code */
function movedWords(source, code) {
  /** @type {import("acorn").Token[]} */
  const tokens = [];
  parseProgram(source, { locations: true, onToken: tokens });
  const lines = code.split(/\r\n|[\n\r\u2028\u2029]/);
  return tokens.flatMap(({ type, start, end, loc }) => {
    const word = source.slice(start, end).split(/[\n\r\u2028\u2029]/)[0];
    const line = loc?.start.line ?? 0;
    const counts = ["name", "privateId", "string", "num"].includes(type.label) && !LOWERED_WORDS.has(word) && !word.includes("\\u");
    return counts && !lines[line - 1]?.includes(word) ? [`${line}: ${word}`] : [];
  });
}

/** @param {Case} program @param {Form} form @param {string} code */
function checkSyntax({ name, source, options }, form, code) {
  if (form.isEdition) return parseAtEdition(code, form.name);
  const tree = parseProgram(code, { locations: true });
  assert.equal(
    findUnlowered(code, { tree, generators: form.options.includes("--generators") }),
    undefined,
  );
  if (form.keepsLines && !options.includes("wrap")) {
    const moved = movedWords(source, code);
    if (!MOVES_CODE.includes(name)) assert.deepEqual(moved, []);
    else assert.ok(!moved.some((word) => word.startsWith(`${source.trimEnd().split("\n").length}:`)), "lines have moved");
  }
}

/** @param {import("../support/command.mjs").Result | undefined} result @param {Case} program
 * @param {number[]} [differing] lines */
function checkResult(result, { expected }, differing = []) {
  /** @param {string} text */
  const others = (text) => text.split("\n").filter((_, index) => !differing.includes(index + 1));
  assert.equal(result?.status, 0, result?.stderr);
  assert.deepEqual(others(result.stdout), others(expected));
  const lineOf = (/** @type {string} */ text, /** @type {number} */ line) => text.split("\n")[line - 1];
  for (const line of differing) assert.notEqual(lineOf(result.stdout, line), lineOf(expected, line), `line ${line} is right`);
}

/** @param {Form} form */
async function describeForm(form) {
  // Only a target rewrites regular expressions, and some are too new for Node 20.
  const suitable = cases.filter(({ name }) => form.isEdition || !name.startsWith("target/regex"));
  const lowered = suitable.map((program) => ({ program, ...lower(program, form.options) }));
  const results = await runPrograms(
    lowered
      .filter(({ refused }) => !refused)
      .map(({ path, program }) => ({ path, expected: program.expected })),
  );
  describe(`${form.name} form`, () => {
    for (const { program, path, refused, messages } of lowered) {
      it(program.name, () => {
        const whole = lower(program, [...form.options, "--parse", "whole"]);
        assert.equal(
          whole.messages,
          messages,
          `--parse whole says:\n${whole.messages}\n--parse skim says:\n${messages}`,
        );
        const refusal = form.refuses?.[program.name];
        if (refusal) return assert.match(messages, refusal);
        assert.ok(!refused, messages);
        assert.equal(readFileSync(path, "latin1"), readFileSync(whole.path, "latin1"));
        checkSyntax(program, form, readText(path));
        checkResult(results.get(path), program, form.differs?.[program.name]);
      });
    }
  });
}

// Node 20 is asked first, since engines differ by a tick here and there; it lacks `using`.
async function describeOriginals() {
  const results = await runPrograms(cases.filter(({ source }) => !/\busing\b/.test(source)));
  const rest = cases.filter(({ path, expected }) => results.get(path)?.stdout !== expected);
  for (const [path, result] of await runPrograms(rest, newNode)) results.set(path, result);
  describe("the recorded answer is what Node prints for the original", () => {
    for (const program of cases)
      it(program.name, () => checkResult(results.get(program.path), program));
  });
}

if (!process.env.FORM) await describeOriginals();
for (const form of forms)
  if (form.name === (process.env.FORM ?? form.name)) await describeForm(form);
