import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, test } from "node:test";
import vm from "node:vm";
import { Worker } from "node:worker_threads";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { transform, transformAsync } from "unwait";
import { packages, readText, root, run, temporaryDirectory, unwait } from "../support/command.mjs";
import { assertMapsBack, embeddedMap } from "../support/maps.mjs";

const ASYNC = "async function f(a) {\n  return await a;\n}\n";

test("`require` and `import` give the same functions", () => {
  assert.equal(createRequire(import.meta.url)("unwait").transform, transform);
});

for (const [name, lower] of Object.entries({
  transform: async (...args) => transform(...args),
  transformAsync,
})) {
  describe(name, () => {
    for (const [options, flags] of [
      [undefined, ""],
      [{ form: "state-machine", generators: true }, "--form state-machine --generators"],
      [{ helpers: "local", parse: "whole" }, "--helpers local --parse whole"],
      [{ helpers: "import", sourceType: "module" }, "--helpers import --source-type module"],
      [{ helpers: "global", topLevelAwait: "wrap" }, "--helpers global --top-level-await wrap"],
    ]) {
      test(`gives what the command gives: ${flags}`, async () => {
        const input = `${ASYNC}function* g() { yield "é😀"; }\n${flags.includes("wrap") ? "await 1;" : ""}`;
        const { stdout } = unwait(["-", ...flags.split(" ").filter(Boolean)], { input });
        assert.deepEqual(await lower(input, options), { code: stdout, map: null, warnings: [] });
      });
    }

    test("returns a map, and no comment unless it is inline", async () => {
      const { code, map } = await lower(ASYNC, { filename: "src/a.js", sourceMap: true });
      assert.deepEqual([map.sources, map.sourcesContent], [["src/a.js"], [ASYNC]]);
      assertMapsBack(ASYNC, code, map);
      assert.doesNotMatch(code, /sourceMappingURL/);
      const inline = await lower(ASYNC, { filename: "src/a.js", sourcemap: "inline" });
      assert.deepEqual([embeddedMap(inline.code), inline.map], [map, map]);
    });

    test("throws an error with its place", async () => {
      const source = "async function f() {\n  ids.map(id => await id);\n}";
      await assert.rejects(lower(source, { filename: "a.js" }), (error) => {
        assert.ok(error instanceof SyntaxError);
        assert.deepEqual([error.filename, error.line, error.column], ["a.js", 2, 17]);
        assert.match(error.message, /^a\.js:2:17: error: .*\n +2 \| /);
        assert.equal(error.diagnostics[0].severity, "error");
        return true;
      });
    });

    test("returns warnings", async () => {
      const [warning] = (await lower("\nawait 1;")).warnings;
      assert.deepEqual([warning.severity, warning.line, warning.column], ["warning", 2, 1]);
      assert.match(warning.help, /`topLevelAwait: "wrap"`/);
    });

    for (const [args, message] of [
      [[Buffer.from("")], /must be a string/],
      [["", null], /must be an object/],
      [["", { presets: [] }], /unknown option `presets`/],
      [["", { form: "es5" }], /`form` takes one of 'generator', 'state-machine', not 'es5'/],
      [["", { target: "es3" }], /unknown target `es3`; the editions are/],
      [["", { target: "ie >= 8" }], /the target `ie8` lacks ES5; the oldest is ie9/],
      [["", { generators: true }], /needs `form/],
      [["", { filename: 1 }], /`filename` takes a string/],
      [["", { inputSourceMap: 1 }], /`inputSourceMap` takes/],
    ]) {
      test(`refuses: ${message.source}`, () =>
        assert.rejects(lower(...args), { name: "TypeError", message }));
    }
  });
}

test("any string comes through as it was, half surrogate pairs too", () => {
  const pieces = [
    "é",
    "€",
    "😀",
    "\ud83d",
    "\ude00\ud83d",
    "\0",
    "\x7f\x80\u07ff\u0800\uffff",
    "€".repeat(40),
  ];
  for (let shift = 0; shift < 40; shift++) {
    const text = pieces.join("x".repeat(shift)) + "\ud83d".repeat(shift % 2);
    const source = `(async () => {});\n"${text}" // ${text}`;
    const { code, map } = transform(source, { sourceMap: "inline" });
    assert.equal(vm.runInNewContext(code), text);
    assert.ok(code.includes(`// ${text}\n`));
    assert.deepEqual(map.sourcesContent, [source]);
  }
});

test("so does one that is longer in UTF-8 than in UTF-16", () => {
  for (const count of [...Array(200).keys(), 100_000]) {
    const text = "€".repeat(count) + "x".repeat(count % 37) + "€😀€".repeat(count);
    assert.equal(vm.runInNewContext(transform(`async()=>0;"${text}"`).code), text);
  }
});

test("and one so long that it is handed over in another way", async () => {
  for (const text of ["plain", "\xe9", "€\ud83d"]) {
    const source = `async () => {};\n${"0;".repeat(600_000)}"${text}"`;
    const { code, map } = transform(source, { sourceMap: true });
    assert.deepEqual(await transformAsync(source, { sourceMap: true }), { code, map, warnings: [] });
    assert.equal(vm.runInNewContext(code), text);
    assert.ok(map.mappings.includes("CAAC,".repeat(1_199_999)));
  }
});

test("a map may have names too far apart for four digits", () => {
  const names = Array.from({ length: 530_000 }, (_, index) => `v${index}`);
  const { map } = transform(`async () => {};\n${names.join(";")};\nv0, last, v1`, { sourceMap: true });
  const trace = new TraceMap(map);
  const found = [0, 4, 10].map((column) => originalPositionFor(trace, { line: 3, column }).name);
  assert.deepEqual(found, ["v0", "last", "v1"]);
});

test("the input's map may be given, inline, or on request in a file", () => {
  const own = { version: 3, sources: ["a.ts"], names: [], mappings: "AAAA" };
  const json = JSON.stringify(own);
  const filename = join(temporaryDirectory({ "a.js.map": json }), "a.js");
  const sourcesFor = (url, inputSourceMap) =>
    transform(`${ASYNC}//# sourceMappingURL=${url}`, { filename, sourceMap: true, inputSourceMap })
      .map.sources[0];
  const inline = `data:application/json;base64,${btoa(json)}`;
  assert.deepEqual(
    [sourcesFor("x", own), sourcesFor("x", json), sourcesFor(inline), sourcesFor("a.js.map", true)],
    Array(4).fill("a.ts"),
  );
  assert.deepEqual([sourcesFor(inline, false), sourcesFor("a.js.map")], [filename, filename]);
});

test("many calls at once give what one at a time gives", async () => {
  const source = readText(packages, "mongodb/lib/cursor/abstract_cursor.js");
  const inputSourceMap = readText(packages, "mongodb/lib/cursor/abstract_cursor.js.map");
  const options = { form: "state-machine", sourceMap: true, inputSourceMap };
  const results = await Promise.all(
    Array.from({ length: 50 }, () => transformAsync(source, options)),
  );
  for (const result of results) assert.deepEqual(result, transform(source, options));
});

test("the addon loads in a worker thread", async () => {
  const program = `require("node:worker_threads").parentPort.postMessage(
    require(${JSON.stringify(root)}).transform(${JSON.stringify(ASYNC)}).code)`;
  const code = await new Promise((resolve, reject) => {
    new Worker(program, { eval: true }).on("message", resolve).on("error", reject);
  });
  assert.equal(code, transform(ASYNC).code);
});

test("the addon exports only its entry points", () => {
  const { stdout } = run("nm", ["-D", "--defined-only", join(root, "build/unwait.node")]);
  assert.deepEqual(stdout.match(/ T (?!napi_|node_api_).*/g), null);
  assert.match(stdout, /napi_register_module_v1/);
});
