// The state-machine form: old engines, the shape of the output, refusals, limits and random programs.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, it } from "node:test";
import vm from "node:vm";
import { parse } from "acorn";
import { FORMS, newNode, readText, root, run, temporaryDirectory, unwait } from "../support/command.mjs";
import { coreJs } from "../support/engines.mjs";
import { lower as lowerWith } from "../support/lowering.mjs";

const MACHINE = ["--form", "state-machine"];

/** @param {string} source @param {string[]} [options] */
const lower = (source, options = MACHINE) => lowerWith(source, ...options);

/** The output without the helpers. @param {string} source */
const lowerBare = (source) => lower(source).split(/^function _uw_/m)[0];

/** @param {string} source */
function refusal(source) {
  const { status, stdout, stderr } = unwait(["-", ...MACHINE], { input: source });
  assert.deepEqual([status, stdout], [1, ""]);
  return stderr;
}

describe("ES5 programs on Duktape", () => {
  const polyfill = createRequire(import.meta.url).resolve("promise-polyfill/dist/polyfill.js");
  const host = temporaryDirectory({
    "before.js": "var global = this, jobs = []; function setTimeout(job) { jobs.push(job); }",
    "after.js": "while (jobs.length) jobs.shift()();",
  });
  for (const folder of ["lowering", "machine"]) {
    const directory = join(root, "tests/cases", folder);
    for (const name of readdirSync(directory).filter((file) => /^es5-.*\.js$/.test(file))) {
      it(`${folder}/${name}`, () => {
        const code = lower(readText(directory, name));
        parse(code, { ecmaVersion: 5 });
        const program = join(temporaryDirectory({ [name]: code }), name);
        const result = run("duk", [
          join(host, "before.js"),
          polyfill,
          program,
          join(host, "after.js"),
        ]);
        assert.equal(result.stderr, "");
        assert.equal(result.stdout, readText(directory, name.replace(/js$/, "out")));
      });
    }
  }
});

describe("an engine without Symbol.asyncIterator", () => {
  const withoutIt = `(function (real) {
    Symbol = function (description) { return real(description); };
    for (const key of ["for", "iterator", "toStringTag"]) Symbol[key] = real[key];
  })(Symbol);`;
  const source = `
    const source = { async *[Symbol.asyncIterator]() { yield 1; yield 2; } };
    (async () => { let sum = 0; for await (const n of source) sum += n; return sum + typeof Symbol.asyncIterator; })();`;
  for (const form of FORMS) {
    it(`gets one before the program reads it, in the ${form} form`, async () => {
      const realm = vm.createContext();
      vm.runInContext(withoutIt, realm);
      assert.equal(await vm.runInContext(lower(source, ["--form", form]), realm), "3symbol");
    });
  }
});

describe("a suspended machine", () => {
  /** Whether the object that `body` gets from `make()` is collected while it waits `forever`.
   * @param {string} body */
  function isCollected(body) {
    const source = `
      let watched;
      const make = () => (watched = new WeakRef({})).deref();
      const use = () => {}, forever = (globalThis.forever = new Promise(() => {}));
      (async () => { ${body} })();
      setTimeout(() => { gc(); console.log(!watched.deref()); });`;
    return run(process.execPath, ["--expose-gc"], { input: lower(source) }).stdout === "true\n";
  }

  for (const body of [
    "use(make(), await 0); await forever;",
    "await (use(make(), await 0), forever);",
    "await make(); await forever;",
    "try { throw make(); await 0; } catch (error) { use(error); } await forever;",
    "try { await Promise.reject(make()); } catch (error) { await use(error); await forever; }",
    "for (let i = 0; ; i++) { if (i) await forever; use(make(), await 0); }",
  ]) {
    it(`lets go in: ${body}`, () => assert.ok(isCollected(body)));
  }

  for (const body of [
    "use(make(), await forever);",
    "try { throw make(); } catch (error) { await forever; use(error); }",
    "try { throw make(); } catch (error) { for (;;) { use(error); await forever; } }",
  ]) {
    it(`holds on in: ${body}`, () => assert.ok(!isCollected(body)));
  }

  for (const body of [
    "e.n = await 2; return thrown.n;",
    "await (e.n = await 2); return thrown.n;",
    "var { n = e.n + 1 } = await {}; return n;",
    "switch (0) { default: return e.n + 1; case await 1: }",
    "[...(function* () { try { throw thrown; } catch (e) { yield e.n = yield; } })()]; return thrown.n ?? 2;",
  ]) {
    it(`still has the caught error in: ${body}`, async () => {
      const source = `(async (thrown) => { try { throw thrown; } catch (e) { ${body} } })({ n: 1 })`;
      assert.equal(await vm.runInNewContext(lower(source, [...MACHINE, "--generators"])), 2);
    });
  }
});

