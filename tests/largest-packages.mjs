// Lowers the largest packages that the project has installed, in both forms, and checks that skim
// equals whole and that each output parses with nothing left to lower: largest-packages.mjs [COUNT]
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { listFiles, root, temporaryDirectory, unwait } from "./support/command.mjs";
import { findUnlowered, parseProgram } from "./support/syntax.mjs";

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

const largest = measurePackages().slice(0, Number(process.argv[2] ?? 100));
let failed = 0;
for (const [directory] of largest) {
  const faults = forms.flatMap((form) =>
    check(directory, form).map((fault) => `${form[1] ?? "generator"}: ${fault}`),
  );
  for (const fault of faults) console.log(fault);
  if (faults.length) failed++;
}
const megabytes = Math.round(largest.reduce((sum, [, size]) => sum + size, 0) / 1e6);
console.log(`${largest.length} packages with ${megabytes} MB of JavaScript; ${failed} failed`);
process.exitCode = failed ? 1 : 0;
