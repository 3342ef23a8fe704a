// Real builds with each bundler. Their output must hold no async function, and must run.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import unwait, { vite } from "unwait/plugin";
import { launchBrowser } from "../support/browser.mjs";
import { listFiles, readText, run, temporaryDirectory } from "../support/command.mjs";
import { embeddedMap, tokensOf } from "../support/maps.mjs";
import { findUnlowered } from "../support/syntax.mjs";
import { requireTool, toolchains } from "../support/toolchains.mjs";

function project(files) {
  const directory = temporaryDirectory(files);
  symlinkSync(join(toolchains, "node_modules"), join(directory, "node_modules"));
  return directory;
}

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

/** The text of the element `#done` once the page in `directory` has made one. */
async function runInChromium(directory) {
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const names = listFiles(directory);
  const server = createServer(({ url }, response) => {
    const name = names.find((each) => `/${each}` === url);
    response.writeHead(name ? 200 : 404, { "content-type": types[extname(url)] ?? "text/plain" });
    response.end(name && readFileSync(join(directory, name)));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    const failure = new Promise((_, reject) => page.on("pageerror", reject));
    await page.goto(`http://127.0.0.1:${server.address().port}/index.html`, { timeout: 0 });
    return await Promise.race([page.textContent("#done", { timeout: 120_000 }), failure]);
  } finally {
    await browser.close();
    server.close();
  }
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

for (const form of ["generator", "state-machine"]) {
  test(`Vite, with TypeScript, Vue and workers: ${form} form`, async () => {
    const root = project(VITE_APP);
    const warnings = [];
    const { build, createLogger } = await import(requireTool.resolve("vite"));
    const { default: vue } = await import(requireTool.resolve("@vitejs/plugin-vue"));
    await build({
      root,
      configFile: false,
      logLevel: "warn",
      customLogger: { ...createLogger("silent"), warn: (message) => warnings.push(message) },
      plugins: [vue(), vite({ form })],
      build: { target: "esnext", sourcemap: true },
    });
    const dist = join(root, "dist");
    const scripts = assertLowered(dist, form === "state-machine");
    assert.equal(scripts.length, 4, scripts.join());
    const lazy = scripts.find((name) => name.includes("lazy"));
    assertLeadsTo("lazy.ts", "toFixed", readText(dist, lazy), readText(dist, `${lazy}.map`));
    assert.equal(warnings.length, 1, warnings.join("\n"));
    assert.match(warnings[0], /index\.html:\d+: warning: async code in an inline script/);
    assert.equal(await runInChromium(dist), "3.0,worker,worker,asset");
  });
}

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

async function buildWithWebpack(files, settings) {
  const context = project(files);
  const dist = join(context, "dist");
  const stats = await promisify(requireTool("webpack"))({
    context,
    entry: "./main.js",
    target: "node",
    output: { path: dist },
    plugins: [unwait.webpack()],
    ...settings,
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

test("bad options are refused at once", () => {
  assert.throws(() => unwait.rollup({ helpers: "import" }), /cannot be "import"/);
  assert.throws(() => unwait.rollup({ include: "src" }), /unknown option `include`/);
  assert.throws(() => unwait.rollup({ form: "es5" }), /`form` takes/);
});