describe("a generator", () => {
  const generators = [...MACHINE, "--generators"];
  const definitions = "function* inner() { yield 1; yield 2; } function* outer() { yield* inner(); yield* [3]; }";
  const polyfill = readText(coreJs);

  /** Runs the scripts in turn on Duktape, which starts without Symbol. @param {string[]} scripts */
  function withoutSymbol(...scripts) {
    const files = ["delete this.Symbol;", ...scripts].map((text, index) => [`${index}.js`, text]);
    const directory = temporaryDirectory(Object.fromEntries(files));
    const { stdout, stderr } = run("duk", files.map(([name]) => join(directory, name)));
    return stdout + stderr;
  }

  it("iterates without Symbol", () => {
    const source = `${definitions} function* sum(n) { for (n of outer()) yield print(n); } for (var g = sum(); !g.next().done;);`;
    assert.equal(withoutSymbol(lower(source, generators)), "1\n2\n3\n");
  });

  it("iterates with core-js, loaded before it or after", () => {
    const code = lower(`${definitions} var early = outer();`, generators);
    const use = "print(Array.from(early), Array.from(outer()), Symbol.iterator in outer());";
    assert.equal(withoutSymbol(polyfill, code, use), "1,2,3 1,2,3 true\n");
    assert.equal(withoutSymbol(code, polyfill, use), "1,2,3 1,2,3 true\n");
  });

  it("delegates any number of times without suspending", () => {
    const source = "function* g() { for (let i = 0; i < 1e5; i++) yield* []; yield 1; } g().next().value";
    assert.equal(vm.runInNewContext(lower(source, generators)), 1);
  });
});

