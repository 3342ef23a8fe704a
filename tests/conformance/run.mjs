// Scores unwait on test262, and compares the failures with known-failures.txt.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { peers } from "../../bench/peers.mjs";
import { mapOnCores, readText, runAsync } from "../support/command.mjs";
import { editions, forms, lists } from "./lists.mjs";

const usage = `Usage: node tests/conformance/run.mjs CHECKOUT [OPTION...] [PART-OF-A-PATH...]
  --list NAME    only this list: ${Object.keys(lists).join(", ")}; may repeat
  --form NAME    only this form: ${Object.keys(forms).join(", ")}
  --sample N     only every Nth file
  --causes       print each message once, with its count and one of its files
  --parse MODE   skim (the default) or whole
  --peer NAME    score that tool of bench/peers.mjs instead; \`make bench\` installs them
  --known        also say why each known failure fails
  --show         print the lowered code of each file`;

/** @typedef {import("./score.mjs").Task} Task @typedef {import("./score.mjs").Verdict} Verdict */

/** @param {string} problem @returns {never} */
function stop(problem) {
  console.error(`${problem}\n\n${usage}`);
  process.exit(2);
}

function readOptions() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        list: { type: "string", multiple: true },
        form: { type: "string" },
        sample: { type: "string", default: "1" },
        causes: { type: "boolean", default: false },
        parse: { type: "string", default: "skim" },
        peer: { type: "string" },
        known: { type: "boolean", default: false },
        show: { type: "boolean", default: false },
      },
    });
  } catch (error) {
    stop(/** @type {Error} */ (error).message);
  }
}

const { values: options, positionals } = readOptions();
const [checkout = "", ...filters] = positionals;
if (!existsSync(join(checkout, "harness/assert.js")))
  stop(`"${checkout}" is not a checkout of test262.`);
for (const name of options.list ?? []) if (!lists[name]) stop(`There is no list "${name}".`);
if (options.form && !forms[options.form]) stop(`There is no form "${options.form}".`);
const sample = Number(options.sample);
if (!Number.isInteger(sample) || sample < 1) stop("--sample takes a whole number from 1 up.");

const knownFailures = readText(import.meta.dirname, "known-failures.txt")
  .split("\n")
  .filter((line) => line.trim() && !line.startsWith("#"))
  .map((line) => {
    const [path, ...limits] = line.trim().split(/\s+/);
    return { line, path, limits, used: false };
  });

/** @param {Task} task @returns {Promise<Verdict[]>} */
async function score(task) {
  const args = [join(import.meta.dirname, "score.mjs"), JSON.stringify(task)];
  const { status, stdout, stderr } = await runAsync(
    lists[task.list].node ?? process.execPath,
    args,
    { timeout: 0 },
  );
  if (status !== 0) throw new Error(`scoring ${task.list} failed:\n${stderr}`);
  return JSON.parse(stdout);
}

/** @type {Map<string, string[]>} the failing files, by form and message */
const causes = new Map();

/** Prints what is wrong with one file, and says whether it is as known-failures.txt has it.
 * @param {Task} task @param {Verdict} verdict */
function compare({ list, form }, { path, failure, code }) {
  const entries = knownFailures.filter(
    (entry) =>
      entry.path === path &&
      [Object.keys(lists), Object.keys(forms)].every((kind) => {
        const limits = entry.limits.filter((limit) => kind.includes(limit));
        return !limits.length || limits.includes(list) || limits.includes(form);
      }),
  );
  for (const entry of entries) entry.used = true;
  const isKnown = entries.length > 0;
  if (code) console.log(`// ${path}, ${form} form\n${code}`);
  if (failure && (!isKnown || options.known)) {
    const cause = `${form}: ${failure.split("\n")[0].slice(0, 200)}`;
    const key = cause.replace(/ \(\d+:\d+\)$/, "");
    if (options.causes) causes.set(key, [...(causes.get(key) ?? []), path]);
    else console.log(`${isKnown ? "known" : "FAIL "} ${path} ${cause}`);
  }
  if (!failure && isKnown) console.log(`STALE ${path} ${form}: it passes now`);
  return isKnown === Boolean(failure);
}

/** @type {Task[]} */
const tasks = (options.list ?? Object.keys(lists)).flatMap((list) =>
  lists[list].forms
    .filter(
      (form) => form === (options.form ?? form) && (!options.peer || peers[form][options.peer]),
    )
    .map((form) => ({
      checkout: resolve(checkout),
      list,
      form,
      filters,
      sample,
      parse: options.parse,
      show: options.show,
      peer: options.peer,
    })),
);
const results = await mapOnCores(tasks, score);
if (!results.flat().length) stop("No file matches.");

function countSurprises() {
  const files = tasks.flatMap((task, index) =>
    results[index].filter((verdict) => !compare(task, verdict)),
  );
  const isComplete = !options.list && !options.form && !filters.length && sample === 1;
  const strays = isComplete ? knownFailures.filter(({ used }) => !used) : [];
  for (const { line } of strays) console.log(`STALE ${line}: it is in no list`);
  return files.length + strays.length;
}

/** @param {string} title @param {string} form @param {Verdict[]} verdicts */
function printScore(title, form, verdicts) {
  if (!verdicts.length) return;
  const passed = verdicts.filter(({ failure }) => !failure).length;
  const share = `${((100 * passed) / verdicts.length).toFixed(2)}%`;
  console.log(title.padEnd(13), form.padEnd(14), `${passed}/${verdicts.length}`.padStart(11), share.padStart(8));
}

const surprises = options.peer ? 0 : countSurprises();
for (const [cause, paths] of [...causes].sort(([, a], [, b]) => b.length - a.length))
  console.log(`${String(paths.length).padStart(5)} ${cause}\n      ${paths[0]}`);
console.log();
for (const [index, { list, form }] of tasks.entries()) printScore(list, form, results[index]);
for (const edition of editions) {
  const parts = results.filter(
    (verdicts, index) =>
      verdicts.length && tasks[index].form === edition && ["syntax", "async"].includes(tasks[index].list),
  );
  if (parts.length === 2) printScore("syntax+async", edition, parts.flat());
}
if (surprises) console.log(`\n${surprises} differ from tests/conformance/known-failures.txt.`);
process.exitCode = surprises ? 1 : 0;
