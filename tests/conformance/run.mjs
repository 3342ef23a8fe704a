// Scores unwait on test262, and compares the failures with known-failures.txt.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { peers } from "../../bench/peers.mjs";
import { mapOnCores, readText, runAsync } from "../support/command.mjs";
import { forms, lists } from "./lists.mjs";

const usage = `Usage: node tests/conformance/run.mjs CHECKOUT [OPTION...] [PART-OF-A-PATH...]
  --list NAME    only this list: ${Object.keys(lists).join(", ")}; may repeat
  --form NAME    only this form: ${Object.keys(forms).join(", ")}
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

/** Prints what is wrong with one file, and says whether it is as known-failures.txt has it.
 * @param {Task} task @param {Verdict} verdict */
function compare({ list, form }, { path, failure, code }) {
  const entries = knownFailures.filter(
    (entry) =>
      entry.path === path && entry.limits.every((limit) => limit === list || limit === form),
  );
  for (const entry of entries) entry.used = true;
  const isKnown = entries.length > 0;
  if (code) console.log(`// ${path}, ${form} form\n${code}`);
  if (failure && (!isKnown || options.known)) {
    console.log(
      `${isKnown ? "known" : "FAIL "} ${path} ${form}: ${failure.split("\n")[0].slice(0, 200)}`,
    );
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
  const isComplete = !options.list && !options.form && !filters.length;
  const strays = isComplete ? knownFailures.filter(({ used }) => !used) : [];
  for (const { line } of strays) console.log(`STALE ${line}: it is in no list`);
  return files.length + strays.length;
}

const surprises = options.peer ? 0 : countSurprises();
console.log();
for (const [index, { list, form }] of tasks.entries()) {
  const total = results[index].length;
  const passed = results[index].filter(({ failure }) => !failure).length;
  const share = `${((100 * passed) / total).toFixed(2)}%`;
  if (total)
    console.log(
      list.padEnd(11),
      form.padEnd(14),
      `${passed}/${total}`.padStart(10),
      share.padStart(8),
    );
}
if (surprises) console.log(`\n${surprises} differ from tests/conformance/known-failures.txt.`);
process.exitCode = surprises ? 1 : 0;
