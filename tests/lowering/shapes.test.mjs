// Inputs that are large, deep or oddly saved. How long they take is measured by `make bench`.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { Worker } from "node:worker_threads";
import { transformAsync } from "unwait";
import { binary, repeat, root, run, temporaryDirectory } from "../support/command.mjs";

/** @param {string} body */
const program = (body) => `async function main() { ${body} }\nmain().then((v) => console.log(v));\n`;

/** Runs `script`, in which "$0" is the command, with little address space and the stack that
 * unwait.h asks for. @param {string} cwd @param {string} script @param {string[]} args */
const confined = (cwd, script, ...args) =>
  run("sh", ["-c", `ulimit -v 2000000; ulimit -s 1024; ${script}`, binary, ...args], { cwd });

/** Lowers one of two files, on two threads.
 * @param {string | Buffer} source @param {string[]} options */
function lower(source, options) {
  const directory = temporaryDirectory({ "in/é 1.js": source, "in/other.js": "" });
  const result = confined(directory, 'exec "$0" in -d out -j 2 --quiet "$@"', ...options);
  return { ...result, path: join(directory, "out/é 1.js") };
}

const small = program("let text = 'a';\n// note\ntext += await 'b'\nreturn text");

/** @type {[string, string | Buffer, string][]} */
const working = [
  ["a byte order mark", "\ufeff" + small, "ab"],
  ["CR LF", small.replaceAll("\n", "\r\n"), "ab"],
  ["lone CR", small.replaceAll("\n", "\r"), "ab"],
  ["a hashbang", "#!/usr/bin/env node\n" + small, "ab"],
  ["Latin-1 bytes", Buffer.from(small.replace("note", "caf\xe9 \xe2"), "latin1"), "ab"],
  ["no final line end", small.trimEnd(), "ab"],
  ["a chain of 50,000 terms", program(`return await 1 ${"+ 1 ".repeat(50_000)} + await 1;`), "50002"],
  ["20,000 awaits", program(`let n = 0; ${"n += await 1;\n".repeat(20_000)} return n;`), "20000"],
  ["500 branches", program(repeat(500, (i) => `if (await ${i} === 499) return ${i}; else `) + ";"), "499"],
  ["20,000 comment lines in an expression", program(`return await 1 + ${"// x\n".repeat(20_000)} await 2;`), "3"],
  ["20,000 async methods", `class A { ${repeat(20_000, (i) => `async m${i}() { return ${i}; }\n`)} }` + program("return new A().m19999();"), "19999"],
  ["20,000 arrows in one list", `const fs = [${"async () => await 1, ".repeat(20_000)}];` + program("return fs.length;"), "20000"],
  ["a function's name as 20,000 keys", program(`return (async function f() { await 0; return [${"{ f: 1 }, ".repeat(20_000)}].length; })();`), "20000"],
  ["2,000 constants beside 20 evals", program(`"use strict"; ${repeat(2000, (i) => `const a${i} = ${i};\n`)} let n = 0; ${"n += await eval('a1' + 999);".repeat(20)} return n;`), "39980"],
  ["5,000 async arrows before super()", `class A extends Array { constructor() { const all = [${"async () => await this.length, ".repeat(5000)}]; super(3); this.all = all; } }` + program("return new A().all[4999]();"), "3"],
  ["a minified line of 20 MB", repeat(20_000, (i) => `function f${i}(){return"${"x".repeat(960)}"}async function g${i}(){await 0}`) + small.replace(/\/\/.*|\n/g, ";"), "ab"],
];

/** @type {[string, string | Buffer, RegExp][]} */
const refused = [
  ["UTF-16", Buffer.from("\ufeff" + small, "utf16le"), /UTF-16/],
  ["UTF-16 without a mark", Buffer.from(small, "utf16le").swap16(), /UTF-16/],
  ["TypeScript", "async function f(a: number): Promise<void> {}", /TypeScript/],
  ["a binary file", readFileSync(binary).subarray(0, 4096), /binary/],
  ["a control character", program("await \0 1;"), /:1:31: error/],
  ["a truncated file", small + "const rest =", /:6:13: error/],
  ["a file truncated in a list", small + "const first = 1, second = 2, rest =", /:6:36: error/],
  ["a comma in a method's key", "class A { async [a, b]() {} }", /:1:19: error/],
  ["a spread in a property's key", "({ [...a]: async () => {} });", /:1:5: error/],
  ["a spread after super", "({ m() { async () => super[...a]; } });", /:1:28: error/],
  ["a loop's body without its semicolon", "async () => { for await (a of b) c = {} d(); }", /:1:41: error/],
  ["no semicolon before an await", "async () => { a = {} await b + 1; }", /:1:22: error/],
  ["a body cut short before its helpers", "page.evaluate(async () => { await 0; a: });", /:1:41: error/],
  ["200,000 nested brackets", program(`return ${"[".repeat(200_000)} await 1 ${"]".repeat(200_000)};`), /:1:\d+: error: .*nest.*\d/],
  ["100,000 unclosed comments", program("await 1; " + "/* a ".repeat(100_000)), /:1:34: error: .*comment/],
];

