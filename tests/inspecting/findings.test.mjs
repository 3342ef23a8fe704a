// What `trace` says went wrong, and that it says nothing of a program that is right.
import assert from "node:assert/strict";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { findAnswers } from "../support/answers.mjs";
import { binary, FORMS, mapOnCores, packages, root, runAsync, temporaryDirectory, unwait } from "../support/command.mjs";

// This makes line 1.
const PRELUDE = `const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));\n`;

/** @param {string} code @param {string} name */
function project(code, name) {
  const cwd = temporaryDirectory({ [name]: PRELUDE + code });
  symlinkSync(packages, join(cwd, "node_modules"));
  return cwd;
}

/** Each finding as its title and then its places.
 * @param {string} code @param {{name?: string, options?: string[]}} [how] @returns {string[]} */
function findings(code, { name = "a.js", options = [] } = {}) {
  const { stdout } = unwait(["trace", "--json", ...options, name], { cwd: project(code, name) });
  return JSON.parse(stdout).otherData.findings.flatMap(({ title, places }) => [
    title,
    ...places.map(({ file, line, text }) => `${file === name ? line : file} ${text}`),
  ]);
}

/** @param {string} lock how to make one @param {(lock: string) => string} take */
const oppositeOrder = (lock, take) => `${lock}
  const a = new Mutex(), b = new Mutex();
  async function one() {
    await ${take("a")}; await sleep(1);
    await ${take("b")};
  }
  async function two() {
    await ${take("b")}; await sleep(1);
    await ${take("a")};
  }
  Promise.all([one(), two()]);`;

const ASYNC_MUTEX = `const { Mutex } = require("async-mutex");`;
const CYCLE = "Deadlock: one() and two() wait for each other, in a cycle.";

