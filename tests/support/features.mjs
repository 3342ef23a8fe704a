// Each piece of syntax that a target may lack: the edition that brought it, what `check` calls it,
// and a script that sets `ok` on an engine that has it. A script needs as little else as it can.

/** @typedef {{edition: number, title: string, script: string}} Feature */

/** @param {number} edition @param {Record<string, string>} scripts by title @returns {Feature[]} */
const since = (edition, scripts) =>
  Object.entries(scripts).map(([title, script]) => ({ edition, title, script }));

const raw = String.raw;

export const features = [
  ...since(2015, {
    "arrow functions": `ok = (function () { return (() => this.a + arguments[0])(5); }).call({ a: 1 }, 2) === 3;`,
    "`let` and `const`": `var f = []; for (let i = 0; i < 2; i++) f.push(function () { return i; }); ok = f[0]() === 0;`,
    "functions in blocks": `ok = (function () { "use strict"; { function f() {} } return typeof f === "undefined"; })();`,
    classes: `ok = typeof class {} === "function";`,
    "computed keys": `ok = { ["a" + 1]: 2 }.a1 === 2;`,
    "shorthand properties and methods": `var a = 1, o = { a, f() { return typeof f; } }; ok = o.a === 1 && o.f() === "undefined";`,
    "duplicate keys": `ok = (function () { "use strict"; return { get a() {}, a: 1, a: 2 }.a === 2; })();`,
    "`super` in objects": `ok = { get a() { return super.toString; } }.a === {}.toString;`,
    destructuring: `var [a = 1] = [], { b } = { b: 2 }, [c] = "\\ud83d\\ude00"; ok = a + b + c.length === 5;`,
    "default and rest parameters": `function f(a = 1, ...b) { try { (function (c = d, d) {})(); } catch (e) { return a + b.length; } } ok = f() === 1;`,
    "`for...of`": `for (var c of "\\ud83d\\ude00") ok = c.length === 2;`,
    "spread in arrays and calls": `ok = Math.max(...[1, ...[2]]) === 2;`,
    templates: "ok = `${{ toString: function () { return 1; }, valueOf: function () { return 2; } }}` === '1';",
    "`new.target`": `function F() { ok = new.target === F; } new F();`,
    generators: `function* g() { try { String(yield 1); } finally { ok = true; } } var i = g(); i.next(); i["return"]();`,
    "binary and octal numbers": `ok = 0b11 + 0o7 === 10;`,
    "`\\u{...}` in strings": raw`ok = "\u{1F600}" === "\ud83d\ude00";`,
    "astral characters and `\\u{...}` in names": raw`var 𠮷 = { \u{61}: 1 }; ok = \u{20BB7}.a === 1;`,
    "the flag `y`": `ok = !/b/y.test("ab");`,
    "the flag `u`": raw`ok = /^.$/u.test("\ud83d\ude00");`,
  }),
  ...since(2016, {
    "`**`": `var a = 2; a **= 2; ok = a ** 2 === 16;`,
    "a pattern after `...`": `var [...[a]] = [1]; ok = a === 1;`,
  }),
  ...since(2017, {
    "async functions": `ok = typeof (async function () { await 1; })().then === "function";`,
    "trailing commas in parameters and calls": `ok = (function (a,) { return a; })(true,);`,
  }),
  ...since(2018, {
    "async generators and `for await`": `ok = typeof (async function* () {})().next === "function";`,
    "spread and rest in objects": `ok = { ...{ a: 1 } }.a === 1;`,
    "invalid escapes in tagged templates": "ok = (function (s) { return s[0] === undefined; })`\\u`;",
    "the flag `s`": raw`ok = /./s.test("\n");`,
    "named groups": `ok = /(?<a>b)/.exec("b").groups.a === "b";`,
    "`\\p{...}`": raw`ok = /\p{Lu}/u.test("A");`,
    lookbehind: `ok = /(?<=a)b/.test("ab");`,
  }),
  ...since(2019, {
    "`catch` without a binding": `try { throw 1; } catch { ok = true; }`,
    "line separators in strings": `ok = "\u2028".length === 1;`,
  }),
  ...since(2020, {
    "`?.`": `var a; ok = a?.b.c === undefined;`,
    "`??`": `ok = (0 ?? 1) === 0;`,
    "BigInt literals": `ok = String(1n) === "1";`,
  }),
  ...since(2021, {
    "logical assignment": `var a; a ||= 1; a &&= 2; a ??= 3; ok = a === 2;`,
    "separators in numbers": `ok = 1_0 + 0x1_0 + 1_0.0_0e0_1 === 126;`,
  }),
  ...since(2022, {
    "class fields": `ok = new (class { a = 1; })().a === 1;`,
    "private methods": `ok = new (class { #a() { return true; } b() { return this.#a(); } })().b();`,
    "`#name in`": `ok = new (class { #a; b() { return #a in this; } })().b();`,
    "static blocks": `(class { static { ok = true; } });`,
    "the flag `d`": `ok = /a/d.exec("a").indices[0][1] === 1;`,
  }),
  ...since(2023, { hashbangs: `#!/bin/sh\nok = true;` }),
  ...since(2024, { "the flag `v`": `ok = /[[a-z]--a]/v.test("b");` }),
  ...since(2025, {
    "modifiers in regular expressions": `ok = /(?i:a)/.test("A");`,
    "duplicate group names": `ok = /(?<a>b)|(?<a>c)/.exec("c").groups.a === "c";`,
  }),
  ...since(2026, { "`using`": `{ using a = null; ok = true; }` }),
];