for (const options of [[], ["--parse", "whole"], ["--form", "state-machine"]]) {
  describe(`unwait ${options.join(" ")}`, () => {
    for (const [name, source, expected] of working) {
      it(name, () => {
        const { status, stderr, path } = lower(source, options);
        assert.equal(status, 0, stderr);
        const result = run(process.execPath, [path]);
        assert.equal(result.stdout, expected + "\n", result.stderr.slice(-500));
      });
    }
    for (const [name, source, message] of refused) {
      it(`${name} is refused`, () => {
        const { status, stderr } = lower(source, options);
        assert.equal(status, 1);
        assert.match(stderr, message);
      });
    }
  });
}

describe("the limit on size", () => {
  it("is named without reading the file", () => {
    const cwd = temporaryDirectory({ "a.js": "" });
    truncateSync(join(cwd, "a.js"), 2 ** 32);
    for (const command of ["", "check", "inspect"]) {
      const { status, stderr } = confined(cwd, `"$0" ${command} a.js`);
      assert.equal(status, 1);
      assert.match(stderr, /the file is larger than the limit of 1024 MiB/);
    }
  });

  it("is not for copies, which need not fit in memory", () => {
    const cwd = temporaryDirectory({ "in/film.mp4": "start" });
    truncateSync(join(cwd, "in/film.mp4"), 100_000_000);
    const script = 'ulimit -v 50000; "$0" in -qDd out && cmp in/film.mp4 out/film.mp4';
    assert.deepEqual(confined(cwd, script), { status: 0, stdout: "", stderr: "" });
  });
});

/** The state-machine form recurses, and these shapes take the most stack for each level. */
const deepest = [
  "async function f() { await 1;".repeat(4000) + "}".repeat(4000),
  program(`${"{".repeat(9000)} await 1 ${"}".repeat(9000)}`),
  program(`const ${"[".repeat(9000)} a = await 1 ${"]".repeat(9000)} = b;`),
];
const TOO_DEEP = /:1:\d+: error: .* limit of 1000 levels/;

it("the state-machine form's limit on nesting comes before the end of the stack", () => {
  for (const source of deepest) {
    const cwd = temporaryDirectory({ "a.js": source });
    const { status, stderr } = confined(cwd, '"$0" a.js --form state-machine');
    assert.equal(status, 1);
    assert.match(stderr, TOO_DEEP);
  }
});

describe("the addon", () => {
  const options = { filename: "a.js", form: "state-machine" };

  /** @param {string} source */
  async function transformInWorker(source) {
    const script = `const { parentPort, workerData } = require("node:worker_threads");
      parentPort.postMessage(require(${JSON.stringify(root)}).transform(...workerData));`;
    const worker = new Worker(script, { eval: true, workerData: [source, options] });
    return (await once(worker, "message"))[0];
  }

  /** It takes strings, so no case about an encoding applies. @param {any[][]} cases */
  const texts = (cases) => cases.filter(([, source]) => typeof source === "string");

  for (const [name, source] of texts(working)) {
    it(`gives what the command gives for ${name}`, async () => {
      const expected = readFileSync(lower(source, ["--form", options.form]).path, "utf8");
      assert.ok((await transformAsync(source, options)).code === expected);
    });
  }

  for (const [place, transform] of Object.entries({
    "Node's pool": (/** @type {string} */ source) => transformAsync(source, options),
    "a worker": transformInWorker,
  })) {
    it(`refuses the same on ${place}`, async () => {
      const cases = [...texts(refused), ...deepest.map((source) => ["", source, TOO_DEEP])];
      for (const [, source, message] of cases) {
        await assert.rejects(transform(source), { name: "SyntaxError", message });
      }
    });
  }
});
