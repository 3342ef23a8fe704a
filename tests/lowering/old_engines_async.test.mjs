// Lowered async code on real old engines, with and without polyfills.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { readText, root, temporaryDirectory } from "../support/command.mjs";
import { coreJs, engines, runOn } from "../support/engines.mjs";
import { forms, lower } from "../support/lowering.mjs";

async function printedOn(engine, code, options) {
  const { stdout, stderr } = await runOn(engine, join(temporaryDirectory({ "a.js": code }), "a.js"), options);
  assert.equal(stderr, "");
  return stdout;
}

const toMachines = (source) => lower(source, ...forms["state-machine"]);

describe("the ES5 cases on Node 0.12", { skip: engines.node012.skip, concurrency: 2 }, () => {
  for (const folder of ["lowering", "machine"]) {
    const directory = join(root, "tests/cases", folder);
    for (const name of readdirSync(directory).filter((file) => /^es5-.*\.js$/.test(file))) {
      it(`${folder}/${name}`, async () => {
        const stdout = await printedOn(engines.node012, toMachines(readText(directory, name)));
        assert.equal(stdout, readText(directory, name.replace(/js$/, "out")));
      });
    }
  }
});

const PROGRAM = `
  async function handler(err, req, res, next) { try { await Promise.reject(err); } catch (e) { return String(await e); } }
  var other = async function self(a, b) { return await (self && a); };
  async function* count(limit) { for (var i = 0; i < limit; i++) yield await i; yield* [7]; }
  console.log(handler.name, handler.length, handler.constructor.name, other.length, other.constructor.name);
  (async function () {
    var all = [await handler("caught"), await other(1)];
    for await (var n of count(2)) all.push(n);
    console.log(all.join());
  })();`;

// MuJS has no `name` on functions.
const answerOn = (engine) => `${engine === engines.mujs ? "undefined" : "handler"} 4 AsyncFunction 2 AsyncFunction\ncaught,1,0,1,7\n`;

for (const [name, engine] of Object.entries(engines)) {
  describe(name, { skip: engine.skip }, () => {
    const hasGenerators = ["node6", "rhino", "hermes"].includes(name);
    for (const [form, options] of Object.entries(forms)) {
      if (form === "generator" && !hasGenerators) continue;
      const needsFlag = name === "rhino" && form === "generator";
      const able = needsFlag ? { ...engine, command: [...engine.command, "-version", "200"] } : engine;
      it(`runs the ${form} form`, async () => assert.equal(await printedOn(able, lower(PROGRAM, ...options)), answerOn(engine)));
    }
    if (name === "duktape" || name === "node012") {
      it("runs it after core-js", async () =>
        assert.equal(await printedOn(engine, toMachines(PROGRAM), { polyfills: true }), answerOn(engine)));
    }
  });
}

describe("Node 0.12", { skip: engines.node012.skip }, () => {
  it("gains no well-known symbol that the file does not need", async () => {
    const source = `
      var keys = Object.getOwnPropertyNames(Symbol).join();
      (async function () { await exports; console.log(Object.getOwnPropertyNames(Symbol).join() === keys, Symbol.toStringTag); })();
      exports.f = async function () {};`;
    assert.equal(await printedOn(engines.node012, toMachines(source)), "true undefined\n");
  });

  it("sees a polyfill of Symbol that the file's first statement loads", async () => {
    const source = `
      require(${JSON.stringify(coreJs)});
      async function* items() { yield 1; }
      exports.items = items;
      var iterator = items();
      console.log(iterator[Symbol["async" + "Iterator"]]() === iterator);
      var source = {};
      source[Symbol["async" + "Iterator"]] = items;
      (async function () { for await (var x of source) console.log(x); })();`;
    assert.equal(await printedOn(engines.node012, `delete global.Symbol; ${toMachines(source)}`), "true\n1\n");
  });
});
