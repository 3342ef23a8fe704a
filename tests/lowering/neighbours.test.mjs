// Lowered code beside other scripts, polyfills, spies and tools that read it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";
import { createContext, runInContext, runInNewContext } from "node:vm";
import { run, temporaryDirectory } from "../support/command.mjs";
import { forms, lower, printed } from "../support/lowering.mjs";
import { requireTool, toolchains } from "../support/toolchains.mjs";

// Each of these scripts must print what it prints unlowered.
const PROGRAMS = {
  "a method keeps its `this`": `
    function make() { return { n: 1, async inc() { return ++this.n; } }; }
    make().inc().then(console.log);`,
  "a declaration stands directly in a case": `
    function pick(n) {
      switch (n) {
        case 1: f().then(console.log); break;
        case 2: async function f() { return await n; } async function g() {} console.log(g[Symbol.toStringTag], g === g);
        default: f().then(console.log); console.log(f.length, f.constructor.name);
      }
    }
    [1, 2, 3].forEach(pick);`,
  "a comment comes before a function in a block": `
    { async function f() { await 1; } { /* c */ function f() {} } } console.log(typeof f);`,
  "a function that is sent as text has an async generator inside": `
    const send = { evaluate: (fn, value) => require("node:vm").runInNewContext("(" + fn + ")")(value) };
    send.evaluate((list) => (async function* () { yield* list; })(), [7]).next().then((step) => console.log(step.value));`,
  "a function in an async one is named yield": `
    (async () => { await 0; console.log(typeof function yield() {}); })();`,
  "Function.prototype has a property `wrapper`": `
    Function.prototype.wrapper = () => "hijacked";
    class A { async #p() { return await "private"; } p() { return this.#p(); } }
    new A().p().then(console.log);`,
};

// `toString` must start with these, and still give a function that runs anywhere.
const PARAMETERS = ["a, b", "{ a }, b", "a /* ) */, b", "a, b = String(String(')'))", "a, b = /\\)/", "a, // )\n b", "...a"];
const PLACES = [
  (rest) => `async function f${rest}; keep(f);`,
  (rest) => `keep(async function ${rest});`,
  (rest) => `keep(async function f${rest.replace("{ return", "{ if (!f) return; return")});`,
  (rest) => `keep(async ${rest.replace(") { return", ") => { return")});`,
  (rest) => `keep({ async m${rest} }.m);`,
  (rest) => `keep(class { static async m${rest} }.m);`,
];

const bare = (text) => text.replace(/\/\*.*?\*\/|\/\/ .*|\s/g, "");

/** Compiles a function's text as browser drivers do, which take methods too. */
function revive(text) {
  try {
    return runInNewContext(`(${text})`);
  } catch {
    return runInNewContext(`(function ${text.replace(/^async /, "")})`);
  }
}

