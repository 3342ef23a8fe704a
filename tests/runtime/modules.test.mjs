// The module system of `unwait run`. Where Node can run a program, what it prints is the answer.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { FORMS, newNode, run, temporaryDirectory, unwait } from "../support/command.mjs";
import { assertLikeNode, runFiles } from "../support/runtime.mjs";

const json = JSON.stringify;

describe("CommonJS", () => {
  it("has Node's variables, cache and cycles", () =>
    assertLikeNode({
      "main.js": `
        console.log(this === exports, require.main === module, module.id, __filename === __dirname + "/main.js");
        console.log(require("./a").seen, require("./a.js") === require("./a"), require("./data").n);
        console.log(require("./folder"), require("./named"), require("./counter"));
        delete require.cache[require.resolve("./counter")];
        console.log(require("./counter"), require("node:events") === require("events"));
        return;
        console.log("unreached");`,
      "a.js": `exports.early = 1; exports.seen = require("./b").saw; exports.late = 2;`,
      "b.js": `exports.saw = Object.keys(require("./a")).join();`,
      "data.json": `\ufeff{"n": 7}`,
      "folder/index.js": `module.exports = "index";`,
      "named/package.json": json({ main: "lib/start" }),
      "named/lib/start.js": `#!/usr/bin/env node\r\nmodule.exports = "main";`,
      "counter.js": `module.exports = globalThis.count = (globalThis.count ?? 0) + 1;`,
    }));

  it("runs a module again after it has thrown", () =>
    assertLikeNode({
      "main.js": `for (const _ of [1, 2]) try { require("./bad"); } catch (e) { console.log(e.message); }`,
      "bad.js": `console.log("ran"); throw new Error("bad");`,
    }));

  it("keeps nothing of a module that is deleted from the cache", () => {
    const main = `const { writeFileSync } = require("fs");
      const text = "exports.fail = async () => { await 0; throw new Error(); }; //" + "x".repeat(5e4);
      function load(path, round) {
        writeFileSync(path, text + round);
        const { fail } = require(path);
        delete require.cache[require.resolve(path)];
        module.children.pop();
        return fail;
      }
      const fail = load("./first.js", "");
      for (let round = 0; round < 200; round++) load("./same.js", round), load(\`./\${round}.js\`, "");
      fail().catch((error) => console.log(error.stack.split("\\n")[1]));`;
    const { stdout, stderr } = runFiles({ "main.js": main }, ["--memory-limit", "6"]);
    assert.match(stdout + stderr, /^ {4}at .*first\.js:1:54\)?\n$/);
  });

  it("resolves from the real path of a link", () => {
    const cwd = temporaryDirectory({
      "real/a.js": `require("./b")`,
      "real/b.js": `console.log("b")`,
    });
    symlinkSync("real/a.js", join(cwd, "link.js"));
    assert.equal(unwait(["run", "link.js"], { cwd }).stdout, "b\n");
  });

  it("names a missing module, and points to the list", () => {
    const { status, stderr } = runFiles({ "main.js": `require("node:nonesuch")` });
    assert.equal(status, 1);
    assert.match(stderr, /Cannot find module 'node:nonesuch'.*\n.*docs\/host-apis\.md/);
    assert.equal(runFiles({ "main.js": `require("internal/loader")` }).status, 1);
  });
});

