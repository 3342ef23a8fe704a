// What the case programs cannot show of the rules for operators and literals: messages, lines,
// TypeScript, and size.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";
import vm from "node:vm";
import { transform } from "unwait";
import { newNode, repeat, root, run } from "../support/command.mjs";
import { parseAtEdition } from "../support/syntax.mjs";

/** @param {string} source @param {import("unwait").Options} [options] */
const toEs5 = (source, options) => transform(source, { target: "es5", ...options });

/** The value of `result` after the lowered `source` has run.
 * @param {string} source @param {import("unwait").Options} [options] */
function resultOf(source, options) {
  const { code } = toEs5(source, options);
  if (!options?.target) parseAtEdition(code, "es5");
  return vm.runInNewContext(`${code}\n;String(result)`);
}

describe("what only the engine can give", () => {
  it("becomes calls, with one warning that names it all", () => {
    const source = "var result = [/(?<=a)b/.test('ab'), /a/y.sticky, 0x1_0n ** 20n, { 1n: 2 }[1], /a/d.hasIndices];";
    const [warning, ...others] = toEs5(source).warnings;
    assert.equal(warning.message, "the engine must provide the flag `y`, lookbehind, `BigInt` and the flag `d`");
    assert.deepEqual([warning.column, others], [15, []]);
    assert.equal(resultOf(source), `true,true,${16n ** 20n},2,true`);
  });

  it("is found behind a variable of its name", () => {
    assert.equal(resultOf("var result = (function (RegExp, BigInt) { return [/a/y, 2n]; })();"), "/a/y,2");
  });
});

describe("refusals", () => {
  for (const [source, message] of /** @type {[string, RegExp][]} */ ([
    ["x = /a(?<b>.)(?<b>.)/u", /1:14: .*duplicate group name/],
    ["x = /\\p{Klingon}/u", /1:6: .*invalid property/],
    ["x = /(?i:(a)\\1)b/", /1:13: .*cannot lower a reference that ignores case/],
    ["with (a) f?.();", /1:10: .*cannot lower this call inside `with`/],
    ["export var 𠮷;", /1:12: .*which other modules use/],
  ])) {
    it(source, () => assert.throws(() => toEs5(source), message));
  }
});

it("keeps every comment, and the line of what follows", () => {
  const expressions = [
    "a /*1*/\n?. /*2*/ b /*3*/\n?. /*4*/ [ /*5*/ c /*6*/ ]\n?. /*7*/ ( /*8*/ d, // 9\n)",
    "a\n.b /*1*/ [ /*2*/ c() ] /*3*/\n??= /*4*/ d /*5*/\n** /*6*/ e",
    "a /*1*/\n. /*2*/ b /*3*/ **= /*4*/\nc /*5*/ ?? /*6*/ d",
    "new /*1*/ a /*2*/ ( /*3*/ b,\n... /*4*/ [ /*5*/ , /*6*/ ...c,\n, d /*7*/ ] /*8*/\n)",
    "{ /*1*/\n... /*2*/ a, /*3*/ [ /*4*/ b /*5*/ ] /*6*/ :\nc, /*7*/ d, /*8*/ get /*9*/ [\ne] () {}, __proto__ /*0*/ : f,\n}",
    "a /*1*/ `b\n${ /*2*/ `\r\n\\\n${ /*3*/ c\n}` /*4*/ }\n` + '\u2028'",
  ];
  for (const expression of expressions) {
    const source = `x = ${expression};\nend();`;
    const { code } = toEs5(source);
    parseAtEdition(code, "es5");
    const trivia = (/** @type {string} */ text) => text.slice(0, text.indexOf("end();")).match(/\/\*\d\*\/|\/\/ \d|\n|\u2028/g) ?? [];
    assert.deepEqual(trivia(code).sort(), trivia(source.replace("\u2028", "\n")).sort(), code);
  }
});

it("keeps a keyword apart from what replaces the pattern after it", () => {
  const source = "var o={};if(!o);else[o.a,o.b]=[1,2];do[o.c]=[3];while(0);var result=[o.a,o.b,o.c]";
  assert.equal(resultOf(source), "1,2,3");
});

it("looks past erased types", () => {
  const source = `const f = <T,>(a: T, b?: number,) => [a, b], o = { f } as { f?: typeof f };
    var result = [\`\${1 as number}|\${o!?.f?.<string>("a" as const,)}\`, o.f!(...([2] as [number])), { ...(o as object) }.f === f];`;
  assert.equal(resultOf(source, { filename: "a.ts" }), "1|a,,2,,true");
});

it("turns a hashbang into a comment, unless the target is Node", () => {
  assert.equal(toEs5("#!/bin/sh\na();").code, "//#!/bin/sh\na();");
  assert.equal(toEs5("#!/bin/sh\na();", { target: "node4" }).code, "#!/bin/sh\na();");
});

it("gives a tag one array for each place, and lets a function's text run elsewhere", () => {
  const source = "function f(tag) { return tag`a`; } var result = [f(Object) === f(Object), f];";
  const [, same, text] = /^(\w+),([^]*)/.exec(resultOf(source, { helpers: "local" })) ?? [];
  assert.equal(same, "true");
  assert.equal(vm.runInNewContext(`(${text})(Object).raw[0]`), "a");
});

