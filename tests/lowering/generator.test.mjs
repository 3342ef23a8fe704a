// What the case programs cannot show of the generator form: its text, and programs of several files.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";
import { createContext, runInContext } from "node:vm";
import { FORMS, newNode, readText, root, run, temporaryDirectory, unwait } from "../support/command.mjs";
import { findUnlowered } from "../support/syntax.mjs";

/** @param {string} source @param {string[]} options */
function lower(source, ...options) {
  const result = unwait(["-", ...options], { input: source });
  assert.equal(result.status, 0, result.stderr);
  assert.equal(unwait(["-", "--parse", "whole", ...options], { input: source }).stdout, result.stdout);
  return result.stdout;
}

/** @param {string} code */
const withoutHelpers = (code) => code.split(/\n+function _uw_/)[0];

/** Runs `entry` before and after lowering, and returns what both print.
 * @param {Record<string, string>} files @param {string} entry @param {string[]} options */
function printedByBoth(files, entry, ...options) {
  const source = temporaryDirectory(files);
  const output = join(temporaryDirectory(), "out");
  const lowered = unwait([source, "-d", output, ...options]);
  assert.equal(lowered.status, 0, lowered.stderr);
  const expected = run(newNode, [join(source, entry)]);
  const actual = run(process.execPath, [join(output, entry)]);
  assert.equal(actual.stdout, expected.stdout, actual.stderr);
  assert.equal(actual.status, expected.status);
  return { stdout: actual.stdout, code: readText(output, entry) };
}

describe("the text", () => {
  const examples = readText(root, "docs/generator-form.md").matchAll(
    /```js\n\/\/ before\n([^]*?)\n\/\/ after\n([^]*?)\n```/g,
  );
  for (const [, before, after] of examples) {
    it(`is as the manual shows for ${before.split("\n")[0]}`, () => {
      assert.equal(withoutHelpers(lower(before.trim())), after);
    });
  }

  it("declares only the helpers in use", () => {
    assert.doesNotMatch(lower("async () => await 1"), /_uw_(iterate|methods|asyncGenerator|resources)/);
  });

  it("keeps every comment, on its line", () => {
    const source = readText(root, "tests/cases/syntax/comments-everywhere.js");
    const comments = (/** @type {string} */ text) =>
      text.split("\n").map((line) => line.match(/\/\*.*?\*\/|\/\/.*/g)?.sort());
    assert.deepEqual(comments(withoutHelpers(lower(source))), comments(source.trimEnd()));
  });

  it("is unchanged by a second lowering", () => {
    const once = lower(readText(root, "tests/cases/lowering/for-await-labels.js"));
    assert.equal(lower(once), once);
  });

  it("makes one generator function per closure, not per call", () => {
    const source = `
      async function declared() { await 0; } const arrow = async () => { await 0; }, self = async function f() { await id(f); };
      class A extends Object { async m(a) { await super.x; } async #p() { await 0; } p() { return this.#p(); } }
      const o = { async m() { await 0; }, async s() { await super.x; } }, id = (x) => x;
      var calls = [declared, arrow, self, () => new A().m(), () => new A().p(), o.m, () => o.s()];`;
    const context = createContext({ bodies: new Set() });
    runInContext(lower(source).replaceAll("var generator = body", "bodies.add(body); $&"), context);
    for (let round = 0; round < 3; round++) for (const call of context.calls) call();
    assert.equal(context.bodies.size, context.calls.length);
  });
});

