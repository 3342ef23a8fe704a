// What the programs in tests/cases cannot show of classes: lines, bundling, refusals and native parents.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { unwait } from "../support/command.mjs";
import { lower, printed } from "../support/lowering.mjs";
import { requireTool } from "../support/toolchains.mjs";

const COMMENTED = `class A extends Object { // 1
  a = 1; // 2
  /* 3 */ #b = [
    2, // 4
  ];
  constructor() { // 6
    super(); // 7
  }
  static c = 3; // 9
  /* 10 */ get #d() {}
  m() { return this. // 11
    #b; } // 12
  static { /* 13 */ }
} // 14
`;

const LIBRARY = `
export function add(a, b) { return a + b; }
export class Base { #a = "dropped"; static #b = 1; static c = ["dropped"]; #m() {} get x() { return this.#a; } }
export class Kid extends Base { y = "dropped"; m() { return super.x; } }
export default class { static z = "dropped"; }
`;

for (const target of ["es5", "es2015"]) {
  describe(`classes at ${target}`, () => {
    it("keeps each comment on its line", () => {
      /** @param {string} code */
      const numbers = (code) => code.split("\n", 14).map((line) => /\/[/*] (\d+)/.exec(line)?.[1]);
      assert.deepEqual(numbers(lower(COMMENTED, "--target", target)), numbers(COMMENTED));
    });

    it("can be dropped by a bundler, unless they run code", () => {
      /** @param {string} source */
      const shaken = (source) =>
        requireTool("esbuild").transformSync(lower(source, "--target", target).replace(/^export (default )?/gm, ""), {
          treeShaking: true,
          minify: true,
          format: "esm",
        }).code;
      assert.equal(shaken(LIBRARY), "");
      assert.match(shaken("export class A { static { register(this); } }"), /register/);
      assert.match(shaken("export class A extends mixin() { #a; }"), /mixin/);
    });

    it("extends a native class, and is extended by one", () => {
      const lowered = lower("class Middle extends Native { #a = 2; constructor() { super(1); } a() { return this.#a; } }", "--target", target);
      const code = `class Native { constructor(n) { this.n = n; this.by = new.target.name; } }
        ${lowered}
        class Last extends Middle {}
        const last = new Last();
        console.log(last.n, last.a(), last.by, last instanceof Last);`;
      assert.equal(printed(code), "1 2 Last true\n");
    });

    it("handles 5,000 private members", () => {
      const members = Array.from({ length: 2500 }, (_, n) => `#f${n} = ${n}; #m${n}() { return this.#f${n}; }`);
      const source = `class A { ${members.join("\n")} last() { return this.#m2499(); } } console.log(new A().last());`;
      assert.equal(printed(lower(source, "--target", target)), "2499\n");
    });
  });
}

it("classes need no WeakMap, Reflect, Symbol or way to set a prototype", () => {
  const source = `
    class Failure extends Error { #code = 4; static kind() { return "failure"; } get code() { return this.#code; } }
    class Missing extends Failure { static kind() { return "missing " + super.kind(); } }
    class List extends Array { first() { return this[0]; } }
    class Stack extends List { top() { return super.first(); } }
    const error = new Missing("gone"), stack = new Stack(7, 8);
    console.log(error instanceof Missing, error.message, error.code, Missing.kind(), Object.keys(Stack).length);
    console.log(Array.isArray(stack), stack.first(), stack.top(), Object.keys(stack).join());`;
  const bare = `var WeakMap, Reflect, Symbol; delete Object.setPrototypeOf; delete Object.prototype.__proto__;`;
  const code = `(function () { ${bare} ${lower(source, "--target", "es5")} })();`;
  assert.equal(printed(code), "true gone 4 missing failure 0\ntrue 7 7 0,1\n");
});

describe("what cannot be lowered in a class is refused by name", () => {
  /** @type {[string, RegExp][]} */
  const refusals = [
    ['class A { #a; m() { eval("this.#a"); } }', /`eval` that may use a private name/],
    ['class A { m() { eval("super.m"); } }', /`eval` that may use `super`/],
    ["class A extends B { constructor(code) { super(); eval(code); } }", /the `this` of a derived class/],
    ['class A { a = eval("arguments"); }', /`arguments` in a field/],
    ["async (o) => class { #a; [await o.#a]() {} }", /a private name in a key before a suspension/],
    ["async () => class A extends (await f(() => A)) {}", /the name of a class, before a suspension/],
    ['"use strict"; function F(F) { new.target; }', /`new.target` in a function whose name/],
  ];
  for (const [input, message] of refusals) {
    it(input, () => {
      const { status, stderr } = unwait(["-", "--target", "es5"], { input });
      assert.equal(status, 1);
      assert.match(stderr, message);
    });
  }
});

describe("a strict write to `super` that would become sloppy is refused by name", () => {
  /** @type {[string, string, RegExp][]} */
  const refusals = [
    ["({ async m() { class A { [super.a = await 1]() {} } } })", "generator", /a strict write to `super`/],
    ['({ async m() { await 1; () => { "use strict"; super.a = 1; }; } })', "generator", /a strict write to `super`/],
    ['({ m() { async () => { "use strict"; super.a = await 1; }; } })', "generator", /a strict write to `super`/],
    ["({ async m() { class A { [super.a = await 1]() {} } } })", "state-machine", /a write to `super` before a suspension/],
  ];
  for (const [input, form, message] of refusals) {
    it(`${input} as a ${form}`, () => {
      const { status, stderr } = unwait(["-", "--form", form], { input });
      assert.equal(status, 1);
      assert.match(stderr, message);
    });
  }
});