for (const [form, options] of Object.entries(forms)) {
  const lowered = (source) => lower(source, ...options);

  describe(`${form} form`, () => {
    for (const [name, source] of Object.entries(PROGRAMS)) {
      it(name, async () => {
        const expected = printed(source);
        assert.equal(printed(lowered(source)), expected);
        const terse = (code) => requireTool("terser").minify(code, { module: true }).then((result) => result.code);
        if (!/\byield\(/.test(source)) assert.equal(printed(await terse(lowered(source))), printed(await terse(source)));
      });
    }

    it("scripts can be lowered apart and then concatenated", () => {
      const scripts = [
        "async function init() { return await 1; } later().then(console.log); var first = { async m() { return await 'a'; } };",
        "async function init() { return await 2; } async function later() { return await 'later'; } var second = { async m() { return await 'b'; } };",
        "async function* init2() { yield await 3; } Promise.all([init(), first.m(), second.m(), init2().next()]).then(console.log);",
      ];
      assert.equal(printed(scripts.map(lowered).join("\n")), printed(scripts.join("\n")));
    });

    it("scripts that differ only in spaces, or in letters beyond ASCII, share nothing", async () => {
      const context = createContext({ said: [] });
      const texts = ["保存", "取消", "a b", "ab"];
      const script = (text) => `
        said.push(() => String.raw\`${text}\`, async () => await "${text}");
        { const text = "${text}"; said.push(() => text); }`;
      const target = form === "generator" ? "es2015" : "es5";
      for (const text of texts) runInContext(lower(script(text), "--target", target), context);
      const said = await Promise.all(context.said.map((say) => say()));
      assert.deepEqual(said, texts.flatMap((text) => [text, text, text]));
    });

    it("functions whose names differ only beyond ASCII keep their own bodies", async () => {
      const context = createContext({});
      runInContext(lowered("async function 保存() { return await 1; } var save = () => 保存();"), context);
      runInContext(lowered("async function 取消() { return await 2; } 取消();"), context);
      assert.equal(await context.save(), 1);
    });

    it("a function that another script has kept is not changed by a later one of its name", async () => {
      const context = createContext({});
      runInContext(lowered("async function load() { return await 1; } load();"), context);
      const first = context.load;
      runInContext(lowered("async function load() { return await 2; } load();"), context);
      assert.deepEqual([await first(), await context.load()], [1, 2]);
    });

    it("a field's computed key still names its function after a later script", () => {
      const context = createContext({});
      for (const name of ["A", "B"])
        runInContext(lowered(`class ${name} { ["on" + "${name}"] = async () => {}; }`), context);
      assert.equal(runInContext("new A().onA.name", context), "onA");
    });

    it("a later script can assign a `let` of an earlier one", async () => {
      const context = createContext({});
      const first = `
        let total = 1, self = () => self;
        var sum = (async () => total + await 1)(), old = self;`;
      runInContext(lower(first, "--target", form === "generator" ? "es2015" : "es5"), context);
      runInContext("total = 10; self = 5;", context);
      assert.deepEqual([await context.sum, context.old()], [2, 5]);
    });

    it("generators go on after a later script has declared some of their helpers anew", async () => {
      const context = createContext({});
      const first = `
        function* plain() { yield 1; }
        async function* slow() { yield 2; }
        var use = async () => [...plain(), (await slow().next()).value].join();`;
      const target = form === "generator" ? "es2015" : "es5";
      assert.equal(await runInContext(lower(`${first} use();`, "--target", target), context), "1,2");
      runInContext(lower("var later = async () => await 0;", "--target", "es5"), context);
      assert.equal(await runInContext("use()", context), "1,2");
    });

    it("a native promise can be awaited once core-js has replaced Promise", () => {
      const before = `
        const Native = Promise;
        require("core-js/configurator")({ usePolyfill: ["Promise"] });`;
      const program = `
        async function get(promise) { return (await promise) + (await Promise.resolve(2)); }
        get(Native.resolve(1)).then(console.log);
        require("core-js/actual/promise");
        console.log(Promise === Native);
        get(Native.resolve(3)).then(console.log);`;
      assert.equal(printed(before + lowered(program)), "false\n3\n5\n");
    });

    it("a spy on `then` is not called after its removal", async () => {
      const context = createContext({ calls: 0 });
      const spy = "var then = Promise.prototype.then; Promise.prototype.then = function (a, b) { calls++; return then.call(this, a, b); };";
      runInContext(spy, context);
      runInContext(lowered("async function f() { await 1; await f; } f();"), context);
      runInContext(lowered("async function g() { await 1; } function restore() { Promise.prototype.then = then; } g();"), context);
      await new Promise(setImmediate);
      runInContext("restore(); calls = 0; f(); g();", context);
      await new Promise(setImmediate);
      assert.equal(context.calls, 0);
    });

    it("the text of a function starts with its parameters, and runs anywhere", async () => {
      for (const parameters of PARAMETERS) {
        for (const place of PLACES) {
          const source = place(`(${parameters}) { return (await 1) + (await 2); }`);
          const code = lowered(source);
          const minified = requireTool("esbuild").transformSync(`(() => {${code}})()`, { minify: true }).code;
          for (const script of [code, minified]) {
            let text = "";
            runInNewContext(script, { keep: (fn) => (text = fn.toString()) });
            if (script === code) assert.ok(bare(text.slice(text.indexOf("("))).startsWith(bare(`(${parameters})`)), `${source}\n${text.slice(0, 200)}`);
            assert.equal(await revive(text)({}), 3, source);
          }
        }
      }
    });

    it("the top frame of a stack has the function's name", () => {
      const source = `
        const top = () => /at (?:\\S+\\.)?(\\S+)/.exec(new Error().stack.split("\\n")[2])[1];
        async function declared() { await 0; return top(); }
        const arrow = async () => { await 0; await 0; return top(); };
        const expression = async function () { await 0; return top(); };
        const object = { async method() { await 0; return top(); }, property: async () => top() };
        class Class { async member() { await 0; return top(); } }
        Promise.all([declared(), arrow(), expression(), object.method(), object.property(), new Class().member()])
          .then((names) => console.log(names.join()));`;
      // The name of a script's top-level body ends in a hash.
      const names = printed(lowered(source)).replace(/_uw_|_\d[a-z]{4}\b/g, "");
      assert.equal(names, "declared,arrow,expression,method,property,member\n");
    });

    it("a suspended function keeps neither what it awaited nor what it caught", () => {
      const source = `
        const big = () => Buffer.alloc(2e7, "x").toString();
        const never = (globalThis.kept = new Promise(() => {}));
        const used = () => (gc(), process.memoryUsage().heapUsed + process.memoryUsage().external);
        const before = used();
        (async () => { await big(); await never; })();
        (async () => { try { await Promise.reject(big()); } catch (error) { error.length; } await never; })();
        (async () => { (big() + (await 1)).length; await never; })();
        (async function* () { await big(); await never; })().next();
        setTimeout(() => { used(); console.log(Math.round((used() - before) / 2e7)); }, 20);`;
      assert.equal(printed(lowered(source), "--expose-gc"), "0\n");
    });

    it("an async function may stand in the factory of jest.mock", () => {
      const test = `
        jest.mock("./store.js", () => ({ async get() { return await "mock"; }, put: async () => { await 0; } }));
        test("mock", async () => expect(await require("./store.js").get()).toBe("mock"));`;
      const cwd = temporaryDirectory({ "package.json": "{}", "store.js": "", "a.test.js": lowered(test) });
      const jest = join(toolchains, "node_modules/jest/bin/jest.js");
      const { status, stderr } = run(process.execPath, [jest, "--runInBand", "--no-cache"], { cwd });
      assert.equal(status, 0, stderr);
    });
  });
}
