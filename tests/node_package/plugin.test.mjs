// Real builds with each bundler. Their output must hold no async function, and must run.
import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { parse } from "acorn";
import unwait, { vite } from "unwait/plugin";
import { settleOptions } from "../../src/node/integration.cjs";
import { FORMS, listFiles, readText, run } from "../support/command.mjs";
import { embeddedMap, tokensOf } from "../support/maps.mjs";
import { findUnlowered } from "../support/syntax.mjs";
import { runInChromium } from "../support/sites.mjs";
import { buildWithVite, project, requireTool } from "../support/toolchains.mjs";

/** Returns the scripts' names. */
function assertLowered(directory, generators) {
  const scripts = listFiles(directory).filter((name) => /\.[cm]?js$/.test(name));
  for (const name of scripts)
    assert.equal(findUnlowered(readText(directory, name), { generators }), undefined, name);
  return scripts;
}

/** Asserts that `word` in `code` leads to its statement in `source`: webpack maps no finer. */
function assertLeadsTo(source, word, code, json) {
  const map = new TraceMap(json);
  const token = tokensOf(code).findLast(({ text }) => text === word);
  const origin = originalPositionFor(map, { line: token.line + 1, column: token.column });
  assert.ok(origin.source.endsWith(source), origin.source);
  const text = map.sourcesContent[map.resolvedSources.indexOf(origin.source)];
  assert.ok(text.split("\n")[origin.line - 1].includes(word, origin.column));
}

const VITE_APP = {
  "index.html": `<div id="app"></div>
<script type="application/json">{"async function": "await"}</script>
<script>(async () => { await 0; })();</script>
<script type="module" src="/main.ts"></script>`,
  "main.ts": `import { createApp, h, Suspense } from "vue";
import App from "./App.vue";
createApp({ render: () => h(Suspense, () => h(App)) }).mount("#app");`,
  "App.vue": `<script setup lang="ts">
import Inline from "./worker?worker&inline";
import plainUrl from "./plain.js?url&no-inline";
const ask = (worker: Worker) => new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
const { total } = await import("./lazy");
const answers = [
  await total([1, 2]),
  await ask(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" })),
  await ask(new Inline()),
  await ask(new Worker(plainUrl)),
];
</script>
<template><p id="done">{{ answers.join() }}</p></template>`,
  "lazy.ts": `export async function total(items: number[]): Promise<string> {
  let sum: number = 0;
  for await (const item of items) sum += item;
  return sum.toFixed(1);
}`,
  "worker.ts": `const native: boolean = /async|await/.test(String(work));
async function work(): Promise<string> { return await "worker"; }
work().then((text) => postMessage(native ? "not lowered" : text));`,
  "plain.js": `(async () => postMessage(await "asset"))();`,
};

for (const form of FORMS) {
  test(`Vite, with TypeScript, Vue and workers: ${form} form`, async () => {
    const { default: vue } = await import(requireTool.resolve("@vitejs/plugin-vue"));
    const { dist, warnings } = await buildWithVite(project(VITE_APP), {
      plugins: [vue(), vite({ form })],
      build: { target: "esnext", sourcemap: true },
    });
    const scripts = assertLowered(dist, form === "state-machine");
    assert.ok(scripts.length >= 4, scripts.join());
    const lazy = scripts.find((name) => name.includes("lazy"));
    assertLeadsTo("lazy.ts", "toFixed", readText(dist, lazy), readText(dist, `${lazy}.map`));
    assert.equal(warnings.length, 1, warnings.join("\n"));
    assert.match(warnings[0], /index\.html:\d+: warning: async code in an inline script/);
    assert.equal(await runInChromium(dist), "3.0,worker,worker,asset");
  });
}

// Bundlers and Babel take a tick more than the engine for `await promise`, or for `yield*`.
const TICKS = `const log = [];
async function* inner() { yield 1; }
async function* outer() { yield* inner(); }
export const order = (async () => {
  let ticks = Promise.resolve();
  for (let i = 0; i < 12; i++) ticks = ticks.then(() => log.push(i));
  await Promise.resolve();
  log.push("await");
  for await (const _ of outer()) log.push("item");
  await ticks;
  return log.join();
})();`;
const { order } = await import(`data:text/javascript,${encodeURIComponent(TICKS)}`);