describe("a deadlock", () => {
  for (const form of FORMS) {
    it(`of two async-mutex locks has its cycle, in the ${form} form`, () => {
      const code = oppositeOrder(ASYNC_MUTEX, (lock) => `${lock}.acquire()`);
      assert.deepEqual(findings(code, { options: ["--form", form] }), [
        CYCLE,
        "6 one() awaits `b.acquire()`",
        "async-mutex/lib/Semaphore.js that promise was made here",
        "9 two() holds it up, since here",
        "10 two() awaits `a.acquire()`",
        "5 one() holds it up, since here",
      ]);
    });
  }

  for (const [style, lock] of Object.entries({
    "a queue": `class Mutex { q = []; lock() { return new Promise((r) => { if (this.q.push(r) === 1) r(); }); } }`,
    "a short cut": `class Mutex { q = []; lock() { if (this.on) return new Promise((r) => this.q.push(r)); this.on = true; } }`,
    "a loop": `class Mutex { q = []; async lock() { while (this.on) await new Promise((r) => this.q.push(r)); this.on = true; } }`,
    "a chain": `class Mutex { lock() { let open; const last = this.tail; this.tail = new Promise((r) => open = r); return Promise.resolve(last).then(() => open); } }`,
    "a closure": `function Mutex() { const q = []; return { lock: () => new Promise((r) => q.push(r) === 1 && r()) }; }`,
  })) {
    it(`of locks made of ${style} has its cycle`, () => {
      assert.equal(findings(oppositeOrder(lock, (name) => `${name}.lock()`))[0], CYCLE);
    });
  }

  it("tells locks apart that the same line takes, and leaves out a task that is done", () => {
    const found = findings(`${ASYNC_MUTEX}
      const forks = [0, 1, 2].map(() => new Mutex());
      async function dine(left, right) {
        await left.runExclusive(async () => {
          await sleep(1);
          await right.runExclusive(() => {});
        });
      }
      (async function main() {
        await dine(forks[0], forks[1]);
        await Promise.all(forks.map((fork, i) => dine(fork, forks[(i + 1) % 3])));
      })();`);
    assert.equal(found[0], "Deadlock: 3 async functions wait for each other, in a cycle.");
    assert.ok(found.includes("12 main() awaits Promise.all()"), found.join("\n"));
  });

  it("of functions that await each other has its cycle", () => {
    const code = `async function one() { await null; await second; }
      async function two() { await first; }
      const first = one(), second = two();`;
    assert.deepEqual(findings(code), [CYCLE, "2 one() awaits two()", "3 two() awaits one()"]);
  });

  it("names who never released a lock", () => {
    const code = `${ASYNC_MUTEX} const lock = new Mutex();
      async function careless() { await lock.acquire(); }
      async function next() { await lock.acquire(); }
      careless().then(next);`;
    assert.deepEqual(findings(code), [
      "Deadlock: next() can never go on.",
      "4 next() awaits `lock.acquire()`",
      "async-mutex/lib/Semaphore.js that promise was made here, and nothing is left to settle it",
      "3 careless() had the turn before it here, and has ended",
    ]);
  });

  for (const form of FORMS) {
    it(`follows a module down to a promise that nothing settles, in the ${form} form`, () => {
      const code = `const ready = new Promise((resolve) => {});
        async function* rows() { await ready; }
        async function load() { for await (const row of rows()); }
        await load();`;
      assert.deepEqual(findings(code, { name: "a.mjs", options: ["--form", form] }), [
        "Deadlock: the module, load() and rows() can never go on.",
        "5 the module awaits load()",
        "4 load() awaits rows()",
        "3 rows() awaits `ready`",
        "2 that promise was made here, and nothing is left to settle it",
      ]);
    });
  }

  for (const [what, code] of Object.entries({
    "an event that came too early": `const events = require("events"), bus = new events(); bus.emit("ready");
      (async function main() { await events.once(bus, "ready"); })()`,
    "a promise for ever, with code after it": `(async function main() { await new Promise(() => {}); console.log(1); })()`,
    "a stream that is never ended": `(async function main() {
      for await (const chunk of new (require("stream").PassThrough)()); console.log("done"); })()`,
    "a test that is cancelled": `require("node:test")("t", async function main() { await new Promise((r) => {}); });`,
    "a test that times out": `const { describe, it } = require("node:test");
      describe("s", () => it("t", { timeout: 50 }, async function main() { await new Promise((r) => {}); }));`,
    "a recursion with code after it": `async function main(n) { if (n) { await main(0); } await new Promise((r) => {}); log(n); } main(0);`,
    "a wait whose timer has fired": `const { promise, resolve } = Promise.withResolvers(); setTimeout(() => resolve.name);
      (async function main() { await promise; })()`,
    "a question to a stream that has ended": `const input = require("stream").Readable.from([]);
      (async function main() { await require("readline/promises").createInterface({ input }).question(""); })()`,
    "a wait that an error would only reject": `const bus = new (require("events"))();
      (async function main() { await new Promise((ok, no) => bus.on("finish", ok).on("error", no)); })()`,
    "a wait for a server that is closed": `const server = require("net").createServer().listen(0, "127.0.0.1", () => server.close()).unref();
      setTimeout(() => {}, 5); (async function main() { await require("events").once(server, "connection"); log(); })()`,
    "a lock that is taken twice": `${ASYNC_MUTEX} const lock = new Mutex();
      (async function main() { await lock.acquire(); await lock.acquire(); })()`,
  })) {
    it(`is found in ${what}`, () => assert.equal(findings(code)[0], "Deadlock: main() can never go on."));
  }

  it("ends the text, with each line of code", () => {
    const cwd = project(oppositeOrder(ASYNC_MUTEX, (lock) => `${lock}.acquire()`), "a.js");
    assert.ok(
      unwait(["trace", "a.js"], { cwd }).stdout.includes(
        `exit status 0.\n\n${CYCLE}\n  a.js:6: one() awaits \`b.acquire()\`\n      await b.acquire();\n`,
      ),
    );
  });
});

const SAVE = `async function save() { await sleep(1); throw new Error("full"); }\n`;
const THROWN = "2 Error: full was thrown here";

