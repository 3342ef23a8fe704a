// `unwait compile`.
import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { FORMS, readText, run, temporaryDirectory, unwait } from "../support/command.mjs";

/** Compiles the first of `files`, and then deletes them all.
 * @param {Record<string, string>} files @param {string[]} [options] */
function compile(files, options = []) {
  const cwd = temporaryDirectory(files);
  const executable = join(temporaryDirectory(), "program");
  const result = unwait(["compile", Object.keys(files)[0], "-o", executable, ...options], { cwd });
  rmSync(cwd, { recursive: true });
  return { ...result, executable };
}

describe("unwait compile", () => {
  for (const form of FORMS) {
    it(`holds all that a program loads, in ${form} form`, () => {
      const { executable, status, stderr } = compile(
        {
          "main.js": `import { twice } from "dep";
            const { fail } = await import("./lazy.mjs");
            console.log(await twice(), process.argv.slice(2).join());
            await fail();`,
          "lazy.mjs": `export async function fail() {\n  await 0;\n  throw new Error("on purpose");\n}`,
          "node_modules/dep/package.json": `{"exports": "./lib.js"}`,
          "node_modules/dep/lib.js": `exports.twice = async () => require("./data").n * 2; try { require("optional"); } catch {}`,
          "node_modules/dep/data.json": `{"n": 21}`,
        },
        ["--form", form],
      );
      assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
      const result = run(executable, ["run", "--help"], {
        env: { UNWAIT_CHECK_LEAKS: "1" },
        cwd: "/",
      });
      assert.equal(result.stdout, "42 run,--help\n");
      assert.equal(result.status, 1);
      assert.match(
        result.stderr,
        /throw new Error[^]*at fail \(.*lazy\.mjs:3:\d+\)\n +at async .*main\.js:4:13/,
      );
    });
  }

  it("keeps its options, and needs only the C library", () => {
    const source = `setTimeout(() => console.log(typeof process), 36e5)`;
    const { executable } = compile({ "a.js": source }, ["--loop", "browser", "--virtual-time"]);
    assert.equal(run(executable, [], { env: {} }).stdout, "undefined\n");
    const libraries = run("ldd", [executable]).stdout.match(/\S+(?= =>)/g) ?? [];
    assert.deepEqual(
      libraries.filter((name) => !/^lib(c|m|dl|pthread)\./.test(name)),
      [],
    );
  });

  it("warns of files that it cannot include", () => {
    const { status, stderr } = compile({
      "a.js": `// require("./comment")\nrequire("./absent");\nrequire("./" + name);`,
    });
    assert.equal(status, 0);
    assert.deepEqual(stderr.match(/a\.js:\d+:\d+: warning/g), [
      "a.js:2:1: warning",
      "a.js:3:1: warning",
    ]);
  });

  /** @param {string} source */
  const withPackage = (source) => ({ "a.js": `require("dep")`, "node_modules/dep/index.js": source });

  it("fails on a module of Node's that the program needs and would not find", () => {
    for (const [files, place] of /** @type {const} */ ([
      [{ "a.mjs": `\nimport { Worker } from "node:worker_threads";` }, "a.mjs:2:19"],
      [{ "a.js": `function later() { require("https"); }` }, "a.js:1:20"],
      [{ "a.js": `try {} finally {}\nimport("zlib");` }, "a.js:2:1"],
      [withPackage(`if (0) {}\nconst tls = require("tls");`), "dep/index.js:2:13"],
    ])) {
      const { status, stderr, executable } = compile(files);
      assert.ok(stderr.includes(`/${place}: error: unwait does not provide the module`), stderr);
      assert.deepEqual([status, existsSync(executable)], [1, false]);
    }
  });

  it("builds a program that can do without such a module", () => {
    for (const [files, warnings] of /** @type {const} */ ([
      [{ "a.js": `/*\nrequire("tls") */ '{ require("tls")'; try { require("tls"); } catch {}` }, 0],
      [withPackage(`require("zlib"); exports.f = () => require("tls"); 0 && import("vm");`), 2],
      [{ ...withPackage(`require("tls")`), "a.js": `try { require("dep"); } catch {}` }, 1],
    ])) {
      const { status, stderr, executable } = compile(files);
      assert.equal(stderr.split(": warning: ").length - 1, warnings, stderr);
      assert.deepEqual([status, run(executable, []).status], [0, 0]);
    }
  });

  it("writes nothing for a program with a syntax error", () => {
    for (const name of ["b.js", "b.mjs"]) {
      const { status, stderr, executable } = compile({
        "a.js": `import("./${name}")`,
        [name]: "\nlet x = ;",
      });
      assert.equal(status, 1);
      assert.match(stderr, /b\.m?js:2:\d+/);
      assert.equal(existsSync(executable), false);
    }
  });

  it("does not overwrite the program", () => {
    const cwd = temporaryDirectory({ "a.js": "1" });
    assert.equal(unwait(["compile", "a.js", "-o", "./a.js"], { cwd }).status, 2);
    assert.equal(readText(cwd, "a.js"), "1");
  });
});
