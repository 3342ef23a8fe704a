// `unwait run` as a whole: its command line, its clock, Promises/A+ and the examples.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";
import { FORMS, listFiles, newNode, root, run, runAsync, temporaryDirectory, unwait } from "../support/command.mjs";
import { assertLikeNode, runFiles, runInRuntime, transcript } from "../support/runtime.mjs";

describe("the command line", () => {
  const source = "console.log(process.argv.slice(1).join())";

  it("passes on what follows the program", () => {
    assert.equal(unwait(["run", "-e", source, "a", "--b"]).stdout, "a,--b\n");
    assert.equal(unwait(["run", "-", "--loop"], { input: source }).stdout, "--loop\n");
    assert.equal(runFiles({ "a.js": source }).stdout, "a.js\n");
  });

  it("reads a file with a BOM, CRLF, a hashbang and Latin-1", () => {
    const text = "\xef\xbb\xbf#!/bin/x\r\n// caf\xe9\r\n(async () => console.log(await 'ok'))()";
    assert.equal(runFiles({ "é a.js": Buffer.from(text, "latin1") }).stdout, "ok\n");
  });
});

describe("objects that the runtime uses again", () => {
  const source = `
    const marks = new WeakSet();
    class Identity { constructor(object) { return object; } }
    class Branded extends Identity { #brand; static has = (object) => #brand in object; }
    const changes = [
      (object) => marks.add(object),
      (object) => (object.extra = 1),
      (object) => Object.preventExtensions(object),
      (object) => Object.setPrototypeOf(object, Object.create(Object.getPrototypeOf(object))),
      (object) => new Branded(object),
      (object) => delete object.name,
    ];
    const look = (object) => [marks.has(object), object.extra, Object.isExtensible(object),
      Object.hasOwn(Object.getPrototypeOf(object), "constructor"), Branded.has(object), Object.hasOwn(object, "name")].join();
    async function round(visit) {
      await new Promise((resolve, reject) => [resolve, reject, setTimeout(resolve, 1)].forEach(visit));
      await ((promise) => (visit(promise), promise))(Promise.resolve());
    }
    (async () => {
      for (const change of changes) {
        await round(change);
        await round((object) => console.log(look(object)));
      }
    })();`;
  it("show nothing of what a program did to them", () => assertLikeNode({ "a.js": source }));
});

describe("time", () => {
  const source = (/** @type {number} */ delay) => `
    const start = Date.now(), precise = process.hrtime.bigint();
    setTimeout(() => console.log(new Date() - start, Number(process.hrtime.bigint() - precise) / 1e6), ${delay});`;
  const elapsed = (/** @type {number} */ delay, /** @type {string[]} */ options) =>
    runFiles({ "a.js": source(delay) }, options)
      .stdout.split(" ")
      .map(Number);

  it("a timer never fires early", () => {
    assert.deepEqual(
      elapsed(20, []).map((time) => time >= 20),
      [true, true],
    );
  });

  it("virtual time jumps, for every clock", () => {
    assert.deepEqual(elapsed(36e5, ["--virtual-time"]).map(Math.floor), [36e5, 36e5]);
  });

  it("virtual time passes in endless work, so timers still fire", () => {
    const spin = `let on = true; setTimeout(() => { on = false; console.log("fired"); }, 5);
      (function again() { if (on) setImmediate(again); })();`;
    assert.equal(runFiles({ "a.js": spin }, ["--virtual-time"]).stdout, "fired\n");
  });

  it("virtual time does not wait for the program's own server", () => {
    const code = `const net = require("net"), HOUR = 36e5;
      const server = net.createServer((peer) => {
        peer.pause();
        setTimeout(() => peer.resume().end("HTTP/1.1 200 OK\\r\\ncontent-length: 4\\r\\n\\r\\nlate"), HOUR);
      });
      const hours = () => Math.round(performance.now() / HOUR);
      server.listen(0, "127.0.0.1", async () => {
        const { port } = server.address();
        const deadline = setTimeout(() => console.log("too late"), 3 * HOUR);
        console.log(await (await fetch("http://127.0.0.1:" + port)).text(), hours());
        net.connect(port, "127.0.0.1").resume().end(Buffer.alloc(3e7), () => {
          console.log("sent", hours());
          clearTimeout(deadline);
          server.close();
        });
      });`;
    assert.equal(runFiles({ "a.js": code }, ["--virtual-time"]).stdout, "late 1\nsent 2\n");
  });

  it("many delays fire in order", () => {
    const many = `const fired = [], timers = [];
      for (let i = 0; i < 5000; i++) timers.push(setTimeout((d) => fired.push(d), 10 * (1 + ((i * 7919) % 1009)), (i * 7919) % 1009));
      timers.forEach((timer, i) => i % 3 || clearTimeout(timer));
      setTimeout(() => console.log(fired.length, fired.every((d, i) => !i || fired[i - 1] <= d)), 2e4);`;
    for (const loop of ["node", "node10", "browser"]) {
      assert.equal(
        runFiles({ "a.js": many }, ["--virtual-time", "--loop", loop]).stdout,
        "3333 true\n",
      );
    }
  });
});