const TICKS_APP = {
  "index.html": '<body><script type="module" src="/main.js"></script></body>',
  "ticks.js": TICKS,
  "main.js": `import { order } from "./ticks.js";
    order.then((text) => { document.body.innerHTML = '<p id="done">' + text; });`,
};

test("Vite's own target does not get to the async code first", async () => {
  const settings = { plugins: [vite()], build: { target: "chrome53" } };
  const { dist } = await buildWithVite(project(TICKS_APP), settings);
  assertLowered(dist);
  assert.equal(await runInChromium(dist), await order);
});

test("nor does plugin-legacy, whose check of the browser stays", async () => {
  const { default: legacy } = await import(requireTool.resolve("@vitejs/plugin-legacy"));
  const plugins = [legacy({ targets: "chrome 53", polyfills: false }), vite()];
  const { dist, warnings } = await buildWithVite(project(TICKS_APP), { plugins });
  assert.deepEqual(warnings, []);
  const modern = listFiles(dist).find((name) => /index-(?!legacy)/.test(name));
  assert.equal(readText(dist, modern).match(/async function/g).length, 1);
  const page = readText(dist, "index.html").replace(/<script type="module".*<\/script>| nomodule/g, "");
  writeFileSync(join(dist, "index.html"), page);
  assert.equal(await runInChromium(dist), await order);
});

test("Vite: a script that becomes a data: URL, and helpers that ship once", async () => {
  const root = project({
    "index.html": '<body><script type="module" src="/main.js"></script></body>',
    "main.js": `import url from "./tiny.js?url";
      (async () => {
        const urls = [url, new URL("./tiny.js", import.meta.url)];
        const texts = await Promise.all(urls.map(async (each) => (await fetch(each)).text()));
        const { late } = await import("./late.js");
        document.body.innerHTML = '<p id="done">' + texts.map((text) => /\\bawait 7/.test(text)) + await late();
      })();`,
    "tiny.js": "(async () => postMessage(await 7))();",
    "late.js": "export async function late() { return await 1; }",
  });
  const { dist } = await buildWithVite(root, { plugins: [vite()] });
  assert.equal(await runInChromium(dist), "false,false1");
  const late = assertLowered(dist).find((name) => name.includes("late"));
  assert.ok(readText(dist, late).length < 300, readText(dist, late));
});

const NODE_APP = {
  "main.js": `import { double } from "./double.js";
async function main() {
  const { late } = await import("./late.js");
  console.log((await double(await late())).toFixed(1));
}
main();`,
  "double.js": "export const double = async (n) => 2 * (await n);",
  "late.js": "export async function late() { for await (const n of [21]) return n; }",
};

function assertBuilt(dist, entry) {
  assert.ok(assertLowered(dist).length >= 2);
  assert.equal(run(process.execPath, [join(dist, entry)]).stdout, "42.0\n");
  const code = readText(dist, entry);
  const urls = code.match(/(?<=sourceMappingURL=).*/g);
  assert.equal(urls.length, 1);
  const map = urls[0].startsWith("data:") ? embeddedMap(code) : readText(dist, urls[0]);
  assertLeadsTo("main.js", "toFixed", code, map);
}

async function buildWithWebpack(files, settings, bundler = "webpack") {
  const context = project(files);
  const dist = join(context, "dist");
  const stats = await promisify(requireTool(bundler))({
    context,
    entry: "./main.js",
    target: "node",
    plugins: [unwait.webpack()],
    ...settings,
    output: { path: dist, ...settings.output },
  });
  return { dist, ...stats.toJson({ all: false, errors: true, warnings: true }) };
}

test("webpack, with a worker and top-level await", async () => {
  const files = {
    ...NODE_APP,
    "main.js": `import { Worker } from "worker_threads";
      await new Promise((done) => new Worker(new URL("./worker.js", import.meta.url)).on("message", done));
      ${NODE_APP["main.js"]}`,
    "worker.js": `import { parentPort } from "worker_threads"; (async () => parentPort.postMessage(await 1))();`,
  };
  const { dist, errors, warnings } = await buildWithWebpack(files, {
    mode: "production",
    devtool: "source-map",
  });
  assert.deepEqual([errors, warnings], [[], []]);
  assert.equal(assertLowered(dist).length, 3);
  assertBuilt(dist, "main.js");
});