describe("the output", () => {
  it("names the top frame of a stack", async () => {
    const source = `
      const fail = () => new Error().stack.split("\\n")[2];
      async function declared() { await 0; return fail(); }
      const arrow = async () => (await 0, fail());
      const object = { async method() { try { await 0; } finally { return fail(); } } };
      Promise.all([declared(), arrow(), object.method()]).then((frames) => frames.join());`;
    assert.match(await vm.runInNewContext(lower(source)), /declared \(.*arrow \(.*method \(/);
  });

  it("has the code for handlers only where there are some", () => {
    assert.doesNotMatch(lower("async function f() { await 1; await 2; } f();"), /_uw_guard/);
    assert.match(lower("async function f() { try { await 1; } finally {} } f();"), /_uw_guard/);
  });

  it("is what the manual shows", () => {
    const blocks = readText(root, "docs/state-machine.md").matchAll(/```js\n([^]*?)```/g);
    const [source, shown] = [...blocks].map((match) => match[1]);
    assert.equal(lowerBare(source).trim(), shown.trim());
  });

  it("keeps every comment", () => {
    const code = lowerBare(`async function f(a) { // c1
      /* c2 */ const x /* c3 */ = await /* c4 */ a, /* c5 */ y = 1; // c6
      if (/* c7 */ x /* c8 */ && await y) /* c9 */ { await 0; /* c10 */ } /* c11 */ else /* c12 */ x;
      for (/* c13 */ const v of x) switch (v) { /* c14 */ case 1: /* c15 */ await v; /* c16 */ }
      try { await x; } /* c17 */ catch (e) { /* c18 */ } finally { /* c19 */ }
      // c20
      function g() { /* c21 */ }
      return x.m(/* c22 */ x ? /* c23 */ await 1 : 2); // c24
    }`);
    for (let n = 1; n <= 24; n++)
      assert.equal(code.match(new RegExp(`\\bc${n}\\b`, "g"))?.length, 1, `c${n}`);
  });

  it("has no empty state, and no temporary for what cannot change", () => {
    const code = lowerBare(`async function f(a, b) {
      let sum = 0;
      while (a) { if (b) { await 1; } else { await 2; } }
      sum += a * await b;
      return [sum, "text", () => a, await b];
    }`);
    assert.doesNotMatch(code, /_uw_t\d|case \d+:\s*(case|_uw_state =)/);
    const states = [...code.matchAll(/case (\d+):/g)].map((match) => Number(match[1]));
    assert.deepEqual(
      states,
      states.map((_, index) => index + 1),
    );
  });

  it("leaves plain generators alone unless asked", () => {
    assert.match(
      lowerBare("async function f() { function* g() { yield 1; } await g; }"),
      /function\* g\(\) { yield 1; }/,
    );
  });

  it("splits JSX in order", () => {
    const code = lowerBare("async () => <A b={b()} {...c}><d />{await e}</A>");
    assert.match(code, /t1 = A;\s*_uw_t2 = b\(\);\s*_uw_t3 = { \.\.\.c };\s*_uw_t4 = <d \/>;/);
    assert.match(code, /<_uw_t1 b={_uw_t2} {\.\.\._uw_t3}>{_uw_t4}{_uw_sent}<\/_uw_t1>/);
  });
});

describe("a name that is declared twice, or that a generator cannot have", () => {
  const bodies = [
    `var all = [];
     for (var i = 0; i < 2; i++)
       try { await 0; throw i; } catch (e) { all.push(() => e); var e, e = e + 7, [e] = [e * 2]; }
     return [all.map((read) => read()), e];`,
    "for (let i = 0; i < 2; i++) { function yield() { return i; } await 0; } return [yield(), yield.name];",
    "{ function arguments() {} } await 0; return typeof arguments;",
    "var f = function yield() { return typeof yield; }; await 0; return [f(), f.name];",
    "var f = async function yield() { return typeof yield; }; return [await f(), f.name];",
  ];
  for (const body of bodies) {
    it(body, async () => {
      const source = `(async function () { ${body} })().then(JSON.stringify)`;
      const native = await vm.runInNewContext(source);
      for (const options of [[], MACHINE, ["--target", "es5"]])
        assert.equal(await vm.runInNewContext(lower(source, options)), native);
    });
  }
});

describe("a block's variable", () => {
  it("does not come to hide the function that JSX is compiled to", () => {
    for (const name of ["h", "element"]) {
      const code = lowerBare(`import { ${name} } from "view";
        async function page(list) { for (const ${name} of list) await use(${name}); return <p />; }`);
      assert.match(code, new RegExp(`return use\\(${name}_uw_\\d+\\)`));
    }
  });

  it("is handed to an object or a class that keeps its `new.target`", () => {
    const source = `
      function F() {
        for (let i = 0; i < 1; i++) this.made = [{ by: new.target, m() { return i; } }.by,
          Object.getPrototypeOf(class extends new.target { m() { return i; } })];
      }
      new F().made.every((each) => each === F);`;
    assert.equal(vm.runInNewContext(lower(source, ["--target", "hermes"])), true);
  });
});

describe("what cannot be lowered right is refused by name", () => {
  /** @type {[string, RegExp][]} */
  const programs = [
    ["await 0; eval(a);", /:1:31: error: .*direct `eval` that may declare a `var`/],
    ["'use strict'; for (let i of a) await eval(a);", /`eval` that may use `i`, which each turn/],
    ["'use strict'; { let a = await 0; eval(o); } a;", /`eval` that may use `a`, whose name/],
    ["class K extends (await eval(a)) {}", /`eval` that may use the name of a class/],
    ["const c = await 0; with (o) eval('c');", /`eval` inside `with`/],
    ["const c = await 0; with (o) g(() => eval('c'));", /`eval` inside `with`/],
    ["const c = await 0; g(() => { eval('var c'); return c; });", /may declare a `var`/],
    ["const c = await 0; eval('c', 2);", /`eval` with several arguments/],
    ["with (o) await 0;", /:1:22: error: .*`with` statement/],
    ["await 0; const c = 1; with (o) c = 2;", /variable inside `with`/],
    ["with (o) (async () => m(await 0))();", /call inside `with`/],
    ["class K { #p; [o.#p]() {} [await 0]() {} }", /private name/],
    ["(class K { [await K]() {} });", /name of a class/],
    ["for (var k = 1 in o) await 0;", /initializer/],
    ["for (;;) try { await 0; } catch (e) { g(() => e); for (var e of o); }", /name of a caught error/],
  ];
  for (const [body, message] of programs) {
    it(body, () => assert.match(refusal(`async function f() { ${body} }`), message));
  }

  it("redeclarations, which moving the variables would hide", () => {
    assert.match(refusal("async function f() { let a; let a; await 0; }"), /:1:33: error/);
    for (const rival of ["{ var f; }", "var g, f;", "let [f] = a;", "const { a: f } = a;", "var g = 1,\nf\n(g)"])
      assert.match(refusal(`{ async function f() {} ${rival} }`), /error: .*`f`/);
    assert.match(refusal("try {} catch (f) { async function f() {} }"), /error: .*`f`/);
  });

  it("other early errors in code that the generator form never parses", () => {
    for (const statement of ["let [x];", "const a;", "class {}", "if (1) b: function a() {}"])
      assert.match(refusal(`async function f() { await 0; ${statement} await 1; }`), /: error: /);
  });

  it("nesting past the limit", () => {
    const body = `${"[".repeat(1500)}await 0${"]".repeat(1500)}`;
    assert.match(refusal(`async () => ${body}`), /limit of 1000 levels/);
  });
});

it("a handler that the stack is too full to call is not tried for ever", () => {
  const source = `
    process.on("unhandledRejection", () => {});
    async function attempt() {
      try { throw new Error("first"); await 0; } catch (error) { await 0; } finally { await 0; }
    }
    // Tries at each depth on the way back from an overflow, with frames of several sizes.
    function dive(...padding) {
      let left = 60;
      try { left = dive(...padding); } catch (error) {}
      if (left) attempt();
      return left && left - 1;
    }
    attempt().then(() => {
      for (let size = 0; size < 16; size++) dive(...Array(size));
      console.log("done");
    });`;
  assert.equal(run(process.execPath, [], { input: lower(source) }).stdout, "done\n");
  assert.equal(unwait(["run", ...MACHINE, "-e", source]).stdout, "done\n");
});

describe("large functions", () => {
  const branches = Array.from({ length: 500 }, (_, n) => `if (n === ${n}) return await ${n};`);
  /** @type {[string, string, number][]} */
  const programs = [
    ["50,000 terms", `return await 1${" + n".repeat(50_000)} + await 1;`, 50_000 * 499 + 2],
    ["20,000 awaits", `${"n += await 1;\n".repeat(20_000)} return n;`, 20_499],
    ["500 else-ifs", branches.join(" else "), 499],
    ["2,000 conditionals", `return ${"await 0 ? 0 : ".repeat(2000)} n;`, 499],
    ["2,000 calls", `const o = { m: () => o, n }; return o${".m(await 0)".repeat(2000)}.n;`, 499],
  ];
  for (const [name, body, expected] of programs) {
    it(name, async () => {
      assert.equal(
        await vm.runInNewContext(lower(`(async function (n) { ${body} })(499)`)),
        expected,
      );
    });
  }
});

it("random programs behave as on Node in every form", () => {
  const result = run(newNode, [
    join(root, "tests/fuzz/run.mjs"),
    "--count",
    "600",
    "--report",
    "1",
  ]);
  assert.match(
    result.stdout,
    /^[1-9]\d\d valid programs, 0 faults$/m,
    result.stdout + result.stderr,
  );
});
