// Our output beside tsc's, for modules, real packages and random programs.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";
import { transform } from "unwait";
import { fuzzTypeScript } from "../fuzz/typescript.mjs";
import { listFiles, packages, readText } from "../support/command.mjs";
import { compileWithTsc, structureOf } from "./oracle.mjs";
import { typeScriptPackages } from "./packages.mjs";

/** @param {string} source @param {string} filename @param {{verbatimModuleSyntax?: boolean}} [options] */
function assertLikeTsc(source, filename, options) {
  const { code } = transform(source, { filename, target: "esnext", ...options });
  // acorn cannot read decorators, so tsc lowers those of both.
  const hasDecorators = /^\s*@\w/m.test(source);
  const lowering = hasDecorators && { target: "es2022" };
  const actual = hasDecorators ? compileWithTsc(code, filename, { ...lowering }) : code;
  const expected = compileWithTsc(source, filename, { ...options, ...lowering });
  assert.ok(expected !== undefined, `tsc refuses ${filename}`);
  assert.equal(structureOf(actual ?? ""), structureOf(expected), `${filename} gives:\n${code}`);
}

const MODULES = `
import a from "a"; import * as b from "b"; import { c } from "c"; import "d"; import {} from "e"; let x: a | b.B | c;
import a, { b, c as d, "e f" as e, type F, type G as H } from "a"; use(d); let x: a;
import a, { b, type C } from "a"; use(a);
import a, * as b from "a"; import c, * as d from "c"; use(a, d);
import { a, b, c, d } from "a" with { type: "json" }; use({ a }, typeof c);
import { a, b } from "a"; function f(a) { return a; } class K { m() { let b; return b; } } use(f);
import { a } from "a"; { let a; } use(a);
import { a } from "a"; a: for (;;) break a; use({ a: 1 }.a);
import { a } from "a"; function f(b: typeof a): void; function f() {}
import { a, b } from "a"; export { a, b as c };
import { a } from "a"; export default a;
import type a from "a"; import type * as b from "b"; import type { c } from "c"; export { a, c }; export default b;
import type from "a"; import type2, { type as, type as as, type as as as2 } from "b"; use(type, type2);
import { type } from "a"; import { type as b } from "b"; use(type, b);
export type { A } from "a"; export type * from "b"; export type * as c from "c"; export { type D, e } from "d";
export { type A } from "a"; export * from "b"; export * as c from "c";
interface A {} type B = 1; const c = 1; export { A, B as D, c }; export default A;
interface A {} const A = 1; export { A }; export default A;
type A = 1; function f(A) {} export { A, f };
export interface A {} export type B = 1; export declare const c: 1; export declare class D {}
export default interface A {}
export default abstract class<T> {} export abstract class B {}
export function f(): void; export function f() {} export default function g(): void; export default function g() {}
export namespace A { export const a = 1; } export namespace A { export const b = a; } export namespace T { export type U = 1; }
export class A {} export namespace A { export function f() {} }
namespace T { export interface I {} } export { T };
import * as a from "a"; import b = a.b; import c = b.c; import unused = a.d; use(c);
import * as a from "a"; import b = a.b; let x: b;
import * as a from "a"; function f() {} function f(): void; import b = a.b; use(b);
import * as a from "a"; export import b = a.b;
import a = require("a"); import b = require("b"); import type c = require("c"); use(a); let x: b;
class A {} export = A;
declare global { var a: 1; } declare module "b" { export default 1; } declare module "c"; export as namespace D; export {};
`;

