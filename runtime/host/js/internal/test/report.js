// What the tests print. It has no durations, so that two runs with one outcome print the same.
const core = require("binding:core");
const { inspect } = require("internal/inspect");
const process = require("process");

/** @typedef {InstanceType<typeof import("internal/test/runner").Test>} Test */

let hasStrayError = false;

/** @param {string} text @param {string} indent */
const print = (text, indent = "") => core.write(1, `${text.replace(/^(?=.)/gm, indent)}\n`);

/** @param {Test} test */
function verdictOf({ skip, todo, failure, isOver }) {
  if (skip && !failure) return "skipped";
  if (todo) return "todo";
  if (!isOver || failure?.isCancelled) return "cancelled";
  return failure ? "fail" : "pass";
}

/** @param {NonNullable<Test["failure"]>} failure */
function describe({ error, isCancelled }) {
  core.restack(error);
  if (isCancelled) return /** @type {Error} */ (error).message;
  return typeof error === "string" ? error : inspect(error);
}

/** @param {Test} test */
function show(test, indent = "") {
  const { name, children, failure, skip, todo } = test;
  if (children.length > 0) print(`▶ ${name}`, indent);
  for (const child of children) show(child, `${indent}  `);
  const reason = [skip, todo].find((each) => typeof each === "string") ?? (skip ? "SKIP" : "TODO");
  print(`${failure ? "✖" : skip ? "﹣" : "✔"} ${name}${skip || todo ? ` # ${reason}` : ""}`, indent);
  if (failure) print(describe(failure), `${indent}  `);
  for (const note of test.notes) print(`ℹ ${note}`, indent);
}

/** An error that no running test is known to have caused. @param {unknown} error @param {Test} [test] */
function showStray(error, test) {
  hasStrayError = true;
  print(`✖ uncaught error${test ? ` after the end of "${test.name}"` : ""}`);
  print(describe({ error, isCancelled: false }), "  ");
}

/** @param {Test} test @returns {Test[]} */
const descendantsOf = (test) => test.children.flatMap((child) => [child, ...descendantsOf(child)]);

/** Also sets the exit status. @param {Test} root */
function summarize(root) {
  if (root.failure) print(`✖ a hook of the file failed\n${describe(root.failure).replace(/^/gm, "  ")}`);
  const all = descendantsOf(root);
  const verdicts = all.filter((test) => !test.isSuite).map(verdictOf);
  print(`ℹ tests ${verdicts.length}\nℹ suites ${all.length - verdicts.length}`);
  for (const verdict of ["pass", "fail", "cancelled", "skipped", "todo"])
    print(`ℹ ${verdict} ${verdicts.filter((each) => each === verdict).length}`);
  const hasFailed = all.map(verdictOf).some((each) => each === "fail" || each === "cancelled");
  if (hasFailed || hasStrayError || root.failure) process.exitCode ||= 1;
}

module.exports = { show, showStray, summarize };