describe("a forgotten await", () => {
  for (const form of FORMS) {
    it(`lets a rejection out of a try, in the ${form} form`, () => {
      const code = `${SAVE}(async () => { try { save(); } catch {} })();
        process.on("unhandledRejection", () => {});`;
      assert.deepEqual(findings(code, { options: ["--form", form] }), [
        "`save()`, called at line 3, was never awaited.",
        "3 its promise is dropped here, so the rejection escaped the `try`",
        THROWN,
      ]);
    });

    it(`is found in a callback of forEach that fails, in the ${form} form`, () => {
      const code = `${SAVE}(async () => { [1, 2].forEach(async () => { await save(); }); })();`;
      assert.deepEqual(findings(code, { options: ["--form", form] }), [
        "The async callback given to `forEach` at line 3 was never awaited.",
        "3 `forEach` drops each promise, and nothing handled the rejection",
        THROWN,
      ]);
    });
  }

  for (const [code, title] of [
    ["save();", "`save()`, called at line 3, was never awaited."],
    ["const db = { put: () => save() }; db.put();", "`db.put()`, called at line 3, was never awaited."],
    [
      "(async () => { [1].forEach(async () => { await 0; }); process.exit(); })();",
      "The async callback given to `forEach` at line 3 was never awaited.",
    ],
    ["require('node:test')('t', async () => { save(); });", "`save()`, called at line 3, was never awaited."],
    ["[1].map(save);", "`[1].map()`, called at line 3, was never awaited."],
    ["Promise.all([save()]);", "`Promise.all()`, called at line 3, was never awaited."],
    ["const fs = require('fs/promises'); fs.stat('none');", "`fs.stat()`, called at line 3, was never awaited."],
    ["(async () => { try { return save(); } catch {} })().catch(() => {});", "`save()`, called at line 3, was never awaited."],
    ["(async () => { const saved = save(); await sleep(9); await saved; })();", "`save()`, called at line 3, was rejected before anything awaited it."],
    ["new Set([1]).forEach(() => save());", "The async callback given to `forEach` at line 3 was never awaited."],
  ]) {
    it(`is found in ${code}`, () => assert.equal(findings(SAVE + code)[0], title));
  }

  it("is found in a function that ends before the callbacks of its forEach", () => {
    assert.deepEqual(findings("(async function all() { [1, 2].forEach(async (n) => { await sleep(n); }); })();"), [
      "The async callback given to `forEach` at line 2 was never awaited.",
      "2 `forEach` drops each promise, so all() ended before the callbacks did",
    ]);
  });

  it("is found where the results of forEach are read at once", () => {
    const code = "let sum = 0; [1, 2].forEach(async (n) => { sum += await n; }); console.log(sum);";
    assert.equal(findings(code)[1], "2 `forEach` drops each promise, so what the callback writes is read too early");
  });
});

describe("a failure has the place where it began", () => {
  for (const [code, ...expected] of [
    [
      `async function a() { await 0; throw "boom"; }
      async function b() { try { await a(); } catch (e) { await 0; throw e; } }
      b().finally(() => {}).then(() => {});`,
      'Nothing handled the rejection with "boom"',
      '2 "boom" was thrown here',
      "4 the promise that has no handler was made here",
    ],
    [
      `const error = new Error("made early");
      setTimeout(() => { try { throw error; }
        catch (e) { throw e; } });`,
      "Nothing caught Error: made early",
      "3 Error: made early was thrown here",
    ],
    [
      `new (require("events"))().emit("error", new Error("a message that is longer than what a step has room for"));`,
      "Nothing caught Error: a message that is longer than what a step has room for",
      "2 Error: a message that is longer than what a step has room for was made here",
    ],
    [
      `require("node:test")("t", (t, done) => { setTimeout(() => require("assert").fail("no")); });`,
      "Nothing caught AssertionError: no",
      "2 AssertionError: no arose here",
    ],
    [`try { throw "a"; } catch {}\nthrow "a";`, 'Nothing caught "a"', '3 "a" was thrown here'],
    [
      `new Promise((_, reject) =>\n setTimeout(() => reject(404)));`,
      "Nothing handled the rejection with 404",
      "3 404 was given to `reject` here",
      "2 the promise that has no handler was made here",
    ],
    [
      `setTimeout(async () => { await 0;\n missing; });`,
      "Nothing handled the rejection with ReferenceError: missing is not defined",
      "3 ReferenceError: missing is not defined arose here",
    ],
    [
      `const { Semaphore } = require("async-mutex");\nnew Semaphore(1).acquire(0);`,
      "Nothing caught Error: invalid weight 0: must be positive",
      "async-mutex/lib/Semaphore.js Error: invalid weight 0: must be positive was thrown here",
      "3 this call led there",
    ],
    [
      `const bus = new (require("events"))();\nbus.on("x", async () => { throw 1; });\nbus.emit("x");`,
      "Nothing handled the rejection with 1",
      "3 1 was thrown here",
      "4 the promise that has no handler was made here",
    ],
  ]) {
    it(expected[0], () => assert.deepEqual(findings(code), expected));
  }

  it("in a module", () => {
    assert.deepEqual(findings("await 0;\nthrow 'late';", { name: "a.mjs" }), [
      'Nothing caught "late"',
      '3 "late" was thrown here',
    ]);
  });
});

