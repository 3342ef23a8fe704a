// `--target` and `check --target`.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { describe, it } from "node:test";
import { root, temporaryDirectory, unwait } from "../support/command.mjs";
import { features } from "../support/features.mjs";
import { parseAtEdition } from "../support/syntax.mjs";

const { transform } = createRequire(import.meta.url)(root);

/** @param {string} input @param {string} target */
const check = (input, target) => unwait(["check", "-", "-q", "--target", target], { input });

/** Each report, as `line:column what`. @param {string} input @param {string} target */
const lacking = (input, target) =>
  [...check(input, target).stderr.matchAll(/:(\d+:\d+): error: the target lacks (.*)/g)].map(
    ([, place, title]) => `${place} ${title}`,
  );

describe("check --target", () => {
  const scripts = temporaryDirectory(
    Object.fromEntries(features.map(({ script }, index) => [`${index}.js`, script])),
  );
  for (let year = 2014; year <= 2026; year++) {
    const target = year === 2014 ? "es5" : `es${year}`;
    it(`${target} has the features of its own and earlier editions, and no other`, () => {
      const lines = unwait(["check", scripts, "--target", target]).stderr.split("\n");
      for (const [index, { edition, title }] of features.entries()) {
        const own = lines.filter((line) => line.includes(`/${index}.js:`));
        if (edition <= year) assert.deepEqual(own, []);
        else assert.ok(own.some((line) => line.endsWith(`lacks ${title}`)), title);
      }
    });
  }

  it("points at the operator, and exits 1", () => {
    const { status, stderr } = check("const a = b.c?.d;\n", "es2019");
    assert.equal(status, 1);
    const frame = "    1 | const a = b.c?.d;\n      |              ^~\n";
    assert.equal(stderr, "<stdin>:1:14: error: the target lacks `?.`\n" + frame);
  });

  it("reports every place, however many a line has", () => {
    const places = lacking('f("é" ?? 1);'.repeat(5000), "es5");
    assert.equal(places.length, 5000);
    assert.equal(places.at(-1), "1:59995 `??`");
  });

  it("passes ES5 that only looks newer", () => {
    const source = String.raw`var a = { b: 1, b: 2, get c() {}, set c(v) {} }, let = a ? .5 : 1;
      if (a) { function f() {} } /[(?<]\(?<\p{L}/.test("\\u{1}", [1,], { a: 1, }); é.\u0061;`;
    assert.deepEqual(check(source, "es5"), { status: 0, stdout: "", stderr: "" });
  });

  it("finds a duplicate key by its value", () => {
    const pairs = ['a,"\\x61"', "16,0x10", '1e21,"1e+21"', '.000001,"0.000001"', '1.50,"1.5"', '1e20,"100000000000000000000"'];
    for (const pair of pairs) {
      const source = `"use strict"; ({ ${pair.replace(",", ": 1, ")}: 2 });`;
      assert.deepEqual(lacking(source, "es5"), ["1:16 duplicate keys"], pair);
    }
    assert.deepEqual(lacking('"use strict"; ({ 1: 1, "1.0": 2 });', "es5"), []);
  });

  it("knows JSX, decorators and top-level await", () => {
    const source = "<a><b/></a>; @d class A {} await 1; async () => await 1;";
    assert.deepEqual(lacking(source, "es2021"), ["1:1 JSX", "1:14 decorators", "1:28 top-level `await`"]);
    assert.deepEqual(lacking(source, "esnext"), []);
  });

  it("only warns of module syntax, once", () => {
    const { status, stderr } = check('import a from "a"; export var b = a;', "es5");
    assert.equal(status, 0);
    assert.equal(stderr.match(/warning: the target lacks `import` and `export`/g)?.length, 1);
  });

  it("warns of module syntax that is newer than the target's", () => {
    const warned = (/** @type {string} */ source, /** @type {string} */ target) =>
      [...check(source, target).stderr.matchAll(/warning: the target lacks (.*)/g)].map((match) => match[1]);
    const old = `import "a"; import * as b from 'b\\''; export * from "c"; export { b as from } from "d"`;
    const newer = `import { "b" as b } from "b"; import "c" with { type: "json" };`;
    assert.deepEqual(lacking('export * /**/ as a from "a"', "es2019"), ["1:1 `export * as`"]);
    assert.deepEqual(warned(old, "es2015"), []);
    assert.deepEqual(warned(newer, "es2015"), ["strings as names in `import` and `export`", "import attributes"]);
    assert.deepEqual(warned(newer, "chrome90"), ["import attributes"]);
    assert.deepEqual(warned(newer, "es2025"), []);
  });

  it("refuses an engine that lacks ES5", () => {
    assert.match(check("1", "chrome53,ie8").stderr, /error: the target `ie8` lacks ES5/);
    assert.equal(check("1", "ie9").status, 0);
  });

  it("compares versions part by part, and takes what any engine lacks", () => {
    const lacks = (/** @type {string} */ target) => lacking("a ?? b", target).length > 0;
    for (const target of ["chrome79", "safari13", "node13.14", "ie11", "es10", "chrome99,ios13.3"])
      assert.ok(lacks(target), target);
    for (const target of ["chrome80", "safari13.1", "ios13.10", "es11", "Node 14.0.1, hermes"])
      assert.ok(!lacks(target), target);
  });
});

describe("--target", () => {
  it("lists the targets for one that is not known", () => {
    for (const target of ["", "es3", "es2014", "es2099", "chrome", "chrome1.", "es5,", "netscape4"]) {
      for (const command of [[], ["check"]]) {
        const { status, stderr } = unwait([...command, "-", "--target", target], { input: "" });
        assert.equal(status, 2, target);
        assert.match(stderr, /unknown target[^]*es2015 to es2026.*chromeN.*duktape, mujs/);
      }
    }
    assert.throws(() => transform("", { target: "es3" }), /^TypeError: .*unknown target.*chromeN/);
    assert.throws(() => transform("", { target: 5 }), TypeError);
  });

  it("may repeat, and then means them all", () => {
    const input = "let a = b ?? c;";
    const lowered = (/** @type {string[]} */ ...args) => unwait(["-", ...args], { input }).stdout;
    assert.match(lowered("-t", "es5", "-t", "es2020"), /^var .* !== null/);
    assert.equal(lowered("-t", "es2020", "-t", "es5"), lowered("-t", "es5"));
    assert.equal(unwait(["check", "-", "-t", "es5", "-t", "es2020"], { input }).status, 1);
  });

  it("makes state machines where the target has no generators", () => {
    const source = "async function f() { await 1; await 2; }";
    assert.match(transform(source, { target: ["chrome51", "es2016"] }).code, /yield/);
    assert.doesNotMatch(transform(source, { target: ["chrome51", "es5"] }).code, /yield 1/);
  });
});

it("`export * as` becomes what ES2015 has, on the same lines", async () => {
  const source = `export * as path from "node:path"
export/* a */*
  as /* b */ default
  from "node:os";
export*as class from"node:url"; // last`;
  const { code } = transform(source, { target: "es2015" });
  parseAtEdition(code, "es2015");
  assert.match(code, /^(.*\n){4}.*last$/);
  assert.match(code, /a \*\/[^]*b \*\//);
  const [ours, native] = await Promise.all([code, source].map((text) => import(`data:text/javascript,${encodeURIComponent(text)}`)));
  assert.deepEqual({ ...ours }, { ...native });
});
