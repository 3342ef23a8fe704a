// The integrations that lower a module at a time, each with the real tool.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { vite } from "unwait/plugin";
import { newNode, readText, run } from "../support/command.mjs";
import { openInChromium } from "../support/sites.mjs";
import { findUnlowered } from "../support/syntax.mjs";
import { project, requireTool } from "../support/toolchains.mjs";

// The text of a class shows whether its method is lowered.
const PROBE = "!/await 7/.test(String(class { async method() { await 7; } }))";

function runNode(cwd, args, env, node = process.execPath) {
  const own = { ...process.env, NODE_TEST_CONTEXT: undefined, NO_COLOR: "1", ...env };
  const { stdout, stderr } = run(node, args, { cwd, env: own });
  return stdout + stderr;
}

test("Jest hoists a mock with an async factory, and maps failures and coverage", () => {
  const cwd = project({
    "package.json": JSON.stringify({
      jest: { cacheDirectory: "cache", transform: { "\\.[jt]s$": ["unwait/jest", { form: "state-machine" }] } },
    }),
    "price.js": "exports.price = async () => 1;",
    "total.ts": `const { price } = require("./price");
      exports.total = async (count: number): Promise<number> => {
        if (!count)
          throw new Error("empty");
        return count * (await price());
      };`,
    "total.test.js": `const { total } = require("./total");
      jest.mock("./price", () => ({ price: async () => await 21 }));
      test("mocked", async () => expect([await total(2), ${PROBE}]).toEqual([42, true]));
      test("fails", async () => {
        await null; expect(1).toBe(2);
      });`,
  });
  const output = runNode(cwd, ["node_modules/jest/bin/jest.js", "--coverage", "--no-watchman"]);
  assert.match(output, /Tests: +1 failed, 1 passed/);
  assert.match(output, /total\.test\.js:5:31/);
  assert.match(output, /total\.ts .*\| 4 *$/m);
});

test("Vitest", () => {
  const cwd = project({
    "vitest.config.mjs": `import unwait from "unwait/plugin";
      export default { cacheDir: "cache", plugins: [unwait.vite({ form: "state-machine" })] };`,
    "price.ts": "export const price = async () => 1;",
    "total.test.ts": `import { expect, test, vi } from "vitest";
      import { price } from "./price";
      vi.mock("./price", async () => ({ price: async (): Promise<number> => await 21 }));
      test("mocked", async () => expect([await price(), ${PROBE}]).toEqual([21, true]));
      test("fails", async () => {
        await null; expect(1).toBe(2);
      });`,
  });
  const output = runNode(cwd, ["node_modules/vitest/vitest.mjs", "run", "--configLoader", "native"]);
  assert.match(output, /Tests +1 failed \| 1 passed/);
  assert.match(output, /total\.test\.ts:6:31/);
});

test("Vitest runs a top-level await that the target lacks", () => {
  const cwd = project({
    "vitest.config.mjs": `import unwait from "unwait/plugin";
      export default { cacheDir: "cache", plugins: [unwait.vite({ target: "es5", topLevelAwait: "wrap" })] };`,
    "price.js": `export const price = await 21, isLowered = ${PROBE};`,
    "price.test.js": `import { expect, test } from "vitest";
      import { isLowered, price } from "./price";
      test("price", () => expect([price, isLowered]).toEqual([21, true]));`,
  });
  const output = runNode(cwd, ["node_modules/vitest/vitest.mjs", "run", "--configLoader", "native"]);
  assert.match(output, /Tests +1 passed/);
});

test("Vite's dev server", async (context) => {
  const root = project({
    "index.html": '<link rel="stylesheet" href="/a.css"><body><script type="module" src="/main.ts"></script>',
    "a.css": "p { color: red; } /* async function */",
    "main.ts": `const text: boolean = await ${PROBE}; document.body.innerHTML = '<p id="done">' + text;`,
  });
  const { createServer } = await import(requireTool.resolve("vite"));
  const server = await createServer({
    root,
    configFile: false,
    logLevel: "silent",
    plugins: [vite()],
    server: { host: "127.0.0.1", port: 0 },
  });
  context.after(() => server.close());
  await server.listen();
  assert.equal(await openInChromium(server.resolvedUrls.local[0]), "true");
});

for (const bundler of ["webpack", "@rspack/core"]) {
  test(`the loader, in ${bundler}`, async () => {
    const context = project({
      "main.js": 'import { fail } from "./fail.ts"; fail(1);',
      "fail.ts": "export async function fail(n: number) {\n  await n;\n  throw new Error(String(n));\n}",
      "bad.js": "async () => {",
    });
    const build = async (entry) => {
      const rules = [{ test: /\.[jt]s$/, loader: "unwait/loader", options: { helpers: "import" } }];
      const settings = { context, entry, mode: "none", target: "node", devtool: "source-map" };
      const output = { path: join(context, "dist") };
      const stats = await promisify(requireTool(bundler))({ ...settings, output, module: { rules } });
      return stats.toJson({ all: false, errors: true }).errors;
    };
    assert.deepEqual(await build("./main.js"), []);
    assert.equal(findUnlowered(readText(context, "dist/main.js")), undefined);
    assert.match(runNode(context, ["--enable-source-maps", "dist/main.js"]), /fail\.ts:3:9/);
    assert.match((await build("./bad.js"))[0].message, /bad\.js:1:\d+: error/);
  });
}

for (const [name, node] of Object.entries({ "this Node": process.execPath, "a new Node": newNode })) {
  test(`unwait/register, on ${name}`, () => {
    const cwd = project({
      "main.ts": `\ufeff#!/usr/bin/env node
        import { module } from "./a.mjs";
        import required from "./b.cjs";
        enum Kind { Typed }
        console.log(${PROBE}, module, required.join(), Kind[0]);
        await (async (text: string) => { await 0; throw new Error(text); })("lost");`,
      "a.mjs": `\ufeff#!/usr/bin/env node\nexport const module = ${PROBE};`,
      "b.cjs": `module.exports = [${PROBE}, require("./c.ts"), require("./d.json")];`,
      "c.ts": `module.exports = ${PROBE} as boolean;`,
      "d.json": "1",
      "old/package.json": '{"type": "commonjs"}',
      "old/e.ts": 'import "../c.ts";',
    });
    const args = ["--import", "unwait/register", "main.ts"];
    const output = runNode(cwd, args, { UNWAIT_OPTIONS: '{"form": "state-machine"}' }, node);
    assert.match(output, /^true true true,true,1 Typed\n[^]*main\.ts:6:57/);
    assert.equal(runNode(cwd, [...args.slice(0, 2), "c.ts"], {}, node), "");
    assert.match(runNode(cwd, [...args.slice(0, 2), "old/e.ts"], {}, node), /import statement outside a module/);
    assert.match(runNode(cwd, args, { UNWAIT_OPTIONS: "es5" }, node), /UNWAIT_OPTIONS is not JSON/);
  });
}
