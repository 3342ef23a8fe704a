// Sites built with `unwait.legacy()`, in a browser with only ES5 and in a new one.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { parse } from "acorn";
import { legacy } from "unwait/plugin";
import { choosePolyfills } from "../../src/node/legacy/polyfills.cjs";
import { listFiles, readText, run } from "../support/command.mjs";
import { openInChromium, openInPhantom, withSite } from "../support/sites.mjs";
import { buildWithVite, legacySite, project } from "../support/toolchains.mjs";

const BROWSERS = { PhantomJS: openInPhantom, Chromium: openInChromium };
const isLegacy = (name) => name.includes("-legacy");

/** Changes the site so that Chromium fails its check, as a version with modules but no `v` flag does. */
function asOldChromium(dist) {
  for (const name of listFiles(dist))
    writeFileSync(join(dist, name), readText(dist, name).replace("/a/v", "/a/x").replace('"","v"', '"","x"'));
  const isExpected = (error) => /regular expression flags/.test(error.message);
  return (url, selector) => openInChromium(url, selector, isExpected);
}

describe("examples/legacy-site", () => {
  const cwd = legacySite();
  const dist = join(cwd, "dist");

  function build(...flags) {
    const spy = `process.on("exit", () => console.log(Object.keys(require.cache).join("\\n")));`;
    writeFileSync(join(cwd, "spy.cjs"), spy);
    const args = ["-r", "./spy.cjs", "node_modules/vite/bin/vite.js", "build", "--configLoader", "native"];
    const { status, stdout, stderr } = run(process.execPath, [...args, ...flags], { cwd });
    assert.equal(status, 0, stderr);
    assert.doesNotMatch(stderr, /warning/);
    assert.match(stdout, /core-js-compat/);
    assert.doesNotMatch(stdout, /node_modules\/@(babel|swc)\//);
  }

  before(() => build());

  test("its legacy chunks are ES5, and one file has the helpers", () => {
    const names = listFiles(dist).filter((name) => isLegacy(name) && name.endsWith(".js"));
    for (const name of names) parse(readText(dist, name), { ecmaVersion: 5 });
    assert.ok(names.length >= 3);
    assert.equal(names.filter((name) => readText(dist, name).includes("unwaitHelpers=")).length, 1);
  });

  for (const [browser, open] of Object.entries(BROWSERS)) {
    test(`runs in ${browser}, which loads only its own chunks`, () =>
      withSite(dist, async (url, requested) => {
        const text = await open(`${url}/index.html#2`, "#details");
        assert.equal(text, "Deep OceansMonday 19:30, 1 hour 30 minutes (repeat)");
        const scripts = requested.filter((name) => name.endsWith(".js"));
        assert.deepEqual([...new Set(scripts.map(isLegacy))], [browser === "PhantomJS"]);
      }));
  }

  async function assertStackMapsBack(open, chunks) {
    const stack = await withSite(dist, (url) => open(`${url}/index.html#9`, "#error"));
    const places = [...stack.matchAll(/(assets\/index[\w-]+\.js):(\d+):(\d+)/g)];
    const [[, name, line, column]] = places;
    assert.equal(isLegacy(name), chunks === "legacy");
    const map = new TraceMap(readText(dist, `${name}.map`));
    const origin = originalPositionFor(map, { line: Number(line), column: column - 1 });
    assert.match(origin.source, /src\/schedule\.ts$/);
    assert.match(readText(cwd, "src/schedule.ts").split("\n")[origin.line - 1], /throw new RangeError/);
  }

  test("an error's stack leads to its line of TypeScript, from either set of chunks", async () => {
    await assertStackMapsBack(openInChromium, "modern");
    await assertStackMapsBack(asOldChromium(dist), "legacy");
  });

  test("and in PhantomJS, which miscounts the columns of minified code", async () => {
    build("--minify", "false");
    await assertStackMapsBack(openInPhantom, "legacy");
  });
});

const REPORT = `export const report = (...items) => document.body.appendChild(
  Object.assign(document.createElement("p"), { id: "done", textContent: items.join() }));`;
const page = (script) => `<!doctype html><head></head><body><script type="module" src="${script}"></script></body>`;

describe("a site with several pages, a relative base, workers and chunks in a cycle", () => {
  const root = project({
    "index.html": page("/broken.js"),
    "deep/page.html": page("/main.js"),
    "report.js": REPORT,
    "counter.js": `export let count = 0, last;
      export function bump() { count++; ({ last } = { last: "set" }); }`,
    "odd.js": `import { even, early } from "./even.js"; export const seen = early();
      export const odd = (n) => n !== 0 && even(n - 1);
      export const readLate = () => late; import { late } from "./even.js";`,
    "even.js": `import { odd, readLate } from "./odd.js"; export function early() { return "hoisted"; }
      export function even(n) { return n === 0 || odd(n - 1); }
      export const late = String(Math.max(3, document.title.length)); export const read = readLate();`,
    "slow.js": "export default await new Promise((done) => setTimeout(done, 5, 'waited'));",
    "lazy.js": `import slow from "./slow.js"; import { count } from "./counter.js"; import "./lazy.css";
      export const look = () => [slow, count, getComputedStyle(document.body).marginTop];`,
    "lazy.css": "body { margin-top: 7px; }",
    "broken.js": "throw new Error('broken');",
    "worker.js": "(async () => postMessage([...new Set([await 1, 1, 2])].at(-1)))();",
    "extra.js": "self.extra = `${typeof Promise}`;",
    "main.js": `import { bump, count, last } from "./counter.js";
      import { even, read } from "./even.js";
      import { seen } from "./odd.js";
      import { report } from "./report.js";
      import Counter from "./worker.js?worker";
      (async () => {
        const lazy = await import("./lazy.js");
        bump(); bump();
        const failures = [];
        for (const _ of [1, 2]) await import("./broken.js").catch(({ message }) => failures.push(message));
        const worker = await new Promise((done) => { new Counter().onmessage = ({ data }) => done(data); });
        report(import.meta.env.LEGACY, self.extra, /assets.page/.test(import.meta.url), count, last, even(4),
          seen, read, lazy.look(), failures, worker, (function () { return typeof this; })());
      })();`,
  });
  const dist = join(root, "dist");
  const common = "true,2,set,true,hoisted,3,waited,2,7px,broken,broken,2,undefined";

  before(async () => {
    const groups = ["counter", "odd", "even", "slow"].map((name) => ({ name, test: new RegExp(`${name}\\.js`) }));
    const { warnings } = await buildWithVite(root, {
      base: "./",
      plugins: [legacy({ polyfills: ["./extra.js"] })],
      build: {
        sourcemap: true,
        rolldownOptions: {
          input: ["index.html", "deep/page.html"].map((name) => join(root, name)),
          preserveEntrySignatures: false,
          output: { codeSplitting: { groups, includeDependenciesRecursively: false } },
        },
      },
    });
    assert.deepEqual(warnings, []);
  });

  const visit = (open, name = "page") => withSite(dist, (url) => open(`${url}/deep/${name}.html`));

  test("in PhantomJS", async () => assert.equal(await visit(openInPhantom), `true,function,${common}`));

  test("in Chromium", async () => assert.equal(await visit(openInChromium), `false,,${common}`));

  test("a worker's map leads past its polyfills", () => {
    const name = listFiles(dist).find((file) => /worker.*\.js$/.test(file));
    const lines = readText(dist, name).split("\n");
    const line = lines.findLastIndex((text) => text.includes("postMessage"));
    const place = { line: line + 1, column: lines[line].lastIndexOf("postMessage") };
    const { source, column } = originalPositionFor(new TraceMap(readText(dist, `${name}.map`)), place);
    assert.match(`${source}:${column}`, /\/worker\.js:13$/);
  });

  test("an entry that throws is reported to the page", () =>
    assert.rejects(visit(openInPhantom, "../index"), /Error: broken/));

  test("in a browser that has modules, but not all that the modern chunks may need", async () => {
    assert.equal(await visit(asOldChromium(dist)), `true,function,${common}`);
  });
});

test("polyfills are those that the target lacks and the code names", () => {
  const chosen = (code, target = "ie11") => choosePolyfills(code, [target], "3.52.0").join(" ");
  assert.equal(chosen("map(at + hypot);"), "");
  assert.equal(chosen("Math.hypot(1)"), "es.math.hypot");
  assert.equal(chosen("const { hypot } = Math"), "es.math.hypot");
  assert.equal(chosen("Math.hypot(1)", "chrome100"), "");
  assert.match(chosen("x.flatMap(f)"), /es\.array\.flat-map .*es\.array\.unscopables\.flat-map/);
  assert.match(chosen("Promise.any([])"), /es\.aggregate-error .*es\.promise es\.promise\.any/);
  assert.doesNotMatch(chosen("new Set(x)"), /union/);
  assert.match(chosen("structuredClone(x)", "es2020"), /es\.map .*web\.structured-clone/);
  assert.match(chosen("new Uint8Array(1).fill(0)"), /typed-array\.uint8-array .*typed-array\.fill/);
});

test("what a legacy site cannot have is refused by name", async () => {
  const root = project({ "index.html": page("/main.js"), "main.js": 'import "outside";' });
  const build = (settings) => buildWithVite(root, { plugins: [legacy()], logLevel: "silent", build: settings });
  await assert.rejects(build({ rolldownOptions: { external: ["outside"] } }), /the external "outside"/);
  await assert.rejects(build({ lib: { entry: "main.js" } }), /`legacy` is for sites/);
  assert.throws(() => legacy({ targets: "ie 11" }), /unknown option `targets`/);
});
