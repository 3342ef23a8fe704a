// `node:test`. Each file must run its steps in Node's order, and end with Node's counts and status.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { run, temporaryDirectory, unwait } from "../support/command.mjs";
import { runFiles } from "../support/runtime.mjs";

const PRELUDE = `
  import test, { after, afterEach, before, beforeEach, describe, it, mock } from "node:test";
  import assert from "node:assert";
  import { setTimeout as sleep } from "node:timers/promises";
  const log = (...values) => console.log(">", ...values);
  const logs = (text) => (t) => log(text, t.name === "<root>" ? "" : t.name);\n`;

const FILES = {
  "hooks and suites": `
    before(async () => { await sleep(5); log("file before"); });
    after(() => log("file after"));
    describe("outer", () => {
      before(() => log("before")); after(() => log("after"));
      beforeEach(logs("outer each")); afterEach(logs("outer each done"));
      it("a", logs("run"));
      describe("inner", async () => {
        await sleep(5);
        beforeEach(logs("inner each")); afterEach(logs("inner each done"));
        it("b", async (t) => { t.after(() => log("own after")); await sleep(5); log(t.fullName); });
      });
    });
    test(function named(t, done) { log(t.name); setTimeout(done, 5); });`,
  "ways to fail": `
    test("throws", () => assert.equal(1, 2));
    test("rejects", () => Promise.reject("text"));
    test("calls back", (t, done) => done(new Error("no")));
    test("does both", async (t, done) => {});
    test("throws later", (t, done) => void setTimeout(() => { throw new Error("late"); }, 1));
    test("times out", { timeout: 5 }, (t) => sleep(1e4, 0, { signal: t.signal }).catch(() => log("aborted")));
    test("misses its plan", (t) => { t.plan(2); t.assert.ok(true); });
    test("keeps its plan", (t) => { t.plan(1); t.assert.equal(1, 1); });
    test("goes on", logs("run"));`,
  subtests: `
    await test("parent", async (t) => {
      await t.test("passes", logs("run"));
      await t.test("fails", () => assert.fail());
      log("still here");
    });
    test("forgets to wait", (t) => void t.test("child", () => sleep(20)));
    describe("together", { concurrency: 2 }, () => {
      for (const [name, delay] of [["slow", 300], ["quick", 1], ["third", 1]])
        it(name, () => sleep(delay).then(() => log(name)));
    });`,
  "skipped and to do": `
    test.skip("a", logs("never")); test("b", { skip: "why" }, logs("never"));
    test("c", (t) => { t.skip(); log("goes on"); });
    test.todo("d", () => assert.fail()); test.todo("e");
    describe.skip("f", () => { it("g", logs("never")); });
    test.only("h", logs("run"));`,
  "hooks that fail": `
    describe("a", () => { before(() => assert.fail()); after(() => log("after")); it("b", logs("never")); });
    describe("c", () => { beforeEach(() => assert.fail()); afterEach(logs("each done")); it("d", logs("never")); });
    describe("e", () => { after(() => assert.fail()); it("f", logs("run")); });`,
  "a test that never ends": `
    test("a", logs("run")); test("b", () => new Promise(() => {})); test("c", logs("never"));`,
  "a server that the file's hook closes": `
    const server = (await import("node:net")).createServer().listen(0, "127.0.0.1");
    after(() => { log("closing"); server.close(); });
    test("a", logs("run"));`,
  mocks: `
    const cart = { total: (a) => a, get size() { return 1; } };
    test("a", (t) => {
      const add = t.mock.fn((a, b) => a + b, () => 0, { times: 1 });
      log(add(1, 2), add(1, 2), add.mock.callCount(), add.mock.calls[1].arguments, add.mock.calls[1].result, add.length);
      add.mock.mockImplementationOnce(() => { throw 7; });
      assert.throws(add);
      log(add.mock.calls[2].error, add(2, 2));
      t.mock.method(cart, "total", () => 9);
      t.mock.getter(cart, "size", () => 8);
      log(cart.total(1), cart.size, cart.total.mock.calls[0].this === cart);
      log(new (mock.fn(class { made = true; }))().made);
      assert.throws(() => t.mock.method(cart, "absent"), { code: "ERR_INVALID_ARG_VALUE" });
    });
    test("b", () => log(cart.total(1), cart.size));`,
};

/** @param {import("../support/command.mjs").Result} result */
const essence = ({ stdout, status }) => ({
  steps: stdout.match(/^> .*/gm),
  counts: stdout.match(/(?<=^[ℹ#] )(tests|suites|pass|fail|cancelled|skipped|todo) \d+$/gm)?.join(),
  status,
});

describe("as on Node", () => {
  for (const [title, source] of Object.entries(FILES)) {
    it(title, () => {
      const files = { "a.mjs": PRELUDE + source };
      // With an empty environment, Node does not take itself for a child of this test runner.
      const expected = run(process.execPath, ["a.mjs"], { cwd: temporaryDirectory(files), env: {} });
      assert.deepEqual(essence(runFiles(files)), essence(expected));
    });
  }
});

it("the report shows each failure with its place", () => {
  const source = `describe("cart", () => {\n it("adds", () => {});\n it("totals", () => { throw new Error("off"); }); });`;
  assert.match(
    runFiles({ "a.mjs": PRELUDE + source }).stdout,
    /^▶ cart\n {2}✔ adds\n {2}✖ totals\n {4}Error: off\n +at .*a\.mjs:9:\d+\)?\n[^]*✖ cart\n {2}1 subtest failed\n/,
  );
});

it("an error that outlives its test fails the file", () => {
  for (const late of ["setTimeout(() => assert.fail())", "sleep(1).then(() => assert.fail())"]) {
    const { stdout, status } = runFiles({ "a.mjs": `${PRELUDE} test("a", () => void ${late});` });
    assert.match(stdout, /✔ a\n✖ uncaught error/);
    assert.equal(status, 1);
  }
});

it("without its prefix, `test` is a package", () => {
  const files = { "a.js": `console.log(require("test"))`, "node_modules/test.js": `module.exports = 1` };
  assert.equal(runFiles(files).stdout, "1\n");
});

it("explore finds the order in which a test fails", () => {
  const source = `test("timer first", async () => {
    const immediate = new Promise((resolve) => setImmediate(resolve, "immediate"));
    assert.equal(await Promise.race([sleep(0, "timer"), immediate]), "timer");
  });`;
  const cwd = temporaryDirectory({ "a.mjs": PRELUDE + source });
  const { stdout } = unwait(["explore", "a.mjs"], { cwd });
  assert.deepEqual(stdout.match(/[✔✖] timer first/g)?.sort(), ["✔ timer first", "✖ timer first"]);
});
