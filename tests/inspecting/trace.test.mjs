// `unwait trace`, as text and as trace events.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { findAnswers } from "../support/answers.mjs";
import { binary, FORMS, mapOnCores, packages, runAsync, temporaryDirectory, unwait } from "../support/command.mjs";

/** @param {string} json @returns {any[]} the events that are steps */
const stepsOf = (json) => JSON.parse(json).traceEvents.filter((event) => event.args?.step);

/** @param {any[]} steps @param {string} stream */
const printedTo = (steps, stream) =>
  steps.flatMap(({ name, args }) => (name === stream ? args.text : [])).join("");

/** Each step as "line action: text". @param {string} code @param {string[]} options */
function trace(code, ...options) {
  return stepsOf(unwait(["trace", "--json", "-e", code, ...options]).stdout).map(
    ({ cat, name, args: { line = "-", text } }) =>
      cat === "phase"
        ? text
        : cat === "run"
          ? `${line} ${name}`
          : `${line} ${name}: ${text.trim()}`,
  );
}

/** Slices nest, time moves on, and each run has a step that queued it. @param {string} json @param {string} name */
function assertWellFormed(json, name) {
  const steps = stepsOf(json);
  let depth = 0;
  let time = 0;
  for (const { ph, ts, cat, args } of JSON.parse(json).traceEvents) {
    depth += Number(ph === "B") - Number(ph === "E");
    assert.ok(depth >= 0 && ts >= time, name);
    time = ts;
    if (cat !== "run") continue;
    const cause = steps[args.cause - 1];
    assert.deepEqual(
      [cause.cat, cause.args.queue, cause.args.text],
      ["queue", args.queue, args.text],
      name,
    );
  }
  assert.equal(depth, 0, name);
}

for (const folder of ["loop", "lowering"]) {
  it(`the output in a trace is that of run, for each case in ${folder}/`, async () => {
    const programs = findAnswers(folder).map((program, index) => ({
      ...program,
      form: FORMS[index % 2],
    }));
    assert.ok(programs.length > 90);
    await mapOnCores(programs, async ({ name, path, model, form }) => {
      const options = ["--virtual-time", "--loop", model, "--form", form, path];
      const ran = await runAsync(binary, ["run", ...options]);
      const traced = await runAsync(binary, ["trace", "--json", "--timeout", "200", ...options]);
      assert.equal(traced.status, ran.status, name);
      if (!traced.stdout) return assert.equal(traced.stderr, ran.stderr, name);
      const withoutId = (/** @type {string} */ text) => text.replace(/unwait:\d+/g, "");
      const steps = stepsOf(traced.stdout);
      assert.equal(printedTo(steps, "stdout"), ran.stdout, name);
      assert.equal(withoutId(printedTo(steps, "stderr")), withoutId(ran.stderr), name);
      assertWellFormed(traced.stdout, name);
    });
  });
}

