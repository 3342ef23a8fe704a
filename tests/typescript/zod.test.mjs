// zod's own tests, which it ships with its sources, after all of them are lowered to ES5.
import assert from "node:assert/strict";
import { join } from "node:path";
import { it } from "node:test";
import { packages, readText, run, unwait } from "../support/command.mjs";
import { findNodes, parseProgram } from "../support/syntax.mjs";
import { project } from "../support/toolchains.mjs";

it("zod 3 passes its tests at ES5", () => {
  const cwd = project({
    "vitest.config.mjs": `export default {
      resolve: { alias: { "zod/v3": import.meta.dirname + "/v3/index.js" } },
      test: { isolate: false, fileParallelism: false },
    };`,
  });
  const sources = join(packages, "zod/src/v3");
  const ignored = "benchmarks,language-server*";
  const { status, stderr } = unwait([sources, "-x", ".ts", "--ignore", ignored, "-t", "es5", "-d", "v3"], { cwd });
  assert.equal(status, 0, stderr);
  const tree = parseProgram(readText(cwd, "v3/types.js"));
  assert.deepEqual(findNodes(tree, ({ type }) => /^(Class|Arrow|Template|Spread)/.test(type)), []);

  const vitest = ["node_modules/vitest/vitest.mjs", "run", "--configLoader", "native", "--reporter=json"];
  const { stdout } = run(process.execPath, vitest, { cwd, timeout: 120_000 });
  const report = JSON.parse(stdout.slice(stdout.indexOf('{"numTotalTestSuites"')));
  const failed = report.testResults.filter((/** @type {any} */ file) => file.status !== "passed");
  assert.deepEqual(failed, []);
  assert.ok(report.numPassedTests >= 550, `only ${report.numPassedTests} tests passed`);
});