describe("several files", () => {
  it("a module's declaration can be called through an import cycle before the module has run", () => {
    const { stdout } = printedByBoth(
      {
        "main.mjs": `import "./other.mjs";
          export function plain() { return hidden(); }
          async function hidden() { return await "hidden"; }
          export default async function* () { yield "default"; }`,
        "other.mjs": `import items, { plain } from "./main.mjs";
          plain().then(console.log); items().next().then((step) => console.log(step.value));`,
      },
      "main.mjs",
    );
    assert.equal(stdout, "hidden\ndefault\n");
  });

  it("classic scripts in either form share one global scope, and each is an instance of the other's AsyncFunction", async () => {
    const context = createContext({});
    const first = "async function* f() { yield await 1; } var old = f, running = f(), a = async () => {};";
    runInContext(lower(first), context);
    const second = "async function* f() { yield* old(); yield 2; } var b = async () => {};";
    runInContext(lower(second, "--form", "state-machine"), context);
    assert.equal((await context.running.next()).value, 1);
    const values = [];
    for await (const value of context.f()) values.push(value);
    assert.deepEqual(values, [1, 2]);
    assert.ok(context.a instanceof context.b.constructor);
  });
});

describe("functions of the same text at the top of scripts", () => {
  const NAMED = "async function f() { return await f.n; }";
  const WITH = "list.push({ async m() { return await n; } }.m);";
  const METHOD = "list.push({ async m() { return await (function () { return this ? 1 : 2; })(); } }.m);";
  const groups = {
    "each means itself by its name": [`list.push(${NAMED}, ${NAMED}); list[0].n = 1; list[1].n = 2;`],
    "each sees its own `with`": [`with ({ n: 1 }) ${WITH} with ({ n: 2 }) ${WITH}`],
    "each is as strict as its script": [METHOD, `"use strict"; ${METHOD}`],
  };
  for (const [name, scripts] of Object.entries(groups)) {
    it(name, async () => {
      const context = createContext({ list: [] });
      for (const script of scripts) runInContext(lower(script), context);
      assert.deepEqual(await Promise.all(context.list.map((call) => call())), [1, 2]);
    });
  }
});

// This is no case program, because neither acorn nor QuickJS parses it.
describe("sloppy code may assign to a call, which throws before the value is evaluated", () => {
  const files = {
    "main.cjs": `
      const log = [];
      const f = (x) => log.push("f" + x), o = { f };
      const value = async () => log.push("value");
      const runs = [
        async () => { f(1) = await value(); },
        async () => { (f(await 2)) += await value(); },
        async () => { o.f(await 3)++; },
        async () => { for (f(4) in { a: 1 }) await value(); },
        async () => { for await (f(5) of [1]) await value(); },
        async () => { if (await false) f(6) = 1; log.push("skipped"); },
      ];
      (async () => {
        for (const run of runs) await run().catch((error) => log.push(error.name));
        console.log(log.join());
      })();`,
  };
  for (const form of FORMS) {
    it(form, () => {
      const { stdout } = printedByBoth(files, "main.cjs", "--form", form, "--parse", "whole");
      assert.match(stdout, /^(f\d,ReferenceError,){5}skipped$/m);
      lower(files["main.cjs"], "--form", form);
    });
  }
});

// Nor does acorn parse this.
it("a static block with `using` may declare a function's name again", () => {
  const source = "class A { static { using r = null; function f() {} var f; console.log(f.name); } }";
  assert.equal(printedByBoth({ "main.cjs": source }, "main.cjs").stdout, "f\n");
});

describe("top-level await, wrapped", () => {
  const wrap = ["--top-level-await", "wrap"];

  it("keeps imports on top, and the code strict and hoisted", () => {
    const { stdout, code } = printedByBoth(
      {
        "main.mjs": `import { sep } from "node:path"
          console.log(await twice(2), typeof this, late)
          import late from "./late.mjs"
          for await (const x of [sep]) console.log(x)
          await using r = { [Symbol.asyncDispose]: async () => console.log("disposed") }
          async function twice(n) { return 2 * n }
          export {} // no exports`,
        "late.mjs": "export default 'late';",
      },
      "main.mjs",
      ...wrap,
    );
    assert.equal(stdout, "4 undefined late\n/\ndisposed\n");
    assert.equal(findUnlowered(code), undefined);
    assert.ok(code.indexOf("import late") < code.indexOf("console.log"));
  });

  it("fails the process when it rejects", () => {
    printedByBoth({ "main.mjs": "console.log(1); await Promise.reject(2);" }, "main.mjs", ...wrap);
  });

  it("is refused in a module with exports, saying why", () => {
    const { status, stderr } = unwait(["-", ...wrap], { input: "await 1;\nexport const a = 1;" });
    assert.equal(status, 1);
    assert.match(stderr, /:2:1: error: .*exports: its importers would not wait/);
  });
});

