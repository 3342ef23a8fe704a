// `unwait explore` as a test: the races that it finds, in how many runs, and their replays.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { fuzzPruning } from "../fuzz/pruning.mjs";
import { binary, FORMS, readText, root, runAsync, temporaryDirectory } from "../support/command.mjs";

/**
 * @typedef {object} Outcome
 * @property {string} id
 * @property {string} stdout
 * @property {number} status
 * @property {boolean} fails
 * @property {boolean} complete
 * @property {number} run
 * @property {number} runs
 * @property {{kind: string}[]} findings
 */

/** A busy machine needs more than the default time. @param {string[]} args @param {string} [cwd] */
async function explore(args, cwd) {
  const options = ["--json", "--timeout", "300"];
  const { status, stdout } = await runAsync(binary, ["explore", ...options, ...args], { cwd });
  return { status, outcomes: /** @type {Outcome[]} */ (JSON.parse(stdout)) };
}

/** @param {string} code @param {string[]} options */
const outcomesOf = async (code, ...options) => (await explore([...options, "-e", code])).outcomes;

/** Checks that the replay prints and ends as the outcome did. @param {Outcome} outcome @param {string[]} args */
async function assertReplays({ id, stdout, status }, args) {
  const trace = await runAsync(binary, ["trace", "--replay", id, ...args]);
  const printed = Array.from(trace.stdout.matchAll(/^[ \d.]+ > (.*\n)/gm), ([, line]) => line);
  assert.deepEqual([printed.join(""), trace.status, trace.stderr], [stdout, status, ""], id);
  return trace.stdout;
}

describe("classic races", { concurrency: 2 }, () => {
  const folder = join(root, "tests/cases/races");
  const races = readdirSync(folder).filter((name) => name.endsWith(".js"));
  const manual = readText(root, "docs/explore.md");
  it("are ten", () => assert.equal(races.length, 10));
  for (const name of races) {
    it(`${name} is found and replayed, and passes once it is mended`, async () => {
      const path = join(folder, name);
      const { status, outcomes } = await explore([path]);
      assert.equal(status, 1);
      assert.deepEqual(outcomes.map(({ fails }) => fails), [false, true]);
      for (const outcome of outcomes) await assertReplays(outcome, [path]);
      const row = new RegExp(`^\\| \`${name}\` \\|[^|]*\\| (\\d+) \\| (\\d+) \\|`, "m").exec(manual);
      assert.deepEqual([outcomes[1].run, outcomes[1].runs], row?.slice(1).map(Number));

      const mended = await explore([path, "--", "mended"]);
      assert.deepEqual([mended.status, mended.outcomes.map(({ stdout }) => stdout)], [0, ["right\n"]]);
    });
  }
});

describe("the exit status", () => {
  const RACE = (/** @type {string} */ bad) =>
    `let isLate; setTimeout(() => (isLate = true)); setImmediate(async () => { if (!isLate) ${bad} })`;
  for (const [bad, status, kinds] of /** @type {const} */ ([
    ["console.error('only a warning')", 0, []],
    ["process.exit(3)", 1, []],
    ["throw 'text'", 1, ["unhandled-rejection"]],
    ["await new Promise((resolve) => (globalThis.never = resolve))", 1, ["deadlock"]],
  ])) {
    it(`is ${status} if an outcome does ${bad}`, async () => {
      const found = await explore(["-e", RACE(bad)]);
      assert.equal(found.status, status);
      const findings = found.outcomes.map((outcome) => outcome.findings.map(({ kind }) => kind));
      assert.deepEqual(findings, [[], kinds]);
    });
  }

  it("is 1 for an error on a page, and if only one of the loops fails", async () => {
    assert.equal((await explore(["--loop", "browser", "-e", "setTimeout(() => x)"])).status, 1);
    assert.equal((await explore(["--loop", "all", "-e", "setImmediate(() => {})"])).status, 1);
  });
});

