// Reads test262 files, and runs them by the suite's rules in a new realm each.
import vm from "node:vm";
import { readText } from "../support/command.mjs";

/**
 * @typedef {object} Test
 * @property {string} path below test/
 * @property {string} source with "use strict" in front if it must be strict
 * @property {string[]} flags
 * @property {string[]} harness the files to run first
 * @property {{phase: string, type: string} | undefined} negative
 */

/** @param {string} metadata @param {string} key */
function readList(metadata, key) {
  const [, inline, block] =
    new RegExp(`^${key}:(?: *\\[([^\\]]*)\\]|((?:\\s+- .*)+))`, "m").exec(metadata) ?? [];
  return (inline ?? block ?? "").split(/[\s,]+/).filter((word) => word && word !== "-");
}

/** @param {string} checkout @param {string} path @returns {Test} */
export function readTest(checkout, path) {
  const text = readText(checkout, "test", path);
  const metadata = /\/\*---([^]*?)---\*\//.exec(text)?.[1] ?? "";
  const flags = readList(metadata, "flags");
  const phase = /^ +phase: (\w+)/m.exec(metadata)?.[1];
  const harness = [
    "assert.js",
    "sta.js",
    ...(flags.includes("async") ? ["doneprintHandle.js"] : []),
  ];
  return {
    path,
    source: flags.includes("onlyStrict") ? `"use strict";${text}` : text,
    flags,
    harness: flags.includes("raw") ? [] : [...harness, ...readList(metadata, "includes")],
    negative: phase ? { phase, type: /^ +type: (\w+)/m.exec(metadata)?.[1] ?? "" } : undefined,
  };
}

/** @param {string} code */
export function compiles(code) {
  try {
    return Boolean(new vm.Script(code));
  } catch {
    return false;
  }
}

/** @param {(line: string) => void} print */
function createRealm(print) {
  const realm = vm.createContext(vm.constants.DONT_CONTEXTIFY, { microtaskMode: "afterEvaluate" });
  const $262 = {
    global: realm,
    createRealm: () => createRealm(print).$262,
    evalScript: (/** @type {string} */ code) => vm.runInContext(code, realm),
  };
  return Object.assign(realm, { print, $262 });
}

/** @type {Map<string, vm.Script>} */
const harnessScripts = new Map();

/** @param {string} checkout @param {string} name */
function harnessScript(checkout, name) {
  const script = harnessScripts.get(name) ?? new vm.Script(readText(checkout, "harness", name));
  harnessScripts.set(name, script);
  return script;
}

/** @param {any} error */
function describeError(error) {
  try {
    return String(error);
  } catch {
    return "an object that cannot be printed was thrown";
  }
}

/**
 * Runs `code` in place of the test's own source. Says why it fails, or returns undefined.
 * @param {string} checkout @param {Test} test @param {string} code
 */
export function runTest(checkout, test, code) {
  /** @type {string[]} */
  const printed = [];
  const realm = createRealm((line) => printed.push(String(line)));
  for (const name of test.harness) harnessScript(checkout, name).runInContext(realm);
  try {
    new vm.Script(code).runInContext(realm, { timeout: 10_000 }); // drains the realm's microtasks
  } catch (error) {
    const isExpected =
      test.negative && test.negative.type === /** @type {any} */ (error)?.constructor?.name;
    return isExpected ? undefined : describeError(error);
  }
  return judgePrinted(test, printed);
}

/** Says why a test that ran to its end has failed, if it has.
 * @param {Test} test @param {string[]} printed */
export function judgePrinted(test, printed) {
  if (test.negative) return `no ${test.negative.type} was thrown`;
  if (!test.flags.includes("async")) return undefined;
  const failure = printed.find((line) => line.startsWith("Test262:AsyncTestFailure:"));
  if (failure) return failure.slice("Test262:AsyncTestFailure:".length);
  return printed.includes("Test262:AsyncTestComplete") ? undefined : "$DONE was never called";
}
