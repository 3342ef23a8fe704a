// What lowered code costs in a bundle.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";
import { promisify } from "node:util";
import { createContext, runInContext } from "node:vm";
import { readText, run, temporaryDirectory } from "../support/command.mjs";
import { forms, lower, printed } from "../support/lowering.mjs";
import { requireTool } from "../support/toolchains.mjs";

const bundlers = {
  async Rollup(entry) {
    const bundle = await requireTool("rollup").rollup({ input: entry });
    return (await bundle.generate({ format: "iife" })).output[0].code;
  },
  async esbuild(entry) {
    const options = { entryPoints: [entry], bundle: true, minify: true, write: false };
    return (await requireTool("esbuild").build(options)).outputFiles[0].text;
  },
  async webpack(entry, mode = "production") {
    const path = temporaryDirectory();
    const stats = await promisify(requireTool("webpack"))({ mode, devtool: false, entry, output: { path } });
    assert.ok(!stats.hasErrors(), String(stats));
    return readText(path, "main.js");
  },
};

const LIBRARY = `
export function add(a, b) { return a + b; }
export async function load(url) { return (await url) + "dropped"; }
export async function pattern({ url }) { await url; return (await url) + "dropped"; }
export async function* items() { yield await "dropped"; }
export const arrow = async (x) => (await x) + "dropped";
export const expression = async function named(x) { return (await x) + "dropped"; };
export class Store { async get(x) { return (await x) + "dropped"; } static async *all() { yield "dropped"; } }
export const object = { async get(x) { return (await x) + "dropped"; } };
export default async function () { return await "dropped"; }
`;

const TWO_AWAITS = "async function load(url) { const response = await fetch(url); return await response.json(); }";
const BUDGETS = { generator: [400, 1000], "state-machine": [800, 1400] };

for (const [form, options] of Object.entries(forms)) {
  const entryFor = (main) =>
    join(temporaryDirectory({ "library.mjs": lower(LIBRARY, ...options), "main.mjs": main }), "main.mjs");

  describe(`${form} form`, () => {
    it("one function with two awaits fits its budget, minified with its helpers", () => {
      const sizes = [`${TWO_AWAITS} load("/"); export {};`, `export ${TWO_AWAITS}`].map(
        (source) => requireTool("esbuild").transformSync(lower(source, ...options), { minify: true, format: "esm" }).code.trim().length,
      );
      assert.ok(sizes.every((size, index) => size <= BUDGETS[form][index]), `${sizes} bytes`);
    });

    for (const [name, bundle] of Object.entries(bundlers)) {
      it(`${name} drops all that is not imported, and the helpers`, async () => {
        const code = await bundle(entryFor('import { add } from "./library.mjs"; console.log(add(1, 2));'));
        assert.doesNotMatch(code, /dropped|Promise|Object/);
        assert.equal(printed(code), "3\n");
      });

      it(`${name} keeps the tag and the text of what is imported`, async () => {
        const entry = entryFor(`
          import anonymous, { load, pattern, items, arrow, expression, Store, object } from "./library.mjs";
          const functions = [anonymous, load, pattern, arrow, expression, new Store().get, object.get, items, Store.all];
          console.log(functions.map((fn) => fn[Symbol.toStringTag] + fn.constructor.name).join());
          const sent = [load, pattern, arrow, expression].map((fn) => "(" + fn + ")({ url: 1, toString: () => 'is ' })");
          globalThis.elsewhere = "Promise.all([" + sent + "])";`);
        const after = ';require("node:vm").runInNewContext(elsewhere).then((all) => console.log(all.join()))';
        const original = temporaryDirectory({ "library.mjs": LIBRARY, "main.mjs": readText(entry) });
        const expected = run(process.execPath, ["-e", `import("./main.mjs").then(() => { ${after} })`], { cwd: original });
        assert.match(expected.stdout, /^AsyncFunction.*\nis dropped,1dropped/, expected.stderr);
        assert.equal(printed((await bundle(entry)) + after), expected.stdout);
      });
    }

    it("a script that is one IIFE, or a webpack bundle, adds nothing to the global object", async () => {
      const main = "async function* all() { yield await 1; } (async () => { for await (const x of all()) done(x, all); })();";
      const entry = join(temporaryDirectory({ "main.js": main }), "main.js");
      for (const script of [`(function () { ${main} })();`, await bundlers.webpack(entry, "development")]) {
        const context = createContext({});
        const result = new Promise((resolve) => (context.done = resolve));
        const keys = () => runInContext("Reflect.ownKeys(globalThis).map(String).join()", context);
        const before = keys();
        runInContext(lower(script, ...options), context);
        assert.equal(await result, 1);
        assert.equal(keys(), before);
      }
    });
  });
}