for (const bundler of ["webpack", "@rspack/core"]) {
  test(`${bundler}'s minifier brings no new syntax back`, async () => {
    const main = `const name = (user) => user?.name ?? "none";
      for (const user of [globalThis.nobody, { name: process.title }]) console.log(name(user) === "none");
      (async () => { await 0; throw new Error(name()); })();`;
    const settings = { mode: "production", devtool: "source-map", plugins: [unwait.webpack({ target: "es5" })] };
    const { dist, errors } = await buildWithWebpack({ "main.js": main }, settings, bundler);
    assert.deepEqual(errors, []);
    parse(readText(dist, "main.js"), { ecmaVersion: 5 });
    const { stdout, stderr } = run(process.execPath, ["--enable-source-maps", join(dist, "main.js")]);
    assert.equal(stdout, "true\nfalse\n");
    assert.match(stderr, /Error: none\n.*main\.js:3:/);
  });
}

test("webpack warns that an eval devtool hides the code", async () => {
  const { warnings } = await buildWithWebpack(NODE_APP, { mode: "development" });
  assert.match(warnings[0].message, /`eval` devtool/);
});

test("webpack reports what cannot be lowered", async () => {
  const files = { "main.js": "(async () => { with (process) await pid; })();" };
  const plugins = [unwait.webpack({ form: "state-machine" })];
  const { errors } = await buildWithWebpack(files, { mode: "none", plugins });
  assert.match(errors[0].message, /^main\.js:\d+:\d+: error: .*`with`/);
});

// A minifier's map may lead to the start of the member expression, as it does without the plugin.
for (const [bundler, mode, column] of [
  ["webpack", "none", 56],
  ["webpack", "production", 43],
  ["@rspack/core", "production", 56],
]) {
  test(`${bundler} keeps the columns of a stack: mode ${mode}`, async () => {
    const files = {
      "main.js": 'import { fail } from "./lib.js";\n(async () => fail(await process.argv))();',
      "lib.js": "export function fail(list) {\n  return list.map((item) => item.length + item.missing.length);\n}",
    };
    const { dist } = await buildWithWebpack(files, { mode, devtool: "source-map" }, bundler);
    assertLowered(dist);
    const { stderr } = run(process.execPath, ["--enable-source-maps", join(dist, "main.js")]);
    assert.equal(/lib\.js:\d+:\d+/.exec(stderr)[0], `lib.js:2:${column}`);
  });
}

test("Rollup", async () => {
  const home = project(NODE_APP);
  const bundle = await requireTool("rollup").rollup({
    input: join(home, "main.js"),
    plugins: [unwait.rollup()],
  });
  await bundle.write({ dir: join(home, "dist"), format: "cjs", sourcemap: true });
  assertBuilt(join(home, "dist"), "main.js");
});

const buildWithEsbuild = (home, settings) =>
  requireTool("esbuild").build({
    absWorkingDir: home,
    entryPoints: ["main.js"],
    bundle: true,
    logLevel: "silent",
    plugins: [unwait.esbuild()],
    ...settings,
  });

for (const sourcemap of [true, "inline"]) {
  test(`esbuild, with sourcemap: ${sourcemap}`, async () => {
    const home = project(NODE_APP);
    const outExtension = { ".js": ".mjs" };
    await buildWithEsbuild(home, {
      outdir: "dist",
      format: "esm",
      splitting: true,
      outExtension,
      sourcemap,
    });
    assertBuilt(join(home, "dist"), "main.mjs");
  });
}

test("esbuild still returns files it is told not to write, and spares its inputs", async () => {
  const home = project(NODE_APP);
  const { outputFiles } = await buildWithEsbuild(home, { write: false });
  assert.equal(findUnlowered(outputFiles[0].text), undefined);
  await assert.rejects(buildWithEsbuild(home, { outfile: "main.js" }), /Refusing to overwrite/);
  assert.equal(readText(home, "main.js"), NODE_APP["main.js"]);
});

test("esbuild's options serve again, and at the same time", async () => {
  const home = project(NODE_APP);
  const { build } = requireTool("esbuild");
  const options = { absWorkingDir: home, entryPoints: ["late.js"], plugins: [unwait.esbuild()] };
  await build(Object.assign(options, { outfile: "a/out.js" }));
  assert.deepEqual(Object.getOwnPropertyNames(options).slice(3), ["outfile"]);
  options.outfile = "b/out.js";
  await Promise.all([build(options), build(options), build({ ...options, outfile: "c/out.js" })]);
  for (const name of "abc") assert.deepEqual(assertLowered(join(home, name)), ["out.js"]);
});

