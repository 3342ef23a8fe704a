// What `unwait run` shows when a program fails, and how it ends one that runs away.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { FORMS, unwait } from "../support/command.mjs";
import { assertLikeNode, runFiles } from "../support/runtime.mjs";

/** The frames of a stack, without their columns. @param {string} text */
const framesOf = (text) =>
  Array.from(text.matchAll(/^ {4}at (.*)/gm), ([, frame]) => frame.replace(/:\d+(\)?)$/, "$1"));

const APP = `const { fail } = require("./lib.js");
class Store {
  async load() {
    await fail();
  }
}
async function* rows() {
  yield await Promise.all([0, new Store().load()]);
}
const main = async () => {
  for await (const row of rows()) console.log(row);
};
main();`;

for (const form of FORMS) {
  describe(`errors in ${form} form`, () => {
    const options = ["--form", form];

    for (const [kind, statement] of [
      ["a thrown error", `throw new Error("no")`],
      ["the engine's error", "null.x"],
    ]) {
      it(`${kind} shows the chain of awaiting callers`, () => {
        const lib = `exports.fail = async function fail() {\n  await 0;\n  check();\n};\nfunction check() { ${statement}; }`;
        const { status, stderr } = runFiles({ "app.js": APP, "lib.js": lib }, options);
        assert.equal(status, 1);
        assert.match(stderr, /^lib\.js:5:\d+\nfunction check.*\n +\^\n\n(Type)?Error: /);
        assert.deepEqual(framesOf(stderr), [
          "check (lib.js:5)",
          "fail (lib.js:3)",
          "async load (app.js:4)",
          "async Promise.all (index 1)",
          "async rows (app.js:8)",
          "async main (app.js:11)",
        ]);
      });
    }

    it("the engine's error has its header and source places in a catch", () => {
      const line = `const f = async () => { await 0; }; try { null.x; } catch (e) { console.log(e.stack); }`;
      const [header, frame] = runFiles({ "a.js": line }, options).stdout.split("\n");
      assert.match(header, /^TypeError: /);
      assert.equal(frame, `    at a.js:1:${line.indexOf(".x") + 1}`);
    });

    it("the engine's errors name what failed, in Node's words", () => {
      const mistakes = [
        "o.absent()",
        "n()",
        "o.inner.n(1, ')')",
        "o?.inner.absent()",
        "o.n?.()",
        "o['absent']()",
        "list[0]()",
        "list[n]()",
        "o.make(')', [1]).absent()",
        "o.make()()",
        "o\n  .make() // why\n  .größe()",
        "(0, o.absent)()",
        "(await o).absent()",
        "await o.absent(n)",
        "new o.n()",
        "new o.make()",
        "o.absent.x",
        "null.x = 1",
        "absent",
        "{ early; let early; }",
        "(function dive() { dive(); })()",
      ];
      const source = `const n = 1, list = [], o = { n, inner: { n }, make: () => ({}) };
        (async () => { ${mistakes.map((code) => `try { ${code}; } catch (e) { console.log(e.message); }`).join("\n")} })()
          .then(() => o.later()).catch((e) => console.log(e.stack.split("\\n")[0]));`;
      assertLikeNode({ "a.js": source }, options);
    });

    it("a sound call is not blamed for its argument", () => {
      const source = "try { [1].map(3); } catch (e) { console.log(e.message); }";
      assert.equal(runFiles({ "a.js": source }, options).stdout, "not a function\n");
    });

    it("an exported function is one frame", () => {
      const source = `export async function start() {\n  throw new Error("early");\n}\nstart();`;
      const { stderr } = runFiles({ "a.mjs": source }, options);
      assert.deepEqual(framesOf(stderr), ["start (a.mjs:2)", "a.mjs:4"]);
    });

    it("columns are those of the source, in characters", () => {
      const line = `/* é */ async function f() { await 0; await 0; missing; } (async () => { await f(); })();`;
      const { stderr } = runFiles({ "a.js": line }, options);
      assert.match(stderr, new RegExp(`at f \\(a\\.js:1:${line.indexOf("missing") + 1}\\)`));
      assert.match(stderr, new RegExp(`at async a\\.js:1:${line.indexOf("await f") + 1}\\n`));
    });

    it("an async function gives its original text", () =>
      assertLikeNode(
        {
          "a.js": `/* é */ async function declared(a) { await a; }
            class C { async m(a) { await a; } static async *g() { yield 1; } f = async (x) => { await x }; }
            const o = { async m() { for await (const x of []); }, async [1 + 1]() {} };
            const all = [declared, C.prototype.m, C.g, new C().f, o.m, o[2], async x => await x, async () => ({}), async function* () {}];
            for (const f of all) console.log(String(f));`,
        },
        options,
      ));

    it("runaway recursion can be caught, through async functions too", () =>
      assertLikeNode(
        {
          "a.js": `
            const depth = (n) => (n ? depth(n - 1) + 1 : 0);
            console.log(String(depth(9000)));
            try { depth(-1); } catch (e) { console.log(e instanceof RangeError, e.name); }
            async function dive() { await dive(); }
            dive().catch((e) => console.log(e.name));`,
        },
        options,
      ));

    it("code given to eval and Function is lowered", () =>
      assertLikeNode(
        {
          "a.js": `
            const local = 1, AsyncFunction = (async () => {}).constructor;
            const made = [
              eval("(async () => { await 0; return 'eval ' + local; })"),
              (0, eval)("(async () => { await 0; return 'indirect'; })"),
              globalThis.eval("(async () => { await 0; return 'property'; })"),
              new Function("return async () => { await 0; return 'Function'; }")(),
              AsyncFunction("a = 'AsyncFunction'", "await 0; return a;"),
            ];
            for (const f of made) {
              const promise = f();
              console.log(promise instanceof Promise, f instanceof AsyncFunction, f instanceof Function);
              promise.then(console.log);
            }
            Promise.resolve().then(() => console.log("one")).then(() => console.log("two"));
            console.log(eval(local), Function("a", "b", "return a + b")(1, 2));`,
        },
        options,
      ));
  });
}

