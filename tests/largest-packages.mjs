// Lowers the largest packages that the project has installed, in both forms and to ES5. Skim must
// equal whole, and each output must parse with nothing left to lower, unless its file is refused by
// name: largest-packages.mjs [COUNT] [es5]
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { listFiles, root, temporaryDirectory, unwait } from "./support/command.mjs";
import { findUnlowered, parseAtEdition, parseProgram } from "./support/syntax.mjs";

const forms = [[], ["--form", "state-machine", "--generators"]];

/** Each package's directory and how much JavaScript it has, nested packages included. */
function measurePackages() {
  /** @type {Map<string, number>} */
  const sizes = new Map();
  for (const home of ["", "tests/packages", "bench", "bench/held-out"]) {
    const modules = join(root, home, "node_modules");
    for (const file of existsSync(modules) ? listFiles(modules) : []) {
      const name = /^((?:@[^/]+\/)?[^/]+)\/.*\.[cm]?js$/.exec(file)?.[1];
      // The fixtures in test262-parser-tests are invalid on purpose.
      if (!name || name === "test262-parser-tests") continue;
      const directory = join(modules, name);
      sizes.set(directory, (sizes.get(directory) ?? 0) + statSync(join(modules, file)).size);
    }
  }
  return [...sizes].sort((a, b) => b[1] - a[1]);
}

/** @param {string} code */
function isValid(code) {
  try {
    return Boolean(parseProgram(code));
  } catch {
    return false;
  }
}

/** @param {string} directory @param {string[]} form @returns {string[]} what is wrong */
function check(directory, form) {
  const scratch = temporaryDirectory();
  const [skim, whole] = ["skim", "whole"].map((parse) => {
    const output = join(scratch, parse);
    return { output, ...unwait([directory, "-qd", output, "--parse", parse, ...form]) };
  });
  if (skim.status === null || whole.status === null) return [`${directory}: unwait crashed`];
  const written = new Set(listFiles(skim.output));
  const faults = listFiles(directory)
    .filter((file) => written.has(file) || /\.[cm]?js$/.test(file))
    .flatMap((file) => {
      const [source, skimmed, parsed] = [directory, skim.output, whole.output].map((home) =>
        existsSync(join(home, file)) ? readFileSync(join(home, file), "utf8") : undefined,
      );
      const fault = findFault(skimmed, parsed, form.includes("--generators"));
      return fault && isValid(source ?? "") ? [`${join(directory, file)}: ${fault}`] : [];
    });
  rmSync(scratch, { recursive: true });
  return faults;
}

/** @param {string | undefined} skimmed @param {string | undefined} parsed @param {boolean} generators */
function findFault(skimmed, parsed, generators) {
  if (skimmed === undefined || parsed === undefined) return "refused";
  if (skimmed !== parsed) return "--parse whole gives other bytes";
  // Without one of these it has nothing to lower, and with `_uw` it was lowered.
  if (!(generators ? /async|yield|_uw|function\s*\*/ : /async|_uw/).test(skimmed)) return undefined;
  try {
    const left = findUnlowered(skimmed, { generators });
    return left && `not lowered: ${left}`;
  } catch (error) {
    return `the output does not parse: ${error}`;
  }
}

/** How many files were refused for each reason. @type {Map<string, number>} */
const refusals = new Map();

/** @param {string} directory @returns {string[]} what is wrong */
function checkAtEs5(directory) {
  const output = join(temporaryDirectory(), "es5");
  const { status, stderr } = unwait([directory, "-qd", output, "--target", "es5"]);
  if (status === null) return [`${directory}: unwait crashed`];
  const reasons = new Map([...stderr.matchAll(/^(.+?):\d+:\d+: error: (.*)/gm)].map((match) => [match[1], match[2]]));
  const faults = [...reasons].flatMap(([file, reason]) => {
    if (!isValid(readFileSync(file, "utf8"))) return [];
    const kind = reason.replace(/use `\w+`/, "use a variable");
    refusals.set(kind, (refusals.get(kind) ?? 0) + 1);
    return /^(cannot lower|the target lacks)/.test(reason) ? [] : [`${file}: ${reason}`];
  });
  for (const file of existsSync(output) ? listFiles(output) : []) {
    try {
      parseAtEdition(readFileSync(join(output, file), "utf8"), "es5");
    } catch (error) {
      if (isValid(readFileSync(join(directory, file), "utf8"))) faults.push(`${join(directory, file)}: ${error}`);
    }
  }
  rmSync(output, { recursive: true, force: true });
  return faults;
}

const largest = measurePackages().slice(0, Number(process.argv[2] ?? 100));
let failed = 0;
for (const [directory] of largest) {
  const faults = (process.argv[3] ? [] : forms).flatMap((form) =>
    check(directory, form).map((fault) => `${form[1] ?? "generator"}: ${fault}`),
  );
  faults.push(...checkAtEs5(directory).map((fault) => `es5: ${fault}`));
  for (const fault of faults) console.log(fault);
  if (faults.length) failed++;
}
for (const [reason, count] of refusals) console.log(`refused at ES5, ${count} files: ${reason}`);
const megabytes = Math.round(largest.reduce((sum, [, size]) => sum + size, 0) / 1e6);
console.log(`${largest.length} packages with ${megabytes} MB of JavaScript; ${failed} failed`);
process.exitCode = failed ? 1 : 0;
