// The lists of test262 files that we are scored on, and what passing means for each.
import { join } from "node:path";
import { listFiles, newNode, readText } from "../support/command.mjs";
import {
  findNodes,
  findUnlowered,
  isAsyncFunction,
  isGenerator,
  parseAtEdition,
  parseProgram,
} from "../support/syntax.mjs";
import { judgeInRuntime } from "./runtime.mjs";
import { compiles, readTest, runTest } from "./test262.mjs";

/** These forms are scored on `syntax` and `async` together. */
export const editions = ["es5", "es2015"];

const asyncForms = ["generator", "state-machine"];

/** @type {Record<string, string[]>} */
export const forms = {
  generator: [],
  "state-machine": ["--form", "state-machine", "--generators"],
  es5: ["--target", "es5"],
  es2015: ["--target", "es2015"],
};

/**
 * @typedef {import("./test262.mjs").Test} Test
 * @typedef {{code: string | undefined, crashed: boolean, messages: string}} Lowered
 * @typedef {{checkout: string, test: Test, form: string, lowered: Lowered}} Trial
 * @typedef {object} List
 * @property {string[]} forms
 * @property {(checkout: string, wanted: (path: string) => boolean) => Test[]} select
 * @property {(trial: Trial) => string | undefined} judge says why a file fails
 * @property {boolean} [mustPassNatively] files that fail before lowering are left out
 * @property {string} [node] the Node that runs it, if not this one
 */

/** @param {string} file @returns {List["select"]} */
const listedIn = (file) => (checkout, wanted) =>
  readText(import.meta.dirname, file)
    .split("\n")
    .filter((path) => path && wanted(path))
    .map((path) => readTest(checkout, path));

/**
 * The valid scripts in `folders` whose text has `hint` and whose tree is `suitable`.
 * @param {string[]} folders
 * @param {RegExp} hint
 * @param {(has: (matches: (node: any) => boolean) => boolean) => boolean} suitable
 * @returns {List["select"]}
 */
const foundIn = (folders, hint, suitable) => (checkout, wanted) =>
  folders
    .flatMap((folder) =>
      listFiles(join(checkout, "test", folder)).map((file) => `${folder}/${file}`),
    )
    .filter((path) => path.endsWith(".js") && !path.includes("_FIXTURE") && wanted(path))
    .map((path) => readTest(checkout, path))
    .filter(({ source, flags, negative }) => {
      if (!hint.test(source) || source.includes("_FIXTURE") || flags.includes("module"))
        return false;
      if (negative?.phase === "parse" || !compiles(source)) return false;
      const tree = parseProgram(source);
      return suitable((matches) => findNodes(tree, matches).length > 0);
    });

/** @param {Trial} trial */
function judgeValid({ checkout, test, form, lowered }) {
  const { code } = lowered;
  if (code === undefined) return `refused: ${lowered.messages.replace(/^.*?: error: /, "")}`;
  try {
    if (editions.includes(form)) {
      parseAtEdition(code, form);
    } else {
      const left = findUnlowered(code, { generators: form === "state-machine" });
      if (left) return `not lowered: ${left}`;
    }
  } catch (error) {
    return `the output does not parse: ${error}`;
  }
  return runTest(checkout, test, code);
}

/** @param {Trial} trial */
function judgeInvalid({ lowered }) {
  if (lowered.crashed) return lowered.messages;
  return lowered.code !== undefined && compiles(lowered.code)
    ? "it became a valid program"
    : undefined;
}

const usingFolders = ["await-using", "using", "for-of", "for-await-of"].map(
  (name) => `language/statements/${name}`,
);

/** @type {Record<string, List>} */
export const lists = {
  async: { forms: Object.keys(forms), select: listedIn("async.txt"), judge: judgeValid },
  syntax: { forms: editions, select: listedIn("syntax.txt"), judge: judgeValid },
  invalid: { forms: Object.keys(forms), select: listedIn("invalid.txt"), judge: judgeInvalid },
  promise: { forms: ["generator"], select: listedIn("promise.txt"), judge: judgeInRuntime },
  using: {
    forms: asyncForms,
    select: foundIn(
      [...usingFolders, "staging/explicit-resource-management"],
      /\busing\b/,
      (has) =>
        has(isAsyncFunction) &&
        has((node) => node.type === "VariableDeclaration" && node.kind.endsWith("using")),
    ),
    judge: judgeValid,
    mustPassNatively: true,
    node: newNode,
  },
  generators: {
    forms: ["state-machine"],
    select: foundIn(
      ["language", "built-ins/GeneratorFunction", "built-ins/GeneratorPrototype"],
      /function\s*\*|\*\s*[#\w$\\["']\S*\s*\(/,
      (has) => has(isGenerator) && !has(isAsyncFunction),
    ),
    judge: judgeValid,
    mustPassNatively: true,
  },
};
