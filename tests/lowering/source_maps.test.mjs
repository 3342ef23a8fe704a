import assert from "node:assert/strict";
import { existsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { binary, FORMS, listFiles, packages, readText, root, run, temporaryDirectory, unwait } from "../support/command.mjs";
import {
  assertComposed,
  assertMapsBack,
  embeddedMap,
  findUnreached,
  tokensOf,
} from "../support/maps.mjs";
import { requireTool } from "../support/toolchains.mjs";

const ASYNC = "async function f(a) {\n  return await a;\n}\n";

/** Runs the command in a new directory that holds `files`. */
function lowerIn(files, args) {
  const cwd = temporaryDirectory(files);
  const result = unwait(args, { cwd });
  const read = (name) => readText(cwd, name);
  return { ...result, cwd, read, json: (name) => JSON.parse(read(name)) };
}

function lowerText(source, ...options) {
  const { status, stderr, read, json } = lowerIn({ "in.js": source }, [
    ...["in.js", "-o", "out.js", "--source-map", ...options],
  ]);
  assert.equal(status, 0, stderr);
  return { code: read("out.js"), map: json("out.js.map"), stderr };
}

/** Where the first `word` of `code` leads. */
function originOf(word, code, map) {
  const { line, column } = tokensOf(code).find(({ text }) => text === word);
  return originalPositionFor(new TraceMap(map), { line: line + 1, column });
}

const dataUrl = (map) => `data:application/json;base64,${btoa(JSON.stringify(map))}`;

function checkDirectory(directory, options, check) {
  const output = join(temporaryDirectory(), "out");
  unwait([directory, "-d", output, "--source-map", ...options]);
  const names = listFiles(output).filter((name) => !name.endsWith(".map"));
  for (const name of names) {
    try {
      const [source, code] = [directory, output].map((home) => readText(home, name));
      check(source, code, readText(output, `${name}.map`));
    } catch (error) {
      throw new Error(`${name}: ${error.message}`, { cause: error });
    }
  }
  return names.length;
}

for (const form of FORMS) {
  describe(`${form} form`, () => {
    for (const name of ["npm/lib", "npm/node_modules/@npmcli"]) {
      test(`every identifier of ${name} maps back to itself`, () => {
        assert.ok(checkDirectory(join(packages, name), ["--form", form], assertMapsBack) > 100);
      });
    }

    test("the names in the maps of the lowering cases are right", () => {
      const cases = join(root, "tests/cases/lowering");
      assert.ok(checkDirectory(cases, ["--form", form], findUnreached) > 50);
    });

    const typescript = (source) => {
      const ts = requireTool("typescript");
      const compilerOptions = { target: "es2020", module: "commonjs", sourceMap: true };
      const result = ts.transpileModule(source, { fileName: "in.ts", compilerOptions });
      return { code: result.outputText, map: result.sourceMapText };
    };
    const terser = (source) =>
      requireTool("terser").minify_sync(
        { "in.src.js": source },
        { module: true, compress: false, sourceMap: { url: "in.js.map" } },
      );
    for (const [tool, compile, file] of [
      ["TypeScript", typescript, "mongodb/src/cursor/abstract_cursor.ts"],
      ["a minifier", terser, "npm/node_modules/@npmcli/arborist/lib/arborist/reify.js"],
    ]) {
      test(`the map of ${tool} is composed`, () => {
        const source = readText(packages, file);
        const { code, map } = compile(source);
        const args = ["in.js", "-o", "out.js", "--source-map", "--form", form];
        const composed = lowerIn({ "in.js": code, "in.js.map": map }, args);
        const outer = lowerIn({ "in.js": code }, args).json("out.js.map");
        assert.equal(composed.stderr, "");
        const maps = { outer, inner: map, composed: composed.json("out.js.map") };
        assert.ok(assertComposed(composed.read("out.js"), maps) > 2000);
        const lines = source.split("\n");
        const { line, column } = originOf("push", composed.read("out.js"), maps.composed);
        assert.ok(lines[line - 1].startsWith("push", column));
      });
    }

    for (const runner of [
      [process.execPath, "--enable-source-maps"],
      [binary, "run"],
    ]) {
      for (const mode of ["linked", "inline"]) {
        test(`\`${runner[1]}\` shows original positions from a ${mode} map`, () => {
          const source = `async function f() {\n  await 0; await null; throw new Error("x");\n}\nf();\n`;
          const args = ["src/a b.js", "-o", "out/a b.js", `--source-map=${mode}`, "--form", form];
          const { cwd } = lowerIn({ "src/a b.js": source }, args);
          const { stderr } = run(runner[0], [runner[1], "out/a b.js"], { cwd });
          assert.match(stderr, / {4}at .*\/src\/a(%20| )b\.js:2:(30|39)\b/);
        });
      }
    }
  });
}

describe("tokens", () => {
  const TOKENS = [
    "x = a>>>=b, a**=-b, a??=!!b, a?.b?.[c], a?.5:1, a++==+ +b, a---b, a<<=~b, a!==b, [...a], 1..e;",
    "x = /[/'`]=/gu==a/b/c, `a${b}c ${`${d}`}${e}`, t`\n'`, 1.5e-3.toFixed(), .5, 0x1f, 1_0n;",
    "class A { #p = 1; static#q; m() { return #p in this&&this.#p; } } /* ' */ y=>y; // `",
    "var é = '😀😀', \u00a0ñ\u2003= é /* 😀 */+ 𠮷, \\u00e9x;\u2028z;\u2029z;",
    `var ${"long".repeat(40)}A, ${"long".repeat(40)}B, sixteen_letters_, sixteen_letters_2;`,
  ].join("\n");

  for (const [name, lineEnd] of Object.entries({ LF: "\n", CRLF: "\r\n", CR: "\r" })) {
    test(`each one is mapped, at every alignment, with ${name}`, () => {
      const shifted = Array.from({ length: 64 }, (_, i) => `{${" ".repeat(i % 2)}${TOKENS}}`);
      const source = `${shifted.join("\n")}\n${ASYNC}`.replaceAll("\n", lineEnd);
      const { code, map } = lowerText(source);
      const lost = findUnreached(source, code, map).map(({ text }) => text);
      assert.deepEqual(lost, ["async", "await"]);
      assert.deepEqual(map.sourcesContent, [source]);
    });
  }

  test("each one is mapped in JSX too", () => {
    const source = `x = <a b={c}>it's {d}<E.f/></a>;\n${ASYNC}`;
    const { code, map } = lowerText(source);
    const lost = findUnreached(source, code, map).map(({ text }) => text);
    assert.deepEqual(lost, ["async", "await"]);
  });

  test("names lists identifiers, and nothing of keywords, numbers, literals or comments", () => {
    const { map } = lowerText("async function f(a) { /* b */ return a.c + 1 + 'd' + `e${g}`; }");
    assert.deepEqual(map.names.sort(), ["a", "c", "f", "g"]);
  });

  test("`yield` leads to `await`, and a helper leads nowhere", () => {
    const { code, map } = lowerText(ASYNC);
    assert.deepEqual(originOf("yield", code, map), {
      source: "in.js",
      line: 2,
      column: 9,
      name: null,
    });
    assert.equal(originOf("Promise", code, map).source, null);
  });

  test("a byte order mark takes no column", () => {
    assert.deepEqual(lowerText(`\ufeff${ASYNC}`).map, lowerText(ASYNC).map);
  });

  test("bytes that are not UTF-8 count as an engine reads them", () => {
    const bytes = Buffer.from(
      `/* \xe9 \xe2\x82 \xf0\x9f\x98 \xc0\xaf \0\x1b */ x; ${ASYNC}`,
      "latin1",
    );
    const { code, map } = lowerText(bytes);
    assertMapsBack(bytes.toString(), code, map);
    assert.deepEqual(map.sourcesContent, [bytes.toString()]);
  });

  test("an empty file has a map", () => {
    assert.equal(lowerText("").code, "//# sourceMappingURL=out.js.map\n");
  });
});

describe("files", () => {
  test("paths are relative to the map, and are URLs", () => {
    const args = ["src", "-d", "out/deep", "-s", "--out-file-extension", "cjs"];
    const { read, json } = lowerIn({ "src/sub/a #1*'.js": ASYNC }, args);
    const map = json("out/deep/sub/a #1*'.cjs.map");
    assert.deepEqual([map.file, map.sources], ["a #1*'.cjs", ["../../../src/sub/a %231*'.js"]]);
    assert.ok(read("out/deep/sub/a #1*'.cjs").endsWith("URL=a%20%231%2A%27.cjs.map\n"));
  });

  for (const [options, comment, hasFile] of [
    [["--source-maps"], "out.js.map", true],
    [["--sourcemap"], "out.js.map", true],
    [["--source-maps", "inline"], "data:", false],
    [["--source-map=inline"], "data:", false],
    [["--sourcemap=both"], "data:", true],
    [["--sourcemap=external"], undefined, true],
    [["--source-maps", "false"], undefined, false],
  ]) {
    test(options.join(" "), () => {
      const { cwd, read } = lowerIn({ "in.js": ASYNC }, [...options, "in.js", "-o", "out.js"]);
      assert.equal(/sourceMappingURL=(data:|.*)/.exec(read("out.js"))?.[1], comment);
      assert.equal(existsSync(join(cwd, "out.js.map")), hasFile);
    });
  }

  test("standard output gets its map inline", () => {
    const { stdout } = unwait(["-", "--filename", "a.js", "--source-map"], { input: ASYNC });
    assert.deepEqual(embeddedMap(stdout).sources, ["a.js"]);
    assertMapsBack(ASYNC, stdout, embeddedMap(stdout));
  });

  test("a file with nothing to lower gains only the comment", () => {
    const { read, stderr } = lowerIn({ "in/a.js": "a(b)" }, ["in", "-d", "out", "-s"]);
    assert.equal(read("out/a.js"), "a(b)\n//# sourceMappingURL=a.js.map\n");
    assertMapsBack("a(b)", "a(b)", read("out/a.js.map"));
    assert.doesNotMatch(stderr, /lowered 1/i);
  });

  test("a map is as private as its source, and not executable", () => {
    const cwd = temporaryDirectory();
    writeFileSync(join(cwd, "in.js"), ASYNC, { mode: 0o700 });
    unwait(["in.js", "-o", "out.js", "-s"], { cwd });
    assert.equal(statSync(join(cwd, "out.js.map")).mode & 0o777, 0o600);
  });

  test("the output stays as it was if its map cannot be written", () => {
    const files = { "in.js": ASYNC, "out.js": "old", "out.js.map/x": "" };
    const { status, read } = lowerIn(files, ["in.js", "-o", "out.js", "-s"]);
    assert.deepEqual([status, read("out.js")], [1, "old"]);
  });

  test("a map never overwrites an input", () => {
    for (const args of [
      ["a.map", "-o", "a"],
      ["sub/a", "a.map", "-d", "."],
    ]) {
      const { status, read } = lowerIn({ "a.map": ASYNC, "sub/a": ASYNC }, [...args, "-s"]);
      assert.deepEqual([status, read("a.map")], [2, ASYNC]);
    }
  });
});

describe("the input's own map", () => {
  const own = {
    version: 3,
    sources: ["a.ts"],
    sourcesContent: ["ts"],
    names: ["g"],
    mappings: "AAEA,eAAIA",
  };
  const url = (text) => `${ASYNC}//# sourceMappingURL=${text}\n`;

  test("is rebased, and is not copied over the new one", () => {
    const map = JSON.stringify({ ...own, sourceRoot: "../../ts", ignoreList: [0] });
    const files = {
      "in/a.js": url("maps/a%20.map?v=1"),
      "in/maps/a .map": map,
      "in/a.js.map": "x",
    };
    const { json, read } = lowerIn(files, ["in", "-d", "out/js", "-s", "--copy-files"]);
    const composed = json("out/js/a.js.map");
    assert.deepEqual(composed.sources, ["../../ts/a.ts"]);
    assert.deepEqual([composed.sourcesContent, composed.ignoreList], [["ts"], [0]]);
    assert.deepEqual(read("out/js/a.js").match(/sourceMappingURL=.*/g), [
      "sourceMappingURL=a.js.map",
    ]);
  });

  const sections = [{ offset: { line: 0, column: 0 }, map: own }];
  for (const [name, source] of Object.entries({
    Base64: url(dataUrl(own)),
    "percent-encoded": url(`data:application/json,${encodeURIComponent(JSON.stringify(own))}`),
    "an index map": url(dataUrl({ version: 3, sections })),
    "out of order": url(dataUrl({ ...own, mappings: "eAEIA,fAAJ" })),
    "padded with zeroes": url(dataUrl({ ...own, mappings: `AAEA,+${"g".repeat(500)}AAAIA` })),
    "full of escapes": url(
      `data:,${JSON.stringify({ ...own, file: "\ud83d" }).replace('"g"', '"\\u0067"')}`,
    ),
    "in a block comment": `${ASYNC}/*# sourceMappingURL=${dataUrl(own)} */`,
    "before other comments": `${url(dataUrl(own))}//# debugId=1\n/* it's over */\n`,
  })) {
    test(`may be ${name}`, () => {
      const { code, map, stderr } = lowerText(source);
      const { line, column } = tokensOf(code).findLast((token) => token.text === "f");
      const origin = originalPositionFor(new TraceMap(map), { line: line + 1, column });
      assert.deepEqual([stderr, origin], ["", { source: "a.ts", line: 3, column: 4, name: "g" }]);
    });
  }

  for (const [text, fault] of [
    ["missing.map", "No such file"],
    [".", "not a regular file"],
    ["in.js", "not valid JSON at line 1"],
    ["https://localhost/a.map", "not a local file"],
    ["data:application/json;base64,!", "not valid Base64"],
    [dataUrl({ ...own, version: 2 }), "`version` is not 3"],
    [dataUrl({ version: 3 }), "lacks `mappings`"],
    [dataUrl({ ...own, mappings: "AA" }), "malformed"],
    [dataUrl({ ...own, mappings: "AAAD" }), "malformed"],
    [dataUrl({ ...own, mappings: "AAA////////A" }), "malformed"],
    [dataUrl({ ...own, mappings: "ACAA" }), "source that is not listed"],
    [dataUrl({ ...own, mappings: "AAAAC" }), "name that is not listed"],
    [dataUrl({ version: 3, sections: "" }), "`sections` is not a list"],
    [dataUrl({ ...own, sections }), "both `sections` and `mappings`"],
    [dataUrl({ version: 3, sections: [{ map: own }] }), "lacks an `offset`"],
    [dataUrl({ version: 3, sections: [{ offset: { line: true, column: 0 }, map: own }] }), "`line`"],
    [dataUrl({ version: 3, sections: [...sections, ...sections] }), "overlap"],
  ]) {
    test(`gets a warning: ${fault}`, () => {
      const { map, stderr } = lowerText(url(text));
      assert.match(stderr, /^in\.js:4:1: warning: cannot use the input's source map: /);
      assert.ok(stderr.includes(fault), stderr);
      assert.deepEqual(map.sources, ["in.js"]);
    });
  }

  for (const flawed of [
    { file: 1 },
    { sourceRoot: [] },
    { sources: ["a.ts", 1] },
    { sourcesContent: "ts" },
    { sourcesContent: [{}] },
    { names: ["g", null] },
    { ignoreList: 0 },
    { ignoreList: [0.5] },
    { ignoreList: [1] },
    { mappings: "AAEA,,eAAIA" },
  ]) {
    test(`gets a warning, and is used, with ${JSON.stringify(flawed)}`, () => {
      const { map, stderr } = lowerText(url(dataUrl({ ...own, ...flawed })));
      assert.ok(stderr.includes(`source map is invalid: \`${Object.keys(flawed)}\``), stderr);
      assert.equal(map.sources[0], "a.ts");
    });
  }

  test("keeps its text, and the `debugId` that its code names", () => {
    const debugId = "85314830-023f-4cf1-a267-535f4e37bb17";
    const sourcesContent = ['é😀\ud83d"\\/\b\f\n\r\t\0'];
    const json = JSON.stringify({ ...own, debugId, sourcesContent }).replace("😀", "\\ud83d\\ude00");
    const source = `//# debugId=${debugId}\n${url(`data:,${encodeURIComponent(json)}`)}`;
    const { code, map } = lowerText(source);
    assert.ok(code.includes(`//# debugId=${debugId}\n`));
    assert.deepEqual([map.debugId, map.sourcesContent], [debugId, sourcesContent]);
  });

  test("no stale comment stays, and what only looks like one does", () => {
    const kept = 'x = `\n//# sourceMappingURL=t\n` + "//# sourceMappingURL=s";\n';
    const source = `//@ sourceMappingURL=a\n${url("b")}new/*# sourceMappingURL=c*/X;\n${kept}${url("d")}`;
    const { stdout } = unwait(["-"], { input: source });
    assert.deepEqual(stdout.match(/(?<=sourceMappingURL=)./g), ["t", "s"]);
    assert.ok(stdout.includes("new X;"));
  });
});
