// Compares random regular expressions with their lowered forms, on random strings.
//
//   .deps/node/bin/node tests/fuzz/regexps.mjs [--from SEED] [--count N] [--report N]
import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { lowerDirectory, readText, temporaryDirectory, unwait } from "../support/command.mjs";
import { parseAtEdition } from "../support/syntax.mjs";
import { generateRegexp } from "./regexp_patterns.mjs";

const BATCH = 1000;
const TARGETS = ["es5", "es2015", "es2018", "es2024"];

/** @typedef {ReturnType<typeof generateRegexp>} Sample */

/** @param {string} pattern @param {string} flags */
function compile(pattern, flags) {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return undefined;
  }
}

/** Every match and its groups, but for empty ones inside a pair, which V8 too finds now and then.
 * @param {RegExp} regexp @param {string} subject @param {boolean} isUnicode */
function matches(regexp, subject, isUnicode) {
  const found = [];
  regexp.lastIndex = 0;
  for (let match; (match = regexp.exec(subject)); ) {
    const isInsidePair = Number(subject.codePointAt(match.index - 1)) > 0xffff;
    if (match[0] || !isUnicode || !isInsidePair) found.push([match.index, [...match], match.groups]);
    if (!match[0]) regexp.lastIndex += isUnicode && Number(subject.codePointAt(match.index)) > 0xffff ? 2 : 1;
  }
  return JSON.stringify(found);
}

let engineFaults = 0;

/** V8 strays from the standard on case, with `v` and after modifiers, and on astral characters
 * before `$`, so QuickJS is asked too.
 * @param {RegExp} regexp @param {string} subject @param {boolean} isUnicode */
function secondOpinion(regexp, subject, isUnicode) {
  const input = `console.log((${matches})(${regexp}, ${JSON.stringify(subject)}, ${isUnicode}))`;
  return unwait(["run", "-"], { input }).stdout.trimEnd();
}

/** The limits that docs/targets.md lists. @param {Sample} sample @param {string} subject @param {string} target */
function isBeyondLimits({ pattern, flags }, subject, target) {
  if (!/[uv]/.test(flags)) return false;
  const ignoresCase = flags.includes("i") || pattern.includes("(?i");
  const hasReference = /\\[12k]/.test(pattern);
  const losesCase = target === "es5" || /\(\?-?i/.test(pattern);
  if (ignoresCase && losesCase && /\\[bB]/.test(pattern) && /[\u212Aſ]/.test(subject)) return true;
  if (target !== "es5") return false;
  if (ignoresCase && hasReference && /[\u212Aſẞ𐐀]/u.test(subject)) return true;
  return /\p{Cs}/u.test(subject) && (hasReference || !/^\^[^|]*$/.test(pattern));
}

/** @param {Sample} sample @param {string} target @param {import("../support/command.mjs").Lowered} lowered */
function findFault(sample, target, { refused, crashed, messages, path }) {
  const original = compile(sample.pattern, `g${sample.flags}`);
  if (crashed) return messages;
  if (refused) return original && !messages.includes("cannot lower a reference") ? messages : undefined;
  const code = readText(path);
  /** @type {RegExp} */
  let rewritten;
  try {
    rewritten = new Function(`var regexp;${code};return regexp`)();
    if (original) parseAtEdition(code, target);
  } catch (error) {
    return original && `${error}`;
  }
  if (!original) return "it became valid";
  const isUnicode = /[uv]/.test(sample.flags);
  for (const subject of sample.subjects) {
    if (isBeyondLimits(sample, subject, target)) continue;
    const [expected, actual] = [original, rewritten].map((regexp) => matches(regexp, subject, isUnicode));
    if (expected === actual) continue;
    const second = secondOpinion(original, subject, isUnicode);
    // V8 finds "xK" with /(?i:x)[a-z]/v, and QuickJS cannot read every class of `v`.
    const lacksOracle = !second && sample.flags.includes("v") && /\(\?-?i/.test(sample.pattern);
    if (second !== actual && !lacksOracle && secondOpinion(rewritten, subject, isUnicode) !== expected)
      return `${code.slice(0, 300)}\n        on: ${JSON.stringify(subject)}\n  expected: ${expected}\n    actual: ${actual}`;
    engineFaults++;
    break;
  }
  return undefined;
}

const { values } = parseArgs({
  options: {
    from: { type: "string", default: "1" },
    count: { type: "string", default: "10000" },
    report: { type: "string", default: "5" },
  },
});
const [from, count, report] = [values.from, values.count, values.report].map(Number);

let valid = 0;
let faults = 0;
for (let first = from; first < from + count && faults < report; first += BATCH) {
  const length = Math.min(BATCH, from + count - first);
  const samples = Array.from({ length }, (_, index) => generateRegexp(first + index));
  const literals = samples.map(({ pattern, flags }) => `/${pattern}/g${flags}`);
  valid += samples.filter(({ pattern, flags }) => compile(pattern, flags)).length;
  const directory = temporaryDirectory(
    Object.fromEntries(literals.map((literal, index) => [`${index}.js`, `regexp = ${literal};`])),
  );
  for (const target of TARGETS) {
    const lookUp = lowerDirectory(directory, ["--target", target]);
    for (const [index, sample] of samples.entries()) {
      const fault = faults < report && findFault(sample, target, lookUp(`${index}.js`));
      if (!fault) continue;
      faults++;
      console.log(`--- seed ${first + index}, ${target}\n${literals[index]}\n${fault}\n`);
    }
    rmSync(dirname(lookUp("0.js").path), { recursive: true, force: true });
  }
  rmSync(directory, { recursive: true });
}
if (engineFaults) console.log(`${engineFaults} differ only where V8 and QuickJS disagree`);
console.log(`${valid} valid expressions, ${faults} faults`);
process.exitCode = faults ? 1 : 0;