describe("nothing is found in", () => {
  const QUEUE = `const takers = []; const queue = { take() { return new Promise((r) => this.takers.push(r)); }, takers };\n`;
  const STALL = `async function stall() { await new Promise((resolve) => {}); console.log("late"); }\n`;
  for (const [what, code, ...options] of [
    ["the loser of a race", `${STALL}(async () => { await Promise.race([stall(), sleep(1)]); })();`],
    ["the loser of Promise.any", `${STALL}Promise.any([stall().then(() => {}), 1]);`],
    ["the rest of a failed Promise.all", `${STALL}Promise.all([stall(), Promise.reject()]).catch(() => {});`],
    ["a race written by hand", `${STALL}new Promise((ok, no) => { stall().then((v) => ok(v), no); setTimeout(ok); });`],
    ["a race with withResolvers", `${STALL}const { resolve } = Promise.withResolvers(); stall().then(resolve); resolve();`],
    ["a timeout of p-timeout", `${STALL}require("p-timeout").default(stall(), { milliseconds: 5 }).catch(() => {});`],
    [
      "a server that is left listening",
      `${STALL}stall(); require("net").createServer().listen(0, "127.0.0.1");`,
      ...["--timeout", "1"],
    ],
    ["a program that calls process.exit", `${STALL}stall(); setTimeout(() => process.exit(0));`],
    ["a page that waits for its user", `${STALL}stall();`, "--loop", "browser"],
    [
      "workers that are idle",
      `${QUEUE}async function work() { while (true) console.log(await queue.take()); }
      (async () => { await Promise.all([work(), work()]); })(); takers.shift()(1); takers.shift()(2);`,
    ],
    [
      "a listener that is idle",
      `const events = require("events"), bus = new events();
      (async () => { for await (const [n] of events.on(bus, "n")) console.log(n); })(); bus.emit("n", 1);`,
    ],
    ["a wait for a signal", `(async () => { await require("events").once(process, "SIGINT"); console.log("bye"); })();`],
    [
      "waits for a signal, an abort or an error, however they are written",
      `const { once } = require("events"), { signal } = new AbortController();
      const stop = new Promise((r) => process.once("SIGTERM", r));
      async function aborted() { await new Promise((r) => signal.addEventListener("abort", () => r())); return 1; }
      const waits = [
        stop, aborted(), new Promise((r) => { signal.onabort = r; }), once(signal, "abort"), once(process, "error"),
        Promise.race(["SIGINT", "SIGHUP"].map((name) => once(process, name))),
      ];
      for (const wait of waits) (async () => { await wait; console.log("bye"); })();`,
    ],
    [
      "a server that was unref'd",
      `const server = require("net").createServer().listen(0, "127.0.0.1").unref();
      (async () => { await require("events").once(server, "connection"); console.log(1); })();`,
    ],
    ["a timer that was unref'd", `(async () => { await new Promise((r) => setTimeout(() => r(), 9e3).unref()); console.log(1); })();`],
    ["the same of timers/promises", `(async () => { await require("timers/promises").setTimeout(9e3, 0, { ref: false }); console.log(1); })();`],
    [
      "a debounced call",
      `let timer; const settle = () => new Promise((r) => { clearTimeout(timer); timer = setTimeout(r, 5); });
      async function type() { await settle(); console.log("search"); } type(); type();`,
    ],
    [
      "a debounced call with withResolvers",
      `let timer; function settle() {
        const { promise, resolve } = Promise.withResolvers();
        clearTimeout(timer); timer = setTimeout(() => resolve(1), 5); return promise;
      }
      async function type() { await settle(); console.log("search"); } type(); type();`,
    ],
    [
      "workers that go on by recursion",
      `${QUEUE}async function work() { console.log(await queue.take()); return work(); }
      const arrow = async () => { console.log(await queue.take()); await arrow(); };
      class Worker { async next() { console.log(await queue.take()); void this.next(); } }
      work(); arrow(); new Worker().next(); takers.shift()(1);`,
    ],
    [
      "workers that forEach starts",
      `${QUEUE}(async () => { [1, 2].forEach(async () => { for (;;) console.log(await queue.take()); }); })();`,
    ],
    [
      "questions that the user does not answer",
      `const lines = require("readline").createInterface(process.stdin), ask = () => new Promise((r) => lines.question("", r));
      (async () => { await ask(); await ask(); console.log("bye"); })();
      (async () => { await require("readline/promises").createInterface(process.stdin).question(""); console.log("bye"); })();`,
    ],
    [
      "tests that are still to do",
      `${STALL}const { todo } = require("node:test"); todo("a", stall); todo("b", (t, done) => { setTimeout(() => { throw 1; }); });`,
    ],
    ["a function that parks itself", `(async () => { await new Promise(() => {}); })();`],
    ["a generator that is left paused", `(async function* () { yield 1; yield 2; })().next();`],
    [
      "locks that are taken in one order",
      `${ASYNC_MUTEX} const a = new Mutex(), b = new Mutex();
      for (const n of [1, 2]) a.runExclusive(() => b.runExclusive(() => sleep(n)));`,
    ],
    ["a call that is left to run, and succeeds", `(async () => { try { sleep(1); } catch {} })();`],
    ["a rejection that is caught", `${SAVE}(async () => { try { save().catch(() => {}); await save(); } catch {} })();`],
    ["a promise that is returned", `${SAVE}(async () => { try { return save(); } finally {} })().catch(() => {});`],
    ["a failure that a listener takes", `${SAVE}process.on("unhandledRejection", () => {}).on("uncaughtException", () => {}); save(); throw 1;`],
    ["tasks that forEach starts", `let sum = 0; [1, 2].forEach(async (n) => { sum += await n; }); setTimeout(() => console.log(sum));`],
    ["a forEach that is waited out", `(async () => { await new Promise((r) => [1].forEach(async () => { await 0; r(); })); await sleep(1); })();`],
  ]) {
    it(what, () => assert.deepEqual(findings(code, { options }), []));
  }
});