describe("steps", () => {
  for (const form of FORMS) {
    it(`follow an await in the ${form} form`, () => {
      const code = `async function job() {
        await new Promise((wake) =>
          setTimeout(wake, 5000));
        throw new RangeError("late");
      }
      job().catch(function rescue() {});`;
      assert.deepEqual(trace(code, "--form", form), [
        "script",
        "6 async call: job() gives promise #1",
        "3 timer set: resolve #2, after 5000 ms",
        "2 await suspends: job(), on promise #2",
        "timers",
        "3 timer fires: resolve #2, after 5000 ms",
        "2 promise fulfilled: #2",
        "2 microtask queued: job()",
        "2 await resumes: job()",
        "4 throw: RangeError: late",
        "1 promise rejected: #1, with RangeError: late, thrown at line 4",
        "6 microtask queued: rescue()",
        "6 microtask runs: rescue()",
        "6 promise fulfilled: #3",
      ]);
    });

    it(`have the line of a top-level await in the ${form} form`, () => {
      const cwd = temporaryDirectory({ "a.mjs": "let n = await 1\n;[n] = [await n++]\nfor await (n of [n]) console.log(n)" });
      const steps = stepsOf(unwait(["trace", "--json", "--form", form, "a.mjs"], { cwd }).stdout);
      const lines = steps.flatMap(({ cat, args }) => (cat === "await" && args.line) || []);
      assert.deepEqual([...new Set(lines)], [1, 2, 3]);
      assert.ok(steps.some(({ args }) => args.text === "the module, on 1"));
      assert.equal(printedTo(steps, "stdout"), "1\n");
    });

    it(`have the line of each throw and yield in the ${form} form`, () => {
      const code = `async function* count(n) {
        yield
        [n] = [1]
        yield* [n, 2]
        try { throw n++, "a" } catch { yield n }
        if (n) throw() => {}
        [n] = []
      }
      (async () => { for await (const n of count()) console.log(n) })().catch(() => {})`;
      assert.deepEqual(
        trace(code, "--form", form).filter((step) => /^\d (throw|yield pauses|stdout)/.test(step)),
        [
          ...["2 yield pauses: count()", "9 stdout: undefined"],
          ...["4 yield pauses: count()", "9 stdout: 1", "4 yield pauses: count()", "9 stdout: 2"],
          ...['5 throw: "a"', "5 yield pauses: count()", "9 stdout: 2", "6 throw: () => {}"],
        ],
      );
    });
  }

  it("follow an interval until it is cleared", () => {
    const code =
      "let n = 0; const t = setInterval(function f() { if (n++) t.close(); }, 5);\nclearImmediate(setImmediate(function g() {}))";
    assert.deepEqual(
      trace(code).filter((step) => step.includes("()")),
      [
        "1 timer set: f(), every 5 ms",
        "2 immediate queued: g()",
        "2 immediate cleared: g()",
        "1 timer fires: f(), every 5 ms",
        "1 timer set: f(), every 5 ms",
        "1 timer fires: f(), every 5 ms",
      ],
    );
  });

  it("follow I/O from the line that starts it", () => {
    assert.deepEqual(trace("\nrequire('fs').stat('.', () => {})"), [
      "script",
      "2 I/O starts: on .",
      "2 task queued: I/O on .",
      "poll",
      "2 task runs: I/O on .",
    ]);
  });

  it("follow the browser's loop", () => {
    const code = "requestAnimationFrame(function paint() {}); setTimeout(function later() {})";
    assert.deepEqual(
      trace(code, "--loop", "browser").filter((step) => !step.includes(":")),
      ["script", "task", "render"],
    );
  });

  it("name the file that they are in", () => {
    const cwd = temporaryDirectory({
      "a.js": "require('./b.js')",
      "b.js": "\nsetImmediate(function f() {})",
    });
    assert.match(
      unwait(["trace", "a.js"], { cwd }).stdout,
      /immediate queued: f\(\) {2}at b\.js:2\n/,
    );
  });

  it("tell files of one name apart", () => {
    const later = "setImmediate(() => {});";
    const cwd = temporaryDirectory({
      "app/index.js": `for (const name of ["./db", "../lib", "x"]) require(name);`,
      "app/db/index.js": later,
      "lib/index.js": later,
      "node_modules/x/index.js": `${later} require("y");`,
      "node_modules/y/index.js": later,
      "node_modules/x/node_modules/y/index.js": `${later} require("../../../y");`,
    });
    const steps = stepsOf(unwait(["trace", "--json", "app/index.js"], { cwd }).stdout);
    assert.deepEqual(
      steps.flatMap(({ cat, args }) => (cat === "run" ? `${args.file} ${!!args.internal}` : [])),
      ["db/index.js false", "../lib/index.js false", "x/index.js true", "y/index.js true", "../node_modules/y/index.js true"],
    );
  });

  it("are folded inside dependencies and built-in modules, unless all are asked for", () => {
    const cwd = temporaryDirectory({
      "a.mjs": `import Queue from "p-queue"; import { Readable } from "stream";
        const queue = new Queue({ concurrency: 1 });
        for await (const n of Readable.from([1, 2])) queue.add(async function job() { console.log(n); });`,
    });
    symlinkSync(packages, join(cwd, "node_modules"));
    const folded = unwait(["trace", "a.mjs"], { cwd }).stdout;
    assert.match(folded, /… \d+ steps inside p-queue\n/);
    assert.match(folded, /… \d+ steps inside built-in modules\n/);
    assert.match(folded, /async call: job\(\).*\n.*> 1\n/);
    assert.doesNotMatch(folded, /index\.js|built-in \w+\(\)/);
    const all = unwait(["trace", "--all", "a.mjs"], { cwd }).stdout;
    assert.match(all, /at p-queue\/dist\/index\.js:\d+\n/);
    assert.doesNotMatch(all, /steps? inside/);
  });

  it("name the promise that has no handler, and its line", () => {
    assert.ok(
      trace("\nPromise.reject(7)").includes("2 error: promise #1, rejected with 7, has no handler"),
    );
  });

  it("run none of the program's getters or traps", () => {
    const code = `const spy = () => console.log("seen");
      const f = Object.defineProperty(() => {}, "name", { get: spy });
      queueMicrotask(f);
      queueMicrotask(new Proxy(f, { get: spy, getOwnPropertyDescriptor: spy }));
      Promise.resolve({ toString: spy });
      Function.prototype.toString = spy;
      setTimeout(() => {});`;
    assert.deepEqual(
      trace(code).filter((step) => step.includes("stdout")),
      [],
    );
  });

  it("keep a character whole that is written in parts", () => {
    const code = "for (const byte of Buffer.from('€')) process.stdout.write(Buffer.of(byte))";
    assert.equal(printedTo(stepsOf(unwait(["trace", "--json", "-e", code]).stdout), "stdout"), "€");
  });

  it("show control characters as pictures", () => {
    assert.match(unwait(["trace", "-"], { input: "console.log('\\x1b[2J')" }).stdout, /> ␛\[2J\n/);
  });
});

describe("the end", () => {
  it("has the program's status, arguments and last words", () => {
    const code = "console.log(process.argv.at(-1)); setTimeout(() => process.exit(3))";
    const { status, stdout } = unwait(["trace", "-e", code, "--", "--flag"]);
    assert.equal(status, 3);
    assert.match(stdout, /> --flag\n[^]*with exit status 3\.\n$/);
  });

  it("is cut at the limit on steps", () => {
    const options = ["trace", "--max-steps", "50", "-e", "(async () => { for (;;) await 0; })()"];
    assert.match(unwait(options).stdout, /\n {3}50 .*\n\nThe trace was cut after 50 steps/);
    const { stdout, stderr } = unwait([...options, "--json"]);
    assert.equal(stepsOf(stdout).length, 50);
    assert.equal(JSON.parse(stdout).otherData.cut, true);
    assert.match(stderr, /was cut/);
    assertWellFormed(stdout, "cut");
  });

  it("is cut when the output is too large", () => {
    const code = "for (;;) console.log('x'.repeat(1e4))";
    assert.match(unwait(["trace", "--max-steps", "100", "-e", code]).stdout, /cut after 4 steps/);
  });

  it("is cut at the limit on time", () => {
    const { stdout, stderr } = unwait(["trace", "--timeout", "1", "-e", "for (;;);"]);
    assert.match(stdout + stderr, /The trace was cut after 1 s/);
  });
});