describe("packages", () => {
  const exports = {
    ".": { browser: "./no.js", import: "./esm.mjs", default: "./cjs.js" },
    "./nested": { node: { require: [{ deno: "./no.js" }, "./cjs.js"] }, default: "./esm.mjs" },
    "./parts/*": "./lib/*.js",
    "./parts/secret/*": null,
    "./outside": "./../other.js",
  };
  const files = {
    "package.json": json({
      name: "app",
      exports: "./self.js",
      imports: { "#own/*": "./*.js", "#dep": "@s/p" },
    }),
    "self.js": `module.exports = "self";`,
    "node_modules/@s/p/package.json": json({ exports }),
    "node_modules/@s/p/cjs.js": `module.exports = "cjs";`,
    "node_modules/@s/p/esm.mjs": `export default "esm";`,
    "node_modules/@s/p/lib/x.js": `module.exports = require("plain/deep");`,
    "node_modules/@s/p/lib/secret/y.js": "",
    "node_modules/plain/deep.js": `module.exports = "deep";`,
  };
  const names = json([
    "@s/p",
    "@s/p/nested",
    "@s/p/parts/x",
    "@s/p/parts/secret/y",
    "@s/p/cjs.js",
    "@s/p/outside",
    "app",
    "#own/self",
    "#dep",
    "#none",
    "absent",
  ]);

  it("follows exports and imports for require", () =>
    assertLikeNode({
      "src/main.js": `for (const name of ${names}) try { console.log(require(name)); } catch (e) { console.log(e.code); }`,
      ...files,
    }));

  it("follows exports and imports for import", () =>
    assertLikeNode({
      "src/main.mjs": `for (const name of ${names}) console.log(await import(name).then((m) => m.default, (e) => e.code));`,
      ...files,
    }));
});