it("of the case programs, only those that go wrong on purpose have a finding", async () => {
  // The others need a server, or packages that their own suites provide.
  const folders = readdirSync(join(root, "tests/cases")).filter((name) => !["http", "interop", "overlay", "races"].includes(name));
  const programs = folders.flatMap(findAnswers);
  const found = await mapOnCores(programs, async ({ name, path, model, outcomes }) => {
    const options = ["--json", "--timeout", "60", "--loop", model, path];
    const { stdout } = await runAsync(binary, ["trace", ...options], { cwd: temporaryDirectory() });
    if (!stdout) return undefined;
    const { traceEvents, otherData } = JSON.parse(stdout);
    assert.doesNotMatch(otherData.summary, /a signal ended/, name);
    const printed = traceEvents.flatMap((event) => (event.name === "stdout" ? event.args.text : []));
    // A case for other engines may meet a fault of this one, which is then rightly found.
    const isRight = outcomes.some((text) => text.replace(/^exit \d+\n/m, "") === printed.join(""));
    return isRight ? otherData.findings.map(({ kind }) => `${name.replace(/\..*/, "")} ${kind}`) : undefined;
  });
  const right = found.filter(Boolean);
  assert.ok(right.length > 300 && right.length > programs.length * 0.9, `${right.length} of ${programs.length}`);
  assert.deepEqual([...new Set(right.flat())].sort(), [
    "loop/rejection-exit-code unhandled-rejection",
    "loop/uncaught-fatal uncaught-error",
    "lowering/try-finally forgotten-await",
  ]);
});
