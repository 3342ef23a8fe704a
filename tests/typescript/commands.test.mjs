// TypeScript files in each command, as a user meets them.
import assert from "node:assert/strict";
import { readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { transform } from "unwait";
import { binary, FORMS, listFiles, readText, repeat, run, temporaryDirectory, unwait } from "../support/command.mjs";

const TYPED = "export const a: number = 1;\n";

describe("directories", () => {
  const files = Object.fromEntries(
    ["a.ts", "b.mts", "d.tsx", "e.d.ts"].map((name) => [`src/${name}`, TYPED]),
  );

  it("outputs get JavaScript's extensions, and declaration files are skipped", () => {
    const cwd = temporaryDirectory({ ...files, "src/c.cts": "export = 1 as 1;" });
    assert.equal(unwait(["src", "-x", ".ts,.mts,.cts,.tsx", "-d", "lib"], { cwd }).status, 0);
    assert.deepEqual(listFiles(join(cwd, "lib")).sort(), ["a.js", "b.mjs", "c.cjs", "d.jsx"]);
    assert.equal(readText(cwd, "lib/a.js"), "export const a = 1;\n");
    assert.equal(readText(cwd, "lib/c.cjs"), "module.exports = 1;");
    assert.equal(unwait(["src/a.ts", "src/e.d.ts", "-d", "named"], { cwd }).status, 0);
    assert.deepEqual(listFiles(join(cwd, "named")), ["a.js"]);
  });

  it("--copy-files copies what is not selected under its own name", () => {
    const cwd = temporaryDirectory(files);
    unwait(["src", "-x", ".ts", "-d", "lib", "--copy-files"], { cwd });
    assert.deepEqual(listFiles(join(cwd, "lib")).sort(), ["a.js", "b.mts", "d.tsx", "e.d.ts"]);
  });

  it("a link leads to its file's output, whether that is renamed or copied", () => {
    const cwd = temporaryDirectory(files);
    for (const name of ["a.ts", "b.mts", "e.d.ts"]) symlinkSync(name, join(cwd, `src/to-${name}`));
    for (const [output, extension, ...options] of [["lib", "js"], ["esm", "mjs", "--out-file-extension", "mjs"]]) {
      unwait(["src", "-x", ".ts", "-d", output, "--copy-files", ...options], { cwd });
      for (const name of [`a.${extension}`, "b.mts", "e.d.ts"])
        assert.equal(readlinkSync(join(cwd, output, `to-${name}`)), name);
    }
  });

  it("one with only TypeScript gets a hint", () => {
    const cwd = temporaryDirectory(files);
    assert.match(unwait(["src", "-d", "lib"], { cwd }).stderr, /help: .* add `-x \.ts/);
    assert.match(unwait(["check", "src"], { cwd }).stderr, /help: .* add `-x \.ts/);
  });

  it("so does one with JavaScript too, unless -x has chosen", () => {
    const cwd = temporaryDirectory({ "src/a.ts": TYPED, "src/b.js": "" });
    const { stderr } = unwait(["src", "-d", "copied", "--copy-files"], { cwd });
    const [, extensions] = /help: .* add `-x (.*)`/.exec(stderr) ?? assert.fail(stderr);
    unwait(["src", "-d", "lib", "-x", extensions], { cwd });
    assert.deepEqual(listFiles(join(cwd, "lib")).sort(), ["a.js", "b.js"]);
    assert.match(unwait(["check", "src"], { cwd }).stderr, /help: .* add `-x \.js/);
    assert.doesNotMatch(unwait(["check", "src", "-x", ".js"], { cwd }).stderr, /help/);
  });

  it("two inputs for one output are refused", () => {
    const cwd = temporaryDirectory({ "src/a.ts": TYPED, "src/a.js": "" });
    const { status, stderr } = unwait(["src", "-x", ".ts,.js", "-d", "lib"], { cwd });
    assert.notEqual(status, 0);
    assert.match(stderr, /a\.js.*a\.ts|a\.ts.*a\.js/);
  });
});

describe("transform()", () => {
  it("leaves JavaScript under a .ts name as it is", () => {
    const code = 'import a from "a";\nexport default a < 1 ? (a) : b => b;\n';
    assert.equal(transform(code, { filename: "a.ts" }).code, code);
  });

  it("drops an import whose name is used only for a member of an enum or a namespace", () => {
    const source = `import { A, B } from "types";
      enum E { A, Default = A }
      namespace N { export const B = 1; }
      namespace N { export const c = B; }`;
    assert.doesNotMatch(transform(source, { filename: "a.ts" }).code, /import/);
  });

  it("keeps lines and comments, and leaves no blanks behind", () => {
    const source = `import { a, B, c } from "a"; // one
interface I {
  a: 1;
}
class K<T> extends a<T> implements I {
  declare x: B;
  private y?: T = (c as any).d; /* two */
  f(): void;
  f(this: K<T>, b?: 1): void {}
}
`;
    const expected = `import { a, c } from "a"; // one



class K extends a {

  y = c.d; /* two */

  f(b) {}
}
`;
    assert.equal(transform(source, { filename: "a.ts" }).code, expected);
  });

  it("gives nothing for a declaration file", () => {
    assert.equal(transform("export const a: 1;", { filename: "a.d.ts" }).code, "");
  });

  for (const form of FORMS) {
    it(`maps the ${form} form back to the TypeScript`, () => {
      const source = "enum E { A }\nasync function f<T>(a: T): Promise<T> { await <T>marked(a); }\n";
      const { code, map } = transform(source, { filename: "a.ts", form, sourceMap: true });
      const before = code.slice(0, code.indexOf("marked")).split("\n");
      const place = { line: before.length, column: before[before.length - 1].length };
      const { line, column } = originalPositionFor(new TraceMap(JSON.stringify(map)), place);
      assert.deepEqual([line, column], [2, source.split("\n")[1].indexOf("marked")]);
      assert.deepEqual(map?.sourcesContent, [source]);
    });
  }
});

it("keeps `module.exports` apart from a variable named `let`, and from a comment", () => {
  for (const source of ["var let = 1; let\nexport = let", "var let = 1; export = let; let", "export = 1; 2 //\0", "var let, a; let<T>\na = 1; export = a"]) {
    const module = {};
    new Function("module", transform(source, { filename: "a.cts" }).code)(module);
    assert.deepEqual(module, { exports: 1 });
  }
});

it("keeps a rewritten declaration apart from a variable named `let`", () => {
  for (const declaration of ["export const a = 1", "export import a = M.b", "export async function a() {}", "export let a = 1", "export enum a {}"]) {
    const source = `var let; namespace M { export const b = 1 } namespace N { let\n${declaration} } { let\nenum E {} }`;
    const { code } = transform(source, { filename: "a.cts", target: "esnext" });
    assert.ok(new Function(`${code}; return N.a;`)(), declaration);
  }
});

it("refuses a .cts file that would not be CommonJS", () => {
  const strip = (/** @type {string} */ source) => transform(source, { filename: "a.cts", target: "esnext" }).code;
  assert.throws(() => strip('import { T } from "t"; export const a: T = 1;'), /1:24: .*cannot lower `import` and `export` to CommonJS/);
  assert.equal(strip('import { T } from "t"; export type U = T; let a: U;').trim(), "let a;");
});

describe("assigned fields beside one that stays whole", () => {
  const options = { filename: "a.ts", target: "esnext", useDefineForClassFields: false };

  it("are set in the order of the source", () => {
    const source = `class A extends B {
      a = note("a")
      #_field_1 = note("b", this.a);
      [note("key")] = note("c", this.#_field_1);
      accessor d = note("d", this.key);
      e = note("e", this.d);
    }`;
    // Node has no `accessor`. A plain field is set at the same time.
    const code = transform(source, options).code.replace("accessor ", "");
    /** @type {string[]} */
    const notes = [];
    const note = (/** @type {string[]} */ ...words) => (notes.push(words.join("<")), words[0]);
    class B {
      set a(value) {
        note("setter", value);
      }
      get a() {
        return "a";
      }
    }
    new Function("B", "note", `${code}; new A();`)(B, note);
    assert.deepEqual(notes, ["key", "a", "setter<a", "b<a", "c<b", "d<c", "e<d"]);
  });

  it("are refused if that one could miss a parameter property", () => {
    const withValue = (/** @type {string} */ value) =>
      transform(`class A { @d a = ${value}; constructor(private b) {} }`, options).code;
    assert.throws(() => withValue("this.b"), /1:18: .*set before the parameter properties/);
    assert.match(withValue("f(() => this.b)"), /@d a = f\(\(\) => this.b\);/);
  });
});

describe("what an assigned field moves into a static block", () => {
  const strip = (/** @type {string} */ members) =>
    transform(`({ async *m() { class A { ${members} } } })`, { filename: "a.ts", target: "esnext", useDefineForClassFields: false }).code;

  it("is refused if it would mean something else there", () => {
    for (const [word, key] of [["this", "this.k"], ["this", "(() => this)()"], ["super", "super.k"], ["arguments", "arguments[0]"], ["new.target", "new.target"], ["await", "await k"], ["yield", "yield"]]) {
      for (const field of [`[${key}] = 1`, `static [${key}] = 1`, `[f(${key})]: T`]) {
        assert.throws(() => strip(field), new RegExp(`the key of an assigned field cannot use \`${word}\``), field);
      }
    }
    assert.throws(() => strip("static a = await"), /1:38: .*the value of an assigned field cannot use `await`/);
  });

  it("may use those words where they keep their meaning", () => {
    assert.match(strip("static a = [this.await, { await: super.b }]"), /static { this.a = \[this.await, { await: super.b }\]; }/);
    assert.match(strip("[f(function () { return this; })] = 1"), /static { _key_1 = f\(function/);
    assert.doesNotMatch(strip("[this.k]: T"), /this/);
  });
});

describe("errors have their place in the TypeScript", () => {
  /** `^` marks the place. @type {[string, RegExp][]} */
  const faults = [
    ["let a: ^= 1;", /unexpected `=`, expected a type/],
    ["let a: Map<K, V ^= 1;", /expected `,` or `>`/],
    ["interface I { a: 1 ^b: 2 }", /expected `;`/],
    ["type A = ^`a${B};", /unclosed template/],
    ["declare class A { a: 1 ^", /unexpected end of file, expected `}`/],
    ["declare function f(): void\n^{ a(); }", /unexpected `{`, expected `;`/],
    ["class A { #a; b = <any>^#a in c; }", /private name cannot be cast/],
    ["class A { #a; b = ^#a as any in c; }", /private name cannot be cast/],
    ["x = a<\nb> ^=> c;", /unexpected `=>`/],
    ["x = (a)^! => c;", /unexpected `!`/],
    ["f(a: number)^;", /expected `=>`/],
    ["class A { m(^@inject a) {} }", /decorators on parameters are not supported/],
    ["function f(private ^a) {}", /only a constructor's parameter/],
    ["class A extends B { ^constructor(public a) { if (a) super(); } }", /no place to assign/],
    ["export default ^await < 1;", /`await` cannot be a name in a module/],
    ["namespace N { ^export class {} }", /an export needs a name/],
    ["enum E { A = ^await 1 }", /enum cannot use `await`/],
    ["function* g() { enum E { A = ^yield } }", /enum cannot use `yield`/],
    ["function* g() { namespace N ^{ yield; } }", /namespace cannot use `yield`/],
    ["enum E { ^1 }", /named by a word or a string/],
    ["let E; enum ^E {}", /`E` is already declared/],
    ["namespace N { export ^default 1; }", /cannot have a default export/],
    ["namespace N { ^await 1; }", /namespace cannot use `await`/],
    ["namespace N { export var a; var ^a; }", /exported by all its declarations/],
    ["namespace N { { ^export const a = 1; } }", /top level of its namespace/],
    ["let a: number = 1; let ^a: string;", /`a` is already declared/],
    ["function f<T>(a: T): void { ^await a; }", /not async/],
    [`let a: ${"A<".repeat(1000)}^1${">".repeat(1000)};`, /deeper than the limit of 1000/],
  ];
  for (const [marked, message] of faults) {
    it(marked.slice(0, 70), () => {
      const input = marked.replace("^", "");
      const { status, stderr } = unwait(["check", "-", "--filename", "a.ts"], { input });
      assert.equal(status, 1);
      const lines = marked.slice(0, marked.indexOf("^") + 1).split("\n");
      assert.match(stderr, new RegExp(`^a.ts:${lines.length}:${lines.at(-1)?.length}: error: `));
      assert.match(stderr, message);
    });
  }
});

describe("running", () => {
  const cwd = temporaryDirectory({
    "main.ts": `import { Color, type Shape } from "./shapes.js";
import { Later, later } from "./later.ts";
import legacy from "./legacy.cjs";
import { index } from "./folder";
const shape: Shape = { color: Color.Red }, value: Later = await later<string>("later");
console.log(shape.color, value, legacy.name, index);`,
    "shapes.ts": "export enum Color { Red = 1 }\nexport interface Shape { color: Color }",
    "later.ts": "export type Later = string;\nexport const later = async <T>(v: T): Promise<T> => v;",
    "legacy.cts": 'import path = require("node:path");\nexport = { name: path.basename("a/b") };',
    "folder/index.ts": "export const index: 2 = 2;",
    "fails.ts": `interface Gone { a: string, b: string, c: string, d: string, e: string, f: string }
async function load<T extends Gone>(id: number): Promise<T> {
  await null;
  const kept: Gone | number = id; await null; throw new Error("failed " + kept);
}
load<Gone>(1);`,
  });

  it("run finds a.ts for ./a.js, ./a.ts and ./a", () => {
    const { stdout, stderr } = unwait(["run", "main.ts"], { cwd });
    assert.equal(stdout, "1 later b 2\n", stderr);
  });

  it("`export =` takes effect after the rest of its file", () => {
    const files = { "a.cts": "export = A;\nclass A {}", "b.cts": 'console.log(require("./a.cts").name);' };
    assert.equal(unwait(["run", "b.cts"], { cwd: temporaryDirectory(files) }).stdout, "A\n");
  });

  it("types in a JavaScript file get a hint", () => {
    const folder = temporaryDirectory({ "a.js": "let a: T;", "b.mjs": "export const a: T = 1;" });
    for (const file of ["a.js", "b.mjs"])
      assert.match(unwait(["run", file], { cwd: folder }).stderr, /help: this looks like TypeScript/);
  });

  it("types on standard input get a hint to name it", () => {
    const input = "let a: T;";
    for (const args of [["-", "-t", "es5"], ["check", "-"]]) {
      assert.match(unwait(args, { input }).stderr, /help: .*`--filename app\.ts`/);
      assert.equal(unwait([...args, "--filename", "app.ts"], { input }).status, 0);
    }
  });

  it("compile makes an executable", () => {
    assert.equal(unwait(["compile", "main.ts", "-o", "main"], { cwd }).status, 0);
    assert.equal(run(join(cwd, "main"), []).stdout, "1 later b 2\n");
  });

  it("explore runs it", () => {
    assert.match(unwait(["explore", "main.ts"], { cwd }).stdout, /1 later b 2/);
  });

  it("a stack has the author's line and column", () => {
    assert.match(unwait(["run", "fails.ts"], { cwd }).stderr, /fails\.ts:4:62\b/);
  });

  it("trace pauses on the author's lines", () => {
    const { stdout } = unwait(["trace", "fails.ts"], { cwd });
    assert.deepEqual(stdout.match(/\d+(?= +await suspends)/g), ["3", "4"]);
  });

  it("inspect shows the TypeScript, and its functions' lines", () => {
    const { stdout } = unwait(["inspect", "fails.ts", "--json"], { cwd });
    assert.match(stdout, /Promise<T>/);
    assert.match(stdout, /"name":\s*"load"[^}]*"line":\s*2\b/);
  });
});

describe("large and deep inputs", () => {
  /** @param {string} before @param {string} middle @param {string} after */
  const nest = (before, middle, after, depth = 900) => before.repeat(depth) + middle + after.repeat(depth);
  const N = 50_000;

  /** Each would take minutes if it were read in quadratic time. @type {[string, string, RegExp?][]} */
  const shapes = [
    ["comparisons in a list", `[${"a < b, ".repeat(N)}];`],
    ["a chain of comparisons", `${"a < ".repeat(N)}b;`],
    ["a union", `type A = ${repeat(N, (i) => `| "${i}"`)};`],
    ["a chain of conditional types", `type A = ${"B extends C ? D : ".repeat(N)} never;`],
    ["a chain of function types", `let a: ${"() => ".repeat(N)} void;`],
    ["nested generics", `f<${nest("A<", "B", ">")}>(); let a: ${nest("A<", "B", ">")};`],
    ["nested object types", `let a: ${nest("({ a: ", "B", " })", 450)};`],
    ["nested signatures", `let a: ${nest("(a: ", "B", ") => C")};`],
    ["nested casts", `${nest("(", "a", " as any).b", 5000)};`],
    ["a chain of casts", `a${" as any".repeat(N)}; ${"<any>".repeat(N)}a; a${"!".repeat(N)};`],
    ["an enum", `enum E { A0, ${repeat(N, (i) => `A${i + 1} = A${i} + 1,\n`)} }`],
    ["enums", repeat(N, (i) => `enum E${i % 100} { A${i} = 1 }\n`)],
    ["a namespace", `namespace N { ${repeat(N, (i) => `export let a${i} = a0;\n`)} }`],
    ["nested namespaces", nest("export namespace N { export let a = a; ", "", "}", 300)],
    ["imports", repeat(N, (i) => `import { a${i}, B${i} } from "a"\nlet b${i}: B${i} = a${i}\n`)],
    ["overloads", `${"function f(a: A): B\n".repeat(N)}function f() {}`],
    ["parameter properties", `class A { constructor(${repeat(N, (i) => `public a${i}: A,`)}) {} }`],
    ["fields", `class A { ${repeat(N, (i) => `a${i} = ${i}\n`)} } class B { ${repeat(N, (i) => `b${i} = 1\n`)} constructor() {} }`],
    ["arrows in conditionals", "a ? (b): C => d : e;\n".repeat(N)],
    ["namespaces past the limit", nest("namespace N { ", "f();", "}", 5000), /nested too deeply/],
    ["arrows in doubt past the limit", `${"a ? (b) : c => ".repeat(2000)}d;`, /add parentheses/],
  ];
  for (const [title, source, refusal] of shapes) {
    it(title, () => {
      const cwd = temporaryDirectory({ "a.ts": source });
      const script = 'ulimit -s 1024; exec "$0" a.ts --target esnext --use-define-for-class-fields false -o a.js';
      const { status, stderr } = run("sh", ["-c", script, binary], { cwd });
      if (refusal) assert.match(stderr, refusal);
      assert.equal(status, refusal ? 1 : 0, stderr);
    });
  }
});