describe("stacks", () => {
  it("start with the name and message, and leave out constructors", () => {
    const { stdout } = runFiles({
      "a.js": `class Mine extends TypeError { constructor() { super("mine"); } }
        function make() { return new Mine(); }
        function capture(o) { Error.captureStackTrace(o, capture); return o; }
        console.log(make().stack);
        console.log(capture({ name: "Plain" }).stack);
        Error.stackTraceLimit = 0;
        console.log(Error("bare").stack);`,
    });
    assert.deepEqual(stdout.match(/^\S.*/gm), ["TypeError: mine", "Plain", "Error: bare"]);
    assert.deepEqual(framesOf(stdout), ["make (a.js:2)", "a.js:4", "a.js:5"]);
  });
});

describe("failures", () => {
  it("a syntax error has its place, under every model", () => {
    for (const source of ["\nlet let = ;", "\nasync function f() { await; }", "\nimport x from;"]) {
      for (const loop of ["node", "browser"]) {
        const { status, stderr } = runFiles({ "a.js": source }, ["--loop", loop]);
        assert.equal(status, 1);
        assert.match(stderr, /^a\.js:2:\d+/);
      }
    }
  });

  it("a missing file and bad usage are told apart", () => {
    assert.deepEqual(unwait(["run", "absent.js"]), {
      status: 1,
      stdout: "",
      stderr: "unwait: error: cannot find absent.js\n",
    });
    assert.equal(unwait(["run"]).status, 2);
    assert.equal(unwait(["run", "--loop", "deno", "a.js"]).status, 2);
  });

  it("what is missing is named, with a way out", () => {
    assert.match(
      runFiles({ "a.js": "process.cwd()" }, ["--loop", "browser"]).stderr,
      /help: `process` exists under --loop node/,
    );
    assert.match(
      runFiles({ "a.js": "process.absent(1)" }).stderr,
      /TypeError: process\.absent is not a function[^]*help: docs/,
    );
  });

  it("a module that only Node has points to the list, and a missing package does not", () => {
    for (const source of [`require("http2")`, `import "node:http2"`, `import("dns/promises")`]) {
      const { stderr } = runFiles({ "a.js": source });
      assert.match(stderr, /not provide the module \S*(http2|dns\/promises); docs\/host-apis\.md/);
    }
    assert.doesNotMatch(runFiles({ "a.js": `require("express")` }).stderr, /host-apis/);
  });

  it("an error in the handler of errors ends the process", () =>
    assertLikeNode({
      "a.js": `process.on("uncaughtException", () => { console.log("handler"); throw 2; }); throw 1;`,
    }));

  it("--memory-limit ends a program that grows, however it catches", () => {
    for (const item of ["{}", "new Uint8Array(1e6)", "new Promise(() => {})"]) {
      const source = `const all = []; for (;;) try { all.push(${item}); } catch {}`;
      const { status, stderr } = runFiles({ "a.js": source }, ["--memory-limit", "16"]);
      assert.equal(status, 1);
      assert.match(stderr, /more than its --memory-limit of 16 MB/);
    }
  });

  it("awaits, caught rejections, timers and cyclic garbage stay within a small limit", () => {
    const source = `(async () => {
      for (let i = 0; i < 1e6; i++) await i;
      for (let i = 0; i < 2e5; i++) try { await Promise.reject(i); } catch {}
      for (let i = 0; i < 2e5; i++) clearTimeout(+setTimeout(() => {}, 1e6 + i));
      for (let i = 0; i < 2e5; i++) { const held = new Promise(() => {}); (async () => { await held; return held; })(); }
      console.log("done");
    })();`;
    const { stdout, stderr } = runFiles({ "a.js": source }, ["--memory-limit", "8"]);
    assert.equal(stdout + stderr, "done\n");
  });
});