describe("a replay", () => {
  it("makes each outcome again, in its loop and form", async () => {
    const code = `const log = (text) => async () => console.log(text, await Date.now() - start), start = Date.now();
      setTimeout(log("a"), 2); setTimeout(log("b"), 1); globalThis.setImmediate?.(log("c"));
      globalThis.requestAnimationFrame?.(log("d"));
      for (let i = 0; i < 300; i++) Promise.resolve().then(() => {});`;
    const outcomes = await outcomesOf(code, "--loop", "all", "--form", "state-machine");
    assert.ok(outcomes.length > 12);
    for (const outcome of outcomes) await assertReplays(outcome, ["-e", code]);
  });

  it("makes the same draws, and shows the I/O and the findings", async () => {
    const code = `(async () => { await require("fs").promises.stat(".");
      if (Math.random() < 0.3) await new Promise((resolve) => (globalThis.never = resolve)) })()`;
    const failure = (await outcomesOf(code)).find(({ fails }) => fails) ?? assert.fail();
    assert.match(await assertReplays(failure, ["-e", code]), /task runs: I\/O on \.[^]*deadlock/i);
  });

  it("is offered as a command, with the file's name unless that needs quotes", async () => {
    const cwd = temporaryDirectory({ "a.js": "throw 1", "$(a b).js": "throw 1" });
    const offer = async (/** @type {string} */ name) =>
      /`(unwait trace .*)`/.exec((await runAsync(binary, ["explore", name], { cwd })).stdout)?.[1];
    assert.equal(await offer("a.js"), "unwait trace --replay 0b a.js");
    assert.equal(await offer("$(a b).js"), "unwait trace --replay 0b ...");
  });

  it("refuses a mistyped id, and warns if the program has changed", async () => {
    const [, { id }] = await outcomesOf("setTimeout(console.log, 0, 1); setImmediate(console.log, 2)");
    for (const wrong of ["", "ID", id.slice(0, -1), `${id[0]}7${id.slice(2)}`]) {
      const { status, stderr } = await runAsync(binary, ["trace", "--replay", wrong, "-e", ""]);
      assert.equal(status, 2);
      assert.match(stderr, /is not the id of an outcome/);
    }
    const { stderr } = await runAsync(binary, ["trace", "--replay", id, "-e", "console.log(1)"]);
    assert.match(stderr, /warning: this is not the run that the id stands for/);
  });
});

describe("random delays", () => {
  for (const delay of [
    "Math.random() * 100",
    "Math.floor(Math.random() * 10)",
    "50 + Math.round(Math.random() * 5000)",
    "(1 - Math.random()) * 100",
  ]) {
    it(`${delay} takes a run for each order, and two probes`, async () => {
      const outcomes = await outcomesOf(`for (const name of "abcd") setTimeout(console.log, ${delay}, name)`);
      assert.deepEqual([outcomes.length, outcomes[0].runs], [24, 26]);
    });
  }

  it("may be drawn long before they are used, or along a curve", async () => {
    const code = `const delays = [1, 2, 3].map(() => -Math.log(1 - Math.random()) * 100);
      setTimeout(() => delays.forEach((delay, i) => setTimeout(console.log, delay, i)), 500)`;
    assert.equal((await outcomesOf(code)).length, 6);
  });

  it("give no order that the draws do not", async () => {
    const apart = `setTimeout(console.log, 100 + Math.random() * 100, "slow"); setTimeout(console.log, Math.random() * 50, "quick")`;
    assert.equal((await outcomesOf(apart)).length, 1);
    const sorted = `let last = 0;
      for (let i = 0; i < 3; i++) {
        const delay = 1 + Math.floor(Math.random() * 1000);
        setTimeout(() => (delay < last ? process.exit(1) : (last = delay)), delay);
      }`;
    assert.equal((await explore(["-e", sorted])).status, 0);
  });

  it("leave the seeds for the draws that feed no delay", async () => {
    const code = `setTimeout(() => console.log(Math.floor(Math.random() * 3)), Math.random() * 100)`;
    assert.equal((await outcomesOf(code)).length, 3);
  });
});