const CORNERS = `
class A extends (B as any)<T> {}
class A extends f<T>() {}
const a = class<T> implements I {}; const b = class implements I {}; const c = class extends B implements I {}
for (const a: T of b); for (let i: number = 0;;); for (var k in o as any); for (using r: T of x);
try {} catch ({a}: any) {}
let x: typeof import("a", {with: {"resolution-mode": "import"}});
const f = async <T>(a: T) => a, g = async<T>(a), h = async < b;
let a: unique symbol, b: readonly (readonly T[])[], c: asserts, d: abstract, e: new () => T, f: (typeof a)[number];
function f(a?, ...[b, c]: T): asserts this is string {} function g(): asserts is string {} function h(asserts): asserts is string {}
type A = B extends C ? D : E; type F<T> = { [K in keyof T]+?: 1 }; type G = { get(): 1; set: 2; new: 3; new(): 4; readonly?: 5 };
a ? (b) => c : d; a ? (b): c => d : e; a ? (b, c) : d => e; a ? ({b}): c => d : e; a ? (b = 1) : c; a ? async (b) : c;
switch (a) { case (b): c; case d ? (e) : f: break; }
label: for(;;) { type X = 1; break label }
if (a) type X = 1; else interface Y {}
export default <T>(a: T) => a
export default <any>function () {}
export default (async function () {} as any)
export default enum_ as T;
abstract class A { abstract x; abstract readonly y?: 1; constructor(private readonly a = 1, public b?) {} static { type T = 1 } }
class A { static async *[Symbol.iterator]<T>(): X {} get?(): 1; set?: 2; static?; async?(): void; "a"?: 1; 1?: 2; #p?: 1; #q!: 2 }
class A { public static override async foo() {} private get x() {} protected set x(v) {} readonly [a] = 1; public *g() {} }
var v = { m<T>(this: T): void {}, get a(): T {}, set a(v: T) {}, async *g<T>(): U {}, [k]<T>() {} }
function* g() { yield <T>a; yield* <T>b; yield a as T; const c = yield<T>(d) }
async function f() { await <T>a; await a!; (await a)!; await using r: T = x; for await (const a: T of b); }
namespace A { export abstract class B {} export async function* c() {} export declare function d(); export interface E {} }
module A.B { export var a } 
import x, * as y from "a"; export { x as default, y as "a b" }
import json from "./a.json" with { type: "json" }; export default json satisfies T
function f<T extends (a: A) => B = () => void,>() {} f<-1>(); f<"a">(); f<{a: 1}>(); f<[1]>(); f<typeof a>(); f<new () => T>();
(a as any) = 1; [a as any, b!] = c; ({ a: b as any, c: d! = 1 } = e); (<any>a)++; for ((a as any) in b); for (a! of b);
const a = (b: T): b is U => c, d = (): void => {}, e = ({f}: G, [h]?: I, ...j: K[]): L<M> => n, o = (p?) => q;
let get: T, set: U, async: V, of: W, type: X, declare: Y, module: Z, global: A; module.exports = global; type = 1; declare(a); namespace.a; abstract + 1
`;

const JSX = `
import React from "react"; import { A, B, c } from "a"; const a = <A<string> b={1 as number}><c.d /></A>; let x: B;
/** @jsx h */ import { h, g } from "a"; const f = <T,>(v: T) => <p>{v!} as text</p>, e = <T extends U>(v: T) => v;
import React from "react"; export const a = 1;
/** @jsxs a */ /** @jsx\th */ /** @jsxfrag  F */ import { h, F, a } from "a"; const b = <p><></></p>;
const a = <T extends="b">c</T>;
`;

describe("imports and exports are kept and dropped as by tsc", () => {
  for (const source of MODULES.trim().split("\n")) it(source, () => assertLikeTsc(source, "a.ts"));
  for (const source of JSX.trim().split("\n")) it(source, () => assertLikeTsc(source, "a.tsx"));

  it("with verbatimModuleSyntax", () => {
    const source = `import a, { b, type C } from "a"; import { type D } from "d"; import type E from "e";
      import {} from "f"; export { type G } from "g"; export type { H } from "h";`;
    assertLikeTsc(source, "a.ts", { verbatimModuleSyntax: true });
  });
});

describe("corners of the syntax come out as from tsc", () => {
  for (const source of CORNERS.trim().split("\n")) it(source, () => assertLikeTsc(source, "a.ts"));

  it("a cast after a statement with no semicolon", () =>
    assertLikeTsc("set: for (;;) break set\n<A>\n<B>(e) >>> f\nlet a\n<A>[a].b", "a.ts"));

  it("accessors", () => {
    const source = "class A { accessor a?: T; static accessor b!: T; abstract accessor c: T }";
    const { code } = transform(source, { filename: "a.ts", target: "esnext" });
    assert.equal(code, "class A { accessor a; static accessor b; }");
  });
});

describe("the sources of real packages come out as from tsc", () => {
  for (const name of typeScriptPackages) {
    it(name, () => {
      const directory = join(packages, name, "src");
      const files = listFiles(directory).filter((file) => /(?<!\.d)\.ts$/.test(file));
      assert.ok(files.length > 10);
      for (const [index, file] of files.entries()) {
        const source = readText(directory, file);
        // tsc folds the values of enums, and is too slow to be asked about every file each time.
        const isCompared = process.env.ALL_FILES || index % 8 === 0;
        if (!isCompared || /^\s*(export )?(const )?enum /m.test(source)) transform(source, { filename: file, parse: "whole" });
        else assertLikeTsc(source, file);
      }
    });
  }
});

it("random programs with random types come out as from tsc", () => {
  const { compared, faults } = fuzzTypeScript({ from: 1, count: 100 });
  assert.deepEqual(faults, []);
  assert.ok(compared > 70, `only ${compared} programs were compared`);
});