describe("ES modules", () => {
  it("are told by extension, package type, syntax or top-level await", () =>
    assertLikeNode({
      "main.js": `import "./typed/a.js"; import "./typed/b.cjs"; import "./waits.js"; import "./calls.js";`,
      "typed/package.json": json({ type: "module" }),
      "typed/a.js": `console.log(typeof require);`,
      "typed/b.cjs": `console.log(typeof require);`,
      "waits.js": `console.log(typeof require); await 0;`,
      "calls.js": `function await() { console.log(typeof require); } await (1);`,
    }));

  it("run CommonJS in its turn, and see its names", () =>
    assertLikeNode({
      "main.mjs": `
        import "./first.mjs";
        import all, { a, b, c, d } from "./second.cjs";
        import data from "./data.json" with { type: "json" };
        import { EventEmitter } from "node:events";
        console.log(a, b, c, d, all.a, data.n, typeof EventEmitter);
        console.log(import.meta.url.endsWith("/main.mjs"), import.meta.filename === import.meta.dirname + "/main.mjs");`,
      "first.mjs": `console.log("first");`,
      "second.cjs": `console.log("second"); module.exports = require("./third.cjs");`,
      "third.cjs": `const a = 1, b = 2; module.exports = { a, /* , x */ b: b }; module.exports.c = 3;
        Object.defineProperty(module.exports, "d", { value: 4, enumerable: true });`,
      "data.json": `{"n": 5}`,
    }));

  it("see the names that Node's lexer finds, and no others", () =>
    assertLikeNode({
      "main.mjs": `import * as all from "./babel.cjs"; import { a } from "./babel.cjs";
        console.log(a, all.b, "commented" in all, "quoted" in all);`,
      "babel.cjs": `var _x = require("./x.cjs");
        // exports.commented = 1;
        void "exports.quoted = 1";
        Object.keys(_x).forEach(function (key) {
          if (key === "default" || key === "__esModule") return;
          if (key in exports && exports[key] === _x[key]) return;
          Object.defineProperty(exports, key, { enumerable: true, get: function () { return _x[key]; } });
        });`,
      "x.cjs": `exports.a = 1; exports["b"] = 2;`,
    }));

  for (const [kind, body] of Object.entries({
    values: `await 0; log(); await Promise.resolve(); log(); await { then: (go) => go() }; log();`,
    rejections: `try { await Promise.reject(); } catch { log(); } await (async () => { await 0; })(); log();`,
    "an array": `for await (const x of [1, Promise.resolve()]) log(); log();`,
    "a generator": `for await (const x of (async function* () { yield 1; yield 2; })()) { log(); break; } log();`,
    "a generator's cleanup": `for await (const x of (async function* () { try { yield 1; } finally { await 0; log(); } })()) break; log();`,
    "an iterator that fails": `try { for await (const x of [Promise.reject()]); } catch { log(); }`,
  })) {
    it(`take Node's ticks to await ${kind} at their top level`, () => {
      const waits = (/** @type {string} */ name) =>
        `const log = () => console.log("${name}", tick); ${body} export const ${name} = 1;`;
      assertLikeNode({
        "main.mjs": `import "./ticks.mjs"; import "./above.mjs"; import "./b.mjs"; ${waits("main")}`,
        "ticks.mjs": `globalThis.tick = 0; (async () => { while (tick < 99) await 0, tick++; })();`,
        "above.mjs": `import "./a.mjs"; console.log("above", tick);`,
        "a.mjs": waits("a"),
        "b.mjs": waits("b"),
      });
    });
  }

  for (const form of FORMS) {
    it(`wait for top-level await in what they import, in ${form} form`, () =>
      assertLikeNode(
        {
          "main.mjs": `import { value } from "./slow.mjs"; import "./quick.mjs"; export const x = await value(); console.log(x);`,
          "slow.mjs": `await new Promise((r) => setTimeout(r, 1)); for await (const x of [1]) console.log("slow", x);
            export async function value() { return await 3; }`,
          "quick.mjs": `console.log("quick");`,
        },
        ["--form", form],
      ));
  }

  it("import() gives our Promise, resolves from its own file and honours a query", () =>
    assertLikeNode({
      "main.js": `require("./lib/load.js")().then(() => console.log("done"));`,
      "lib/load.js": `module.exports = async () => {
        const pending = import("./m.mjs");
        console.log(pending instanceof Promise);
        console.log((await pending) === (await import("./m.mjs")), (await pending) === (await import("./m.mjs?again")));
      };`,
      "lib/m.mjs": `console.log("ran"); export {};`,
    }));

  it("fail again when imported again, in a cycle too", () =>
    assertLikeNode({
      "main.mjs": `for (const name of ["a", "a", "throws", "throws", "syntax", "unlinked", "fine"])
        console.log(await import("./" + name + ".mjs").then(() => "ok", (e) => e.code ?? e.name));`,
      "a.mjs": `import "./fine.mjs"; import "./b.mjs"; import "./missing.mjs";`,
      "b.mjs": `import "./a.mjs";`,
      "fine.mjs": `export {};`,
      "throws.mjs": `console.log("ran"); throw new RangeError();`,
      "syntax.mjs": `export let = ;`,
      "unlinked.mjs": `import { absent } from "./fine.mjs";`,
    }));

  it("fail when they import one that has failed", () => {
    const { stdout } = runFiles({
      "main.mjs": `for (const name of ["./a.mjs", "./b.mjs"]) await import(name).catch((e) => console.log(e.code));`,
      "a.mjs": `import "./b.mjs"; import "./missing.mjs";`,
      "b.mjs": `import "./a.mjs";`,
    });
    assert.equal(stdout, "ERR_MODULE_NOT_FOUND\n".repeat(2));
  });

  it("can be required, unless they wait or form a cycle", () =>
    assertLikeNode({
      "main.mjs": `import "./shared.mjs"; import "./user.cjs";`,
      "shared.mjs": `export const n = 1;`,
      "waits.mjs": `await 0;`,
      "cycle.mjs": `import "./main.mjs";`,
      "user.cjs": `for (const name of ["shared", "waits", "cycle"])
        try { console.log(require("./" + name + ".mjs").n); } catch (e) { console.log(e.code); }`,
    }));

  it("exit with 13 if the entry never finishes, and with 1 if it fails", () => {
    for (const tail of ["", "export {};"]) {
      assert.equal(runFiles({ "a.mjs": `await new Promise(() => {}); ${tail}` }).status, 13);
      const { status, stderr } = runFiles({ "a.mjs": `await 0; throw new Error("late"); ${tail}` });
      assert.equal(status, 1);
      assert.match(stderr, /^Error: late\n {4}at a\.mjs:1:/m);
    }
  });
});

it("runs a file that was lowered earlier", () => {
  const source = `async function* g() { yield 1; } (async () => { for await (const x of g()) console.log("got " + x); })();`;
  for (const form of FORMS) {
    const input = unwait(["-", "--form", form], { input: source }).stdout;
    assert.equal(unwait(["run", "-"], { input }).stdout, run(newNode, ["-e", source]).stdout);
  }
});
