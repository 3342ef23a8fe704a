// `--helpers import`, `--helpers global`, and the Promise of `unwait helpers --promise`.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import vm from "node:vm";
import { parse } from "acorn";
import { FORMS, lowerDirectory, readText, root, run, temporaryDirectory, unwait } from "../support/command.mjs";
import { lower } from "../support/lowering.mjs";
import { runPrograms } from "../support/programs.mjs";

const script = unwait(["helpers"]).stdout;
const kit = unwait(["helpers", "--promise"]).stdout;
const cases = join(root, "tests/cases/lowering");

/** Lowers `files` into a directory from which `unwait/helpers` can be imported. */
function lowerProject(files, options) {
  const home = temporaryDirectory(files);
  const output = join(temporaryDirectory(), "out");
  assert.equal(unwait([home, "-d", output, "--copy-files", ...options]).status, 0);
  mkdirSync(join(output, "node_modules"));
  symlinkSync(root, join(output, "node_modules/unwait"));
  return output;
}

/** What a script logs in a new realm, after `prelude`, once its jobs have run. */
async function logsOf(prelude, code) {
  const logs = [];
  const realm = vm.createContext({ log: (text) => logs.push(String(text)) });
  vm.runInContext(prelude, realm);
  vm.runInContext(code, realm);
  await new Promise(setImmediate);
  vm.runInContext("globalThis.unwaitHelpers?.runJobs?.()", realm);
  return logs;
}

for (const form of FORMS) {
  describe(`${form} form`, () => {
    const options = ["--form", form, "--helpers", "import"];
    const main =
      "async function* g() { yield 1; }\n(async () => { for await (const n of g()) console.log(n); })();\n";

    for (const [kind, name, files, statement] of [
      ["a script", "a.js", {}, /^var _uw_helpers = require\("unwait\/helpers"\); /],
      ["a .mjs file", "a.mjs", {}, /^import \* as _uw_helpers from "unwait\/helpers"; /],
      ["a file of an ES package", "lib/a.js", { "package.json": '{"type":"module"}' }, /^import /],
      ["a .cjs file of an ES package", "a.cjs", { "package.json": '{"type":"module"}' }, /^var /],
    ]) {
      test(`${kind} imports the helpers`, () => {
        const path = join(lowerProject({ ...files, [name]: main }, options), name);
        assert.match(readText(path), statement);
        assert.doesNotMatch(readText(path), /function _uw_/);
        assert.equal(run(process.execPath, [path]).stdout, "1\n");
      });
    }

    test("a function can be called through an import cycle, before its module runs", () => {
      const files = {
        "a.mjs": 'import "./b.mjs";\nexport async function f() { return await 7; }\n',
        "b.mjs": 'import { f } from "./a.mjs";\nf().then(console.log);\n',
      };
      const result = run(process.execPath, [join(lowerProject(files, options), "a.mjs")]);
      assert.equal(result.stdout, "7\n", result.stderr);
    });

    test("a function that is sent elsewhere keeps its own helpers", async () => {
      for (const mode of ["import", "global"]) {
        const page = { evaluate: (fn) => vm.runInNewContext(`(${fn})()`) };
        const code = lower("page.evaluate(async () => await 3)", "--form", form, "--helpers", mode);
        const realm = vm.createContext({ page, require: () => realm.unwaitHelpers });
        assert.equal(await vm.runInContext(script + code, realm), 3);
      }
    });

    test("the lowering cases run on the global helpers", async () => {
      const lowered = lowerDirectory(cases, ["--form", form, "--helpers", "global"]);
      const names = readdirSync(cases).filter((name) =>
        /^(async-gen|for-await|es5|class|method).*\.js$/.test(name),
      );
      const programs = names.map((name) => {
        const code = `${script}(function () {\n${readText(lowered(name).path)}\n}).call(this);`;
        const path = join(temporaryDirectory({ [name]: code }), name);
        return { path, expected: readText(cases, name.replace(/js$/, "out")) };
      });
      const results = await runPrograms(programs);
      assert.ok(programs.length > 10);
      for (const { path, expected } of programs)
        assert.equal(results.get(path).stdout, expected, path);
    });
  });
}

