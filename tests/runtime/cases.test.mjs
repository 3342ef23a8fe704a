// Runs the case programs under `unwait run`, in both forms, and compares with the recorded answers.
// CASES=text runs only the programs whose path holds that text.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";
import { findAnswers } from "../support/answers.mjs";
import { FORMS, mapOnCores, readText, run, temporaryDirectory } from "../support/command.mjs";
import { ENGINE_BUGS } from "../support/engine_bugs.mjs";
import { quickJs, runInRuntime, transcript } from "../support/runtime.mjs";

/** Programs that the state-machine form refuses by name. */
const REFUSED = /\/(direct-eval|with-statement)\.out$/;

/** @typedef {{name: string, path: string, options: string[], outcomes: string[]}} Case */

/** @param {string} text @param {string} marker */
const withoutLines = (text, marker) =>
  text
    .split("\n")
    .filter((line) => !line.includes(marker))
    .join("\n");

/** Leaves out the one line of a program that trips a bug of the engine's. @param {Case} program */
function avoidEngineBugs(program) {
  const bugs = ENGINE_BUGS.flatMap((bug) => bug.trippedBy).filter(({ file }) =>
    program.path.endsWith(file),
  );
  if (!bugs.length) return program;
  const source = bugs.reduce((text, { line }) => withoutLines(text, line), readText(program.path));
  const answer = bugs.reduce(
    (text, { line, prints = line }) => withoutLines(text, prints),
    program.outcomes[0],
  );
  return {
    ...program,
    path: join(temporaryDirectory({ "case.js": source }), "case.js"),
    outcomes: [answer],
  };
}

/** @param {string} folder @returns {Case[]} */
function findCases(folder) {
  return findAnswers(folder)
    .filter(({ name }) => name.includes(process.env.CASES ?? ""))
    .map((answer) => ({ ...answer, options: ["--virtual-time", "--loop", answer.model] }));
}

/** @param {string} title @param {Case[]} cases @param {string[]} options */
async function describeCases(title, cases, options) {
  const results = await mapOnCores(cases, (program) =>
    runInRuntime([...options, ...program.options, program.path]),
  );
  describe(title, () => {
    for (const [index, { name, outcomes }] of cases.entries()) {
      it(name, () => {
        if (options.includes("state-machine") && REFUSED.test(name)) {
          return assert.match(results[index].stderr, /cannot lower/);
        }
        const printed = transcript(results[index]);
        if (!outcomes.includes(printed)) assert.equal(printed + results[index].stderr, outcomes[0]);
      });
    }
  });
}

const cases = ["host", "loop", "lowering"].flatMap(findCases).map(avoidEngineBugs);
for (const form of FORMS) await describeCases(`${form} form`, cases, ["--form", form]);

describe("each listed bug of QuickJS shows without async code or unwait", () => {
  for (const { title, program } of ENGINE_BUGS) {
    it(title, () => {
      const right = run(process.execPath, ["-e", program]);
      assert.equal(right.status, 0, right.stderr);
      assert.notEqual(run(quickJs, ["-e", program]).stdout, right.stdout);
    });
  }
});