it("adds Array.fromAsync and the disposable stacks", () =>
  assertLikeNode({
    "a.mjs": `
      console.log(String(await Array.fromAsync((async function* () { yield 1; yield 2; })(), async (x, i) => x * i)));
      console.log(String(await Array.fromAsync({ length: 2, 0: Promise.resolve("a") })));
      class List {}
      console.log((await Array.fromAsync.call(List, [1])) instanceof List);
      const stack = new AsyncDisposableStack();
      stack.use({ [Symbol.dispose]() { throw "first in"; } });
      stack.defer(async () => { throw "last in"; });
      await stack.disposeAsync().catch((e) => console.log(e instanceof SuppressedError, e.error, e.suppressed));
      const generator = (function* () { try { yield; } finally { console.log("closed"); } })();
      const sync = new DisposableStack();
      sync.use(generator).next();
      sync.move()[Symbol.dispose]();
      console.log(sync.disposed, Object.keys(globalThis).includes("__unwait"));`,
  }));

it("a WeakRef keeps its target until the microtasks have run, and no longer", () => {
  const source = `const ref = new WeakRef({ n: 1 }), seen = new WeakRef(globalThis.held = { n: 2 });
    console.log(ref.deref().n);
    (async () => console.log((await ref).deref().n))();
    setTimeout(() => { seen.deref(); held = null; console.log(seen.deref().n, ref.deref()); });`;
  assert.equal(transcript(runFiles({ "a.js": source })), "1\n1\n2 undefined\n");
});

describe("Array.prototype.shift", () => {
  // If each call moved the other items, this would copy 30 terabytes.
  it("empties a long queue", () => {
    const source = `const queue = Array.from({ length: 2e6 }, (_, i) => i);
      let sum = 0;
      while (queue.length) sum += queue.shift();
      console.log(sum);`;
    assert.equal(transcript(runFiles({ "a.js": source })), `${1e6 * (2e6 - 1)}\n`);
  });

  it("leaves an array that can do all else", () =>
    assertLikeNode({
      "a.js": `const make = () => Array.from({ length: 200 }, (_, i) => ({ i }));
        for (const change of [
          (a) => { for (let i = 0; i < 2000; i++) a.push(a.shift()); },
          (a) => a.unshift(...make()),
          (a) => (a.length = 70),
          (a) => (a.length = 300),
          (a) => delete a[5],
          (a) => a.splice(3, 100),
          (a) => Object.freeze(a),
          (a) => Object.defineProperty(a, "length", { writable: false }),
        ]) {
          const array = make();
          array.shift();
          change(array);
          try { console.log(array.shift().i); } catch (error) { console.log(error.name); }
          console.log(array.length, array.slice(0, 60).map((item) => item.i).join());
        }`,
    }));
});

it("is built against no QuickJS but the pinned one", () => {
  const banner = "QuickJS memory usage -- 2024-01-13 version, %d-bit\n";
  const library = join(temporaryDirectory({ "libquickjs.a": banner }), "libquickjs.a");
  const script = join(root, "runtime/quickjs.cmake");
  const { status, stderr } = run("cmake", [`-DQUICKJS_LIBRARY=${library}`, "-P", script]);
  assert.equal(status, 1);
  assert.match(stderr, /libquickjs\.a\s+is\s+not\s+conda-forge's\s+QuickJS\s+\d{4}-/);
});

it("passes the Promises/A+ suite", async () => {
  const result = await runInRuntime([
    "--virtual-time",
    join(import.meta.dirname, "../support/aplus.cjs"),
  ]);
  assert.equal(transcript(result) + result.stderr, "872 of 872 passed\n");
});

describe("a file that was lowered earlier runs", () => {
  const source = `(async () => { for (const x of await Promise.all([1, 2])) console.log(x); })();`;
  for (const form of FORMS) {
    it(form, () => {
      const lowered = unwait(["-", "--form", form], { input: source }).stdout;
      for (const again of FORMS) {
        assert.equal(transcript(runFiles({ "a.js": lowered }, ["--form", again])), "1\n2\n");
      }
    });
  }
});

// The one that shows a race has no single answer on Node, bugs/ has them too, and duktape/ is for another engine.
describe("the examples print what they print on Node", () => {
  const files = listFiles(join(root, "examples"));
  for (const file of files.filter((name) => !/-or-|^bugs\/\w+\.js|^(duktape|legacy-site)\//.test(name))) {
    it(file, async () => {
      const path = join(root, "examples", file);
      const [expected, ...actual] = await Promise.all([
        runAsync(newNode, [path]),
        ...FORMS.map((form) => runInRuntime(["--virtual-time", "--form", form, path])),
      ]);
      assert.equal(expected.status, 0, expected.stderr);
      for (const result of actual)
        assert.equal(transcript(result) + result.stderr, expected.stdout);
    });
  }
});