describe("pruning", { concurrency: 2 }, () => {
  // Each of the 2⁶ sets of finished reads is met once.
  for (const form of FORMS) {
    it(`takes 130 runs for six reads, in the ${form} form`, async () => {
      const cwd = temporaryDirectory({
        ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((number) => [`${number}.json`, `[${number}]`])),
        "main.mjs": `import { readFile } from "node:fs/promises";
          const load = async (number) => JSON.parse(await readFile(number + ".json", "utf8"));
          console.log(String(await Promise.all([1, 2, 3, 4, 5, 6].map(load))));`,
      });
      const { outcomes } = await explore(["--form", form, "main.mjs"], cwd);
      const summary = outcomes.map(({ stdout, runs, complete }) => [stdout, runs, complete]);
      assert.deepEqual(summary, [["1,2,3,4,5,6\n", 130, true]]);
    });
  }

  // Each keeps the order of four callbacks in one place, and nowhere else, until `show` reads it.
  for (const [place, code] of Object.entries({
    "a number": "let x = 0.5; note = (n) => (x = x * 10 + n); show = () => x",
    "a BigInt": "let x = 1n << 99n; note = (n) => (x = x * 10n + BigInt(n)); show = () => x",
    "a long string": "let x = 'é€'.repeat(999); note = (n) => (x += n); show = () => x.slice(-4)",
    "the order of keys": "const x = {}; note = (n) => (x['k' + n] = 0); show = () => Object.keys(x)",
    "the order of symbols": "const x = {}; note = (n) => (x[Symbol(n)] = 0); show = () => Reflect.ownKeys(x)",
    "the order of a Set": "const x = new Set(); note = (n) => x.add(n); show = () => [...x]",
    "a WeakMap": "const x = new WeakMap(); note = (n) => x.set(x, [x.get(x), n]); show = () => String(x.get(x))",
    "a typed array": "const x = new Uint16Array(1); note = (n) => (x[0] = x[0] * 10 + n); show = () => x[0]",
    "a Date": "const x = new Date(0); note = (n) => x.setTime(x * 10 + n); show = () => +x",
    "a RegExp": "let x = /0/; note = (n) => (x = RegExp(x.source + n)); show = () => x",
    "a private field": "class X { static #x = 0; static { note = (n) => (X.#x = X.#x * 10 + n); show = () => X.#x } }",
    "bound arguments": "show = Array.bind(null, 0); note = (n) => (show = show.bind(null, n))",
    "a proxy": "let x = [0]; note = (n) => (x = new Proxy([...x, n], {})); show = () => x.join()",
    "an identity": "const all = [{}, {}, {}, {}], x = []; note = (n) => x.push(all[n - 1]); show = () => x.map((o) => all.indexOf(o))",
    "a generator's stack": "const x = (function* () { return [yield, yield, yield, yield, yield] })(); x.next(); note = (n) => x.next(n); show = () => x.next().value",
    "an array's iterator": "let i = 0; const x = Array(400).keys(); note = (n) => { for (let k = n * 4 ** i++; k--;) x.next() }; show = () => x.next().value",
    "an iterator helper": "let x = [].values(); note = (n) => (x = [...x, n].values().map((v) => v)); show = () => [...x]",
    "mapped arguments": "(function (a) { const x = arguments; note = (n) => (x[0] = x[0] * 10 + n); show = () => x[0] })(0)",
    "the reactions of a promise": "const { promise, resolve } = Promise.withResolvers(); note = (n) => promise.then(() => console.log(n)); show = resolve",
    "the queue of an async generator": "const { promise, resolve } = Promise.withResolvers(); const x = (async function* () { await promise; for (;;) console.log(yield) })(); x.next(); note = (n) => x.next(n); show = resolve",
    "a list of timers": "note = (n) => setTimeout(console.log, 500, n); show = () => 0",
    "a file": "note = (n) => fs.appendFileSync('log', String(n)); show = () => fs.readFileSync('log', 'utf8')",
  })) {
    it(`sees an order that is kept in ${place}`, async () => {
      const outcomes = await outcomesOf(`const fs = require("fs"); let note, show; ${code};
        Promise.all([1, 2, 3, 4].map((n) => fs.promises.access(".").then(() => void note(n))))
          .then(() => console.log(show()))`);
      assert.equal(new Set(outcomes.map(({ stdout }) => stdout)).size, 24);
    });
  }

  it("loses no outcome of random programs", async () => {
    const { faults, compared, all, pruned } = await fuzzPruning({ from: 1, count: 20, size: 5 });
    assert.deepEqual(faults, []);
    assert.ok(compared === 20 && pruned < all);
  });
});