describe("--helpers import", () => {
  const imports = (source) => lower(source, "--helpers", "import");

  test("comes after the hashbang and the directives, and moves no line", () => {
    const code = imports("#!/usr/bin/env node\n'use strict'\nf();\nasync function f() {}\n");
    assert.match(code, /^#!.*\n'use strict'; var _uw_helpers = require\(.*\nf\(\);\n.*\n$/);
  });

  test("sees module syntax far from the async code", () => {
    assert.match(imports("f(async () => {});\nif (a) b();\nexport const c = 1;\n"), /^import /);
  });

  test("leaves a script that has a `require` of its own with inline helpers", async () => {
    const code = imports("function require() { throw 0; }\n(async () => log(await 1))();");
    assert.deepEqual(await logsOf("", code), ["1"]);
  });
});

describe("unwait helpers --promise", () => {
  const withoutPromise = `delete globalThis.Promise; ${kit}`;

  test("is ES5", () => {
    for (const text of [script, kit]) parse(text, { ecmaVersion: 5 });
  });

  test("passes Promises/A+", () => {
    const result = run(process.execPath, [join(root, "tests/support/aplus_kit.cjs")], {
      input: kit,
    });
    assert.equal(result.stdout, "872 of 872 passed\n", result.stderr);
  });

  test("runs jobs in the order of a native Promise", async () => {
    const program = `
      const later = (value) => Promise.resolve().then().then(() => value);
      const show = (name) => (value) => log(name + JSON.stringify(value?.errors ?? value?.name ?? value));
      const items = () => [later(1), Promise.reject(2), 3, { then: (resolve) => resolve(4) }];
      for (const name of ["all", "allSettled", "any", "race"]) {
        for (const list of [items(), [], new Set([5, later(6)]), [Promise.reject(7)], null])
          Promise[name](list).then(show(name), show(name + " failed"));
      }
      Promise.resolve(1).finally(() => later(2)).then(show("finally"));
      Promise.reject(1).finally(() => 2).catch(show("finally failed"));
      new Promise((resolve) => resolve(later(3))).then(show("adopted"));
      let tick = Promise.resolve();
      for (let i = 0; i < 10; i++) tick = tick.then(() => log(i));`;
    assert.deepEqual(await logsOf(withoutPromise, program), await logsOf("", program));
  });

  test("runs nothing until asked, and loses no unhandled rejection", () => {
    const realm = vm.createContext({ logs: [] });
    vm.runInContext(withoutPromise, realm);
    vm.runInContext(
      "for (const n of [1, 2, 3]) Promise.reject(n); Promise.resolve(0).then((n) => logs.push(n))",
      realm,
    );
    assert.deepEqual(realm.logs, []);
    assert.throws(
      () => realm.unwaitHelpers.runJobs(),
      (reason) => reason === 1,
    );
    realm.unwaitHelpers.runJobs((reason) => realm.logs.push(reason));
    assert.deepEqual(realm.logs, [0, 2, 3]);
  });

  test("keeps the engine's own Promise", async () => {
    assert.deepEqual(await logsOf(`var own = Promise; ${kit}`, "log(own === Promise)"), ["true"]);
  });

  const host = temporaryDirectory({ "kit.js": kit, "drain.js": "unwaitHelpers.runJobs();" });
  for (const name of readdirSync(cases).filter((file) => /^es5-.*\.js$/.test(file))) {
    test(`runs ${name} on Duktape`, () => {
      const code = lower(
        readText(cases, name),
        "--form",
        "state-machine",
        "--generators",
        "--helpers",
        "global",
      );
      const program = join(temporaryDirectory({ [name]: code }), name);
      const result = run("duk", [join(host, "kit.js"), program, join(host, "drain.js")]);
      assert.equal(result.stdout, readText(cases, name.replace(/js$/, "out")), result.stderr);
    });
  }
});