describe("syntax that passes through", () => {
  /** Compiles JSX and decorators with TypeScript, and runs the result. @param {string} code */
  function runCompiled(code) {
    const directory = temporaryDirectory({ "in/program.jsx": code });
    const flags = "--ignoreConfig --allowJs --noCheck --jsx react --jsxFactory h --target es2022";
    const tsc = join(root, "node_modules/.bin/tsc");
    const compiled = run(tsc, [...flags.split(" "), "--outDir", "out", "in/program.jsx"], { cwd: directory });
    assert.equal(compiled.status, 0, compiled.stdout);
    const { stdout, stderr } = run(process.execPath, [join(directory, "out/program.js")]);
    assert.equal(stderr, "");
    return stdout;
  }

  const program = `
    const h = (tag, props, ...children) => ({ ...props, text: children.join("") });
    const logged = (method, { name }) => function (x) { console.log(name); return method.call(this, x).then((v) => v + "!"); };
    const kept = (value) => value;
    class Base { async size() { return 1; } }
    @kept class A extends Base {
      @logged async size(x) { return await super.size() + x; }
      @logged async #hidden(x) { return x; }
      async plain() { return this.#hidden("p"); }
      @kept accessor field = async () => await "f";
    }
    (async () => {
      const view = <p title={await "it's"} onClick={async () => await "click"}>don't await {await 1} // here</p>;
      const a = new A();
      console.log(view.title, view.text, await view.onClick(), await a.size(1), await a.plain(), await a.field());
      console.log(a.plain[Symbol.toStringTag]);
    })();`;

  for (const form of FORMS) {
    it(`JSX and decorators, with the async code in them lowered to ${form} form`, () => {
      const code = lower(program, "--form", form);
      assert.doesNotMatch(withoutHelpers(code).replace("don't await", ""), /\b(async|await)\b/);
      assert.equal(runCompiled(code), runCompiled(program));
    });
  }
});

it("a method named eval is no reason to refuse a default", () => {
  const source = `const k = "key", page = { eval: (n) => n };
    function f(a = [page.eval(1), { [k]: async () => {} }]) { console.log(a[1].key.name); }
    f();`;
  assert.equal(printedByBoth({ "main.cjs": source }, "main.cjs").stdout, "key\n");
});

describe("what cannot be lowered right is refused by name", () => {
  for (const [source, message] of /** @type {const} */ ([
    ["function f() { return async () => eval(await 1 + 'arguments[0]'); }", /direct `eval`/],
    ["(async function () { arguments.callee(); })", /`arguments.callee`/],
  ])) {
    it(source, () => {
      const { status, stdout, stderr } = unwait(["-"], { input: source });
      assert.deepEqual([status, stdout], [1, ""]);
      assert.match(stderr, message);
    });
  }
});

it("the AsyncFunction constructor leaves its code to the engine", async () => {
  const code = lower("new (async () => {}).constructor('a', 'return await a + 1')(1)");
  assert.equal(await runInContext(code, createContext({})), 2);
});

it("a computed key may stand in the head of a loop, and beside a sloppy eval in a default", () => {
  const source = `let turn = 0; const kept = [], k = "key";
    (async () => {
      while (kept.push(class { [await ("k" + turn)] = async () => {} }) < 2) turn++;
      console.log(kept.map((Class) => Object.values(new Class())[0].name).join());
    })();
    (function (a = [eval("1"), { [k]: async () => {} }]) { console.log(a[1].key.name); })();`;
  assert.equal(printedByBoth({ "main.cjs": source }, "main.cjs").stdout, "key\nk0,k1\n");
});