it("keeps the escapes of a tagged template, so that it can still stand in a page", () => {
  const source = "var result = ((strings) => strings[0])`<\\/script>\\u2014\\\n\n`;";
  assert.doesNotMatch(toEs5(source).code, /<\/script|\u2014/);
  assert.equal(resultOf(source), "</script>\u2014\n");
});

it("calls a function whatever its `call` and `apply` are", () => {
  const source = `var o = { f: function (a) { return this.n + a; }, n: 1 }; o.f.call = o.f.apply = null;
    var result = [o.f?.(1), o.f(...[2])];`;
  assert.equal(resultOf(source), "2,3");
});

it("lets `super` in a spread object follow a later change of prototype", () => {
  const source = "var o = { ...{}, m() { return super.n; } }; Object.setPrototypeOf(o, { n: 1 }); var result = o.m();";
  assert.equal(resultOf(source, { target: "es2015" }), "1");
});

describe("large inputs", () => {
  for (const [title, source, expected] of [
    ["10,000 tagged templates", `var result = 0, t = (s, n) => result += n;${"t`a${1}`;".repeat(10_000)}`, "10000"],
    ["10,000 spreads", `var a = [1], result = [${"...a, 2, ".repeat(10_000)}].length;`, "20000"],
    ["10,000 computed keys", `var result = Object.keys({ ${repeat(10_000, (i) => `[${i}]: 0, k${i}: 0,`)} }).length;`, "20000"],
    ["a chain of 2,000 links", `var a = { n: 1 }; a.a = a; var result = a${"?.a".repeat(2000)}.n;`, "1"],
    ["every emoji", "var result = '👩‍👩‍👧🇩🇪a👍🏽'.match(/\\p{RGI_Emoji}/gv).length;", "3"],
  ]) {
    it(title, () => assert.equal(resultOf(source), expected));
  }
});

it("random regular expressions match as their rewritten forms do", () => {
  const { status, stdout, stderr } = run(newNode, [join(root, "tests/fuzz/regexps.mjs"), "--count", "500"]);
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /^4\d\d valid expressions/m);
});

it("keeps a line that comes to start with a name apart from a variable named `let`", () => {
  assert.equal(resultOf("var let = 1, result; let\n2 ** (result = 3)\nif (let) let\n2 ** result++"), "4");
});

it("declares the helper of `new.target` outside an arrow that has its own helpers", () => {
  const source = `function F() { this.text = "" + (() => new.target); this.target = (() => () => new.target)()(); }
    class K { constructor() { "" + (() => new.target); } }
    var result = [new F().target === F, new K() instanceof K];`;
  for (const helpers of /** @type {const} */ (["inline", "local"]))
    assert.equal(resultOf(source, { helpers }), "true,true");
});

it("finds `new.target` in a function whose declaration is renamed, or hidden by `arguments`", () => {
  const source = `var result = [], seen;
    function g() {}
    (function (outer = g) { function g() { seen = new.target; } new g(); result.push(seen === g); })();
    (function () { function arguments() { seen = new.target; } new arguments(); result.push(seen === arguments); })();
    (function (g) { function g() { seen = new.target; } var f = g; arguments[0] = 1; new f(); result.push(seen === f); })(0);
    var f = function arguments() { seen = new.target; };
    new f();
    result.push(seen === f);`;
  assert.equal(resultOf(source), "true,true,true,true");
});

it("keeps `arguments` tied to the parameters of a sloppy method that sees `super` and never awaits", () => {
  const source = `var result = [];
    ({ __proto__: { x: 1 }, async m(v) { arguments[0] = super.x; result.push(v); } }).m(0);
    ({ async m(v) { eval("arguments[0] = 2"); result.push(v); } }).m(0);`;
  for (const form of /** @type {const} */ (["generator", "state-machine"]))
    assert.equal(resultOf(source, { target: "es2015", form }), "1,2");
});

it("finds `new.target` in an object whose earlier method uses `super`", () => {
  const source = `function F() { this.made = { m() { return super.none; }, by: new.target, later: () => new.target }; }
    var made = new F().made, result = [made.m(), made.by === F, made.later() === F];`;
  for (const target of ["es5", "chrome49"]) assert.equal(resultOf(source, { target }), ",true,true");
});

it("keeps the name of a default export that uses `new.target`", async () => {
  const { code } = toEs5("export default function () { this.target = new.target; }");
  const { default: Exported } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  assert.deepEqual([Exported.name, new Exported().target], ["default", Exported]);
});

it("`**` takes objects whose values are BigInts", () => {
  const source = `
    const wrap = (name, value) => ({ valueOf() { console.log(name); return value; } });
    const two = BigInt(2), zero = -0, minusOne = -1;
    console.log(wrap("base", two) ** wrap("exponent", two), Object(two) ** two, zero ** minusOne);`;
  /** @type {string[]} */
  const lines = [];
  const log = (/** @type {unknown[]} */ ...values) => lines.push(values.join(" "));
  vm.runInNewContext(transform(source, { target: "es5" }).code, { console: { log } });
  assert.deepEqual(lines, ["base", "exponent", "4 4 -Infinity"]);
});