test("esbuild: an output of any name is lowered, and a hashbang makes it executable", async () => {
  const home = project({ ...NODE_APP, "main.js": `#!/usr/bin/env node\n${NODE_APP["main.js"]}` });
  const settings = { outfile: "bin/cli", footer: { js: "// end" }, metafile: true };
  const { metafile } = await buildWithEsbuild(home, settings);
  const code = readText(home, "bin/cli");
  assert.equal(findUnlowered(code), undefined);
  assert.doesNotMatch(code, /\/\*unwait/);
  assert.match(code, /^\/\/ end$/m);
  assert.equal(metafile.outputs["bin/cli"].bytes, statSync(join(home, "bin/cli")).size);
  assert.equal(run(join(home, "bin/cli"), []).stdout, "42.0\n");
});

const HASHED_APP = {
  "index.html": '<script type="module" src="/main.js"></script>',
  "main.js": 'import url from "./a.worklet.js?url&no-inline"; (async () => console.log(await url))();',
  "a.worklet.js": "(async () => await 1)();",
};
const HASHED_BUILDS = {
  Vite: async (options) =>
    (await buildWithVite(project(HASHED_APP), { plugins: [vite(options)] })).dist,
  async esbuild(options) {
    const home = project(HASHED_APP);
    await buildWithEsbuild(home, {
      outdir: "dist",
      entryNames: "[name]-[hash]",
      loader: { ".worklet.js": "file" },
      plugins: [unwait.esbuild(options)],
    });
    return join(home, "dist");
  },
  async webpack(options) {
    const { dist } = await buildWithWebpack(HASHED_APP, {
      mode: "none",
      output: { filename: "[contenthash].js", assetModuleFilename: "[name]-[contenthash][ext]" },
      module: { rules: [{ test: /worklet/, type: "asset/resource" }] },
      plugins: [unwait.webpack(options)],
    });
    return dist;
  },
};

for (const [bundler, build] of Object.entries(HASHED_BUILDS)) {
  test(`${bundler}: a hashed name changes with the lowered code, and only then`, async () => {
    const dist = await build({ form: "state-machine" });
    const names = assertLowered(dist);
    assert.deepEqual(assertLowered(await build({ form: "state-machine" })), names);
    assert.equal(new Set([...names, ...assertLowered(await build())]).size, 4);
    const [[asset], [chunk]] = [true, false].map((is) => names.filter((name) => /worklet/.test(name) === is));
    assert.ok(readText(dist, chunk).includes(asset));
  });
}

test("a target may be a browserslist query, or the project's own", () => {
  const home = project({ ".browserslistrc": "chrome 54" });
  const resolved = (target) => settleOptions({ target }, home).target.sort().join();
  assert.equal(resolved("browserslist"), "chrome54");
  assert.equal(resolved("chrome >= 9, not chrome 9, ios 12.2, op_mini all"), "chrome10,ios12.2");
  assert.equal(resolved(["duktape", "android 4.4", "op_mob 12"]), "android4.4,duktape,opera_mobile12");
  assert.throws(() => unwait.rollup({ target: "chrome > x" }), /unknown target: .*`chrome > x`/);
});

test("bad options are refused at once", () => {
  assert.throws(() => unwait.rollup({ helpers: "import" }), /cannot be "import"/);
  assert.throws(() => unwait.rollup({ include: "src" }), /unknown option `include`/);
  assert.throws(() => unwait.rollup({ form: "es5" }), /`form` takes/);
});

test("Vite with a target: nothing newer is left after the minifier, and the map holds", async () => {
  const root = project({
    ...TICKS_APP,
    "main.js": `import { order } from "./ticks.js";
      class Note { #text; constructor(text) { this.#text = text; } toString() { return this.#text?.trimEnd() ?? ""; } }
      document.body.innerHTML = \`<p id="done">\${new Note(await order)}\`;`,
  });
  const { dist, warnings } = await buildWithVite(root, {
    plugins: [vite({ target: "es5", topLevelAwait: "wrap" })],
    build: { sourcemap: true },
  });
  const [name] = assertLowered(dist);
  parse(readText(dist, name), { ecmaVersion: 5 });
  assertLeadsTo("main.js", "trimEnd", readText(dist, name), readText(dist, `${name}.map`));
  assert.deepEqual([warnings, await runInChromium(dist)], [[], await order]);
});
