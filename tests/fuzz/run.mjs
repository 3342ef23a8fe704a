// Compares random programs with their lowered forms, and shrinks those that differ.
//
//   .deps/node/bin/node tests/fuzz/run.mjs [--from SEED] [--count N] [--form NAME] [--report N]
import { readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { parseArgs } from "node:util";
import { lowerDirectory, temporaryDirectory } from "../support/command.mjs";
import { parseAtEdition } from "../support/syntax.mjs";
import { requireTool } from "../support/toolchains.mjs";
import { generate, OWN_NAME } from "./generate.mjs";
import { observeOnOldEngine } from "./old_engine.mjs";
import { observeOnRuntime } from "./runtime.mjs";
import { simplifications, toText } from "./tree.mjs";
import { observe } from "./world.mjs";

const BATCH = 200;

/** @type {Record<string, string[]>} */
const forms = {
  generator: [],
  "state-machine": ["--form", "state-machine"],
  generators: ["--form", "state-machine", "--generators"],
  local: ["--form", "state-machine", "--generators", "--helpers", "local"],
  ...Object.fromEntries(
    ["es5", "es2015", "chrome53", "safari14", "hermes"].map((name) => [name, ["--target", name]]),
  ),
  "run-generator": [],
  "run-state-machine": ["--form", "state-machine"],
  terser: ["--target", "es5"],
  node012: ["--target", "chrome38"],
};

// These take far longer, and run only on request.
const SLOW_FORMS = ["terser", "node012"];

/** @param {string} code */
const minified = (code) =>
  requireTool("terser").minify_sync(`(function () {${code}\n})()`, { keep_fnames: true }).code;

/** The lowered code of each source, or why there is none.
 * @param {string[]} sources @param {string[]} options */
function lowerAll(sources, options) {
  const directory = temporaryDirectory(
    Object.fromEntries(sources.map((text, i) => [`${i}.js`, text])),
  );
  const lookUp = lowerDirectory(directory, options);
  const results = sources.map((_, index) => {
    const { path, refused, messages } = lookUp(`${index}.js`);
    return refused ? { refusal: messages } : { code: readFileSync(path, "utf8") };
  });
  for (const path of [directory, dirname(lookUp("0.js").path)])
    rmSync(path, { recursive: true, force: true });
  return results;
}

/** How a lowered program's log differs from the original's, or undefined.
 * @param {string} expected @param {string | null} actual */
function describeDifference(expected, actual) {
  if (actual === expected) return undefined;
  if (actual === null) return "invalid\nthe output does not compile, or never ends";
  const [want, got] = [expected.split("\n"), actual.split("\n")];
  let line = 0;
  while (want[line] === got[line]) line++;
  return `different\nline ${line + 1} of the log\n  expected: ${want[line]}\n    actual: ${got[line]}`;
}

/** See "Refused by name" in docs/targets.md. */
const DOCUMENTED_REFUSAL =
  /`new.target` in a function whose name is assigned|the name of a class, before a suspension|a private name in a key before a suspension/;

let engineFaults = 0;
let refusals = 0;

/** terser renames the variables that name functions, and takes conversions to have no effect.
 * @param {string | null} log */
const withoutLiberties = (log) => log?.replace(/^\d+ "convert" .*\n?/gm, "").replace(/function [^/]*\//g, "function /").trimEnd() ?? null;

/** Its other liberties, which show on the original too, do not count either.
 * @param {string} source @param {string} code @param {string} expected */
function findMinifiedFault(source, code, expected) {
  const differ = (/** @type {string} */ text) => describeDifference(withoutLiberties(expected) ?? "", withoutLiberties(observe(minified(text))));
  const fault = differ(code);
  try {
    return fault && !differ(source) ? fault : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} code @param {string} edition */
function syntaxErrorIn(code, edition) {
  try {
    return void parseAtEdition(`(function () {${code}\n})`, edition);
  } catch (error) {
    return error;
  }
}

/** What is wrong with each program in `form`, or undefined.
 * @param {string[]} sources @param {(string | null)[]} expected @param {string} form */
function findFaults(sources, expected, form) {
  // That engine lets strict ES5 code assign to a function expression's own name.
  if (form === "node012") sources = sources.map((text) => text.replaceAll(OWN_NAME, ""));
  const lowered = lowerAll(sources, forms[form]);
  const codes = lowered.map(({ code }) => code);
  const logs = form.startsWith("run-") && observeOnRuntime(sources, expected, codes, forms[form]);
  const old = form === "node012" && observeOnOldEngine(sources.map((text, i) => (expected[i] === null ? "" : text)), codes.map((code, i) => (expected[i] === null ? "" : (code ?? ""))));
  return lowered.map(({ code, refusal }, index) => {
    const wanted = expected[index];
    if (wanted === null) return undefined;
    if (code === undefined && DOCUMENTED_REFUSAL.test(refusal)) return void refusals++;
    // V8 lets strict code assign to a call, which the standard does not.
    if (code === undefined && /cannot be assigned to/.test(refusal) && syntaxErrorIn(sources[index], "es2026")) return undefined;
    if (code === undefined) return `refused\n${refusal}`;
    const newer = /^es\d/.test(form) && syntaxErrorIn(code, form);
    // Sloppy code may, on the web, but acorn does not read it.
    const assignsToCall = /Assigning to rvalue/.test(`${newer}`) && syntaxErrorIn(sources[index], "es2026");
    if (newer && !assignsToCall) return `too new\n${newer}`;
    if (old) return describeDifference(old.expected[index], old.actual[index]);
    if (form === "terser") return findMinifiedFault(sources[index], code, wanted);
    const actual = logs ? logs[index] : observe(code);
    if (actual !== undefined) return describeDifference(wanted, actual);
    engineFaults++;
    return undefined;
  });
}

/** @param {import("./tree.mjs").Tree} tree @param {string} fault @param {string} form */
function shrink(tree, fault, form) {
  const kind = fault.split("\n")[0];
  let candidates = simplifications(tree);
  while (candidates.length) {
    const batch = candidates.splice(0, 40);
    const sources = batch.map(toText);
    for (const [index, found] of findFaults(sources, sources.map(observe), form).entries()) {
      if (!found?.startsWith(kind)) continue;
      [tree, fault] = [batch[index], found];
      candidates = simplifications(tree);
      break;
    }
  }
  return `${toText(tree)}\n${fault}`;
}

const { values } = parseArgs({
  options: {
    from: { type: "string", default: "1" },
    count: { type: "string", default: "1000" },
    form: { type: "string", multiple: true, default: Object.keys(forms).filter((form) => !SLOW_FORMS.includes(form)) },
    report: { type: "string", default: "3" },
  },
});
const [from, count, report] = [values.from, values.count, values.report].map(Number);
let valid = 0;
let faults = 0;

for (let first = from; first < from + count && faults < report; first += BATCH) {
  const length = Math.min(BATCH, from + count - first);
  const trees = Array.from({ length }, (_, index) => generate(first + index));
  const sources = trees.map(toText);
  const expected = sources.map(observe);
  valid += expected.filter((log) => log !== null).length;
  for (const form of values.form) {
    for (const [index, fault] of findFaults(sources, expected, form).entries()) {
      if (!fault || faults >= report) continue;
      faults++;
      expected[index] = null;
      console.log(
        `--- seed ${first + index}, form ${form}\n${shrink(trees[index], fault, form)}\n`,
      );
    }
  }
  await setImmediate(); // lets Node forget the rejected promises
}
if (refusals) console.log(`${refusals} runs were refused for a documented reason`);
if (engineFaults) console.log(`${engineFaults} runs differ from Node only as QuickJS itself does`);
console.log(`${valid} valid programs, ${faults} faults`);
process.exitCode = faults ? 1 : 0;
