// The command on directories: which files it takes, and where they go.
import assert from "node:assert/strict";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readlinkSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import {
  binary,
  listFiles,
  mapOnCores,
  readText,
  run,
  runAsync,
  temporaryDirectory,
  unwait,
} from "../support/command.mjs";
import { ASYNC, BROKEN, LOWERED, PLAIN, readTree } from "../support/samples.mjs";
import { findUnlowered } from "../support/syntax.mjs";

/** Lowers `files`, put in src/, into out/. @param {Record<string, string>} files @param {string[]} options */
function mirror(files, ...options) {
  const cwd = temporaryDirectory(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`src/${name}`, text])),
  );
  const again = (/** @type {string[]} */ ...more) =>
    unwait(["src", "-d", "out", ...options, ...more], { cwd });
  return { cwd, src: join(cwd, "src"), out: join(cwd, "out"), again, ...again() };
}

describe("a directory", () => {
  it("means its JavaScript files, in node_modules and dot folders too", () => {
    const names = [".hidden/a.js", "b.mjs", "c.cjs", "d.jsx", "node_modules/e/f.js"];
    const { out, status, stderr } = mirror({
      ...Object.fromEntries(names.map((name) => [name, ASYNC])),
      "g.js": PLAIN,
      "docs/h.md": "",
      "i.json": "",
    });
    assert.deepEqual([status, listFiles(out)], [0, [...names, "g.js"].sort()]);
    for (const name of names) assert.equal(findUnlowered(readText(out, name)), undefined);
    assert.equal(
      stderr,
      "Lowered 5 files into out; 1 had nothing to lower; left out 2 other files (see --copy-files).\n",
    );
    assert.ok(!existsSync(join(out, "docs")));
  });

  it("includes the scripts with a node hashbang", () => {
    const script = (/** @type {string} */ line) => `#!${line}\n${ASYNC}`;
    const { out } = mirror({
      a: script("/usr/bin/env node"),
      "b-1.2": script("/usr/bin/env -S node --no-warnings"),
      c: script("/usr/bin/nodejs\r"),
      d: script("/bin/sh"),
      e: script("/usr/bin/env ts-node"),
      "f.ts": script("/usr/bin/env node"),
    });
    assert.deepEqual(listFiles(out), ["a", "b-1.2", "c"]);
    assert.equal(findUnlowered(readText(out, "a")), undefined);
  });

  it("keeps modes and recreates links, the second time too", () => {
    const { src, out, again } = mirror(
      { "bin/a.js": ASYNC, "b.js": PLAIN, "keys/c.txt": "" },
      "--copy-files",
    );
    const modes = { "bin/a.js": 0o775, "b.js": 0o444, private: 0o700 };
    mkdirSync(join(src, "private"));
    for (const [name, mode] of Object.entries(modes)) chmodSync(join(src, name), mode);
    const links = { "link.js": "bin/a.js", loop: "loop", up: "..", dangling: "/no/such/file" };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(src, name));
    for (let round = 0; round < 2; round++) {
      assert.equal(again().status, 0);
      for (const [name, mode] of Object.entries(modes))
        assert.equal(statSync(join(out, name)).mode & 0o777, mode, name);
      for (const [name, target] of Object.entries(links))
        assert.equal(readlinkSync(join(out, name)), target);
    }
  });

  it("with --copy-files brings the other files, and does not open a pipe", () => {
    const { src, out, again } = mirror(
      { "a.js": ASYNC, "b/c.json": "async () => {" },
      "--copy-files",
    );
    run("mkfifo", [join(src, "pipe.js")]);
    assert.equal(again().stderr, "Lowered 1 file into out; copied 1 other file.\n");
    assert.deepEqual(readTree(out), { "a.js": LOWERED, "b/c.json": "async () => {" });
  });

  it("goes on past a bad file, whose old output stays", () => {
    const { src, out, again } = mirror({ "a.js": PLAIN, "b.js": PLAIN });
    for (const name of ["a.js", "new.js"]) writeFileSync(join(src, name), BROKEN);
    writeFileSync(join(src, "b.js"), ASYNC);
    const { status, stderr } = again();
    assert.equal(status, 1);
    assert.match(stderr, /^src\/a\.js:2:[^]*^src\/new\.js:2:[^]*; 2 failed\.\n$/m);
    assert.deepEqual(readTree(out), { "a.js": PLAIN, "b.js": LOWERED });
  });

  it("gives the same files and messages at any -j", () => {
    const sources = [ASYNC.replace("f()", "f(/**/)") + PLAIN.repeat(2000), BROKEN, PLAIN, ASYNC];
    const files = Object.fromEntries(
      Array.from({ length: 200 }, (_, n) => [`d${n % 7}/f${n}.js`, sources[n % 4]]),
    );
    const [one, ...others] = ["-j1", "-j2", "-j16"].map((jobs) => mirror(files, jobs));
    assert.equal(one.stderr.match(/: error: /g)?.length, 50);
    for (const other of others)
      assert.deepEqual([other.stderr, readTree(other.out)], [one.stderr, readTree(one.out)]);
  });

  it("is merged with other directories and files", () => {
    const cwd = temporaryDirectory({ "a/lib/x.js": ASYNC, "b/lib/y.js": PLAIN, "c/z.es6": ASYNC });
    assert.equal(unwait(["a/", "./b", "c/z.es6", "--outdir=deep/out/"], { cwd }).status, 0);
    assert.deepEqual(readTree(join(cwd, "deep")), {
      "out/lib/x.js": LOWERED,
      "out/lib/y.js": PLAIN,
      "out/z.es6": LOWERED,
    });
  });

  it("can be written by several runs at once", async () => {
    const names = Array.from({ length: 400 }, (_, n) => `in${n % 4}/lib/f${n}.js`);
    const cwd = temporaryDirectory(Object.fromEntries(names.map((name) => [name, ASYNC])));
    const results = await mapOnCores([0, 1, 2, 3], (n) =>
      runAsync(binary, [`in${n}`, "-qd", "out"], { cwd }),
    );
    for (const result of results) assert.deepEqual(result, { status: 0, stdout: "", stderr: "" });
    assert.deepEqual(
      listFiles(cwd),
      [...names, ...names.map((name) => name.replace(/in\d/, "out"))].sort(),
    );
  });

  it("shows a progress line in a long run, on a terminal only", () => {
    const cwd = temporaryDirectory({ "b.js": ASYNC });
    run("mkfifo", ["a.js"], { cwd });
    const slowly = '(exec >a.js; sleep 0.6) & "$UNWAIT" a.js b.js -j1 -d out';
    const options = { cwd, env: { ...process.env, SHELL: "/bin/sh", UNWAIT: binary } };
    const { stdout } = run("script", ["-qec", slowly, "/dev/null"], options);
    assert.ok(
      stdout.startsWith("\r1 of 2 files") && stdout.includes("\r\x1b[KLowered 1 file"),
      stdout,
    );
    assert.match(run("sh", ["-c", slowly], options).stderr, /^Lowered 1 file/);
  });

  it("that is empty gives an empty output", () => {
    const cwd = temporaryDirectory();
    mkdirSync(join(cwd, "src"));
    assert.equal(unwait(["src", "--out-dir", "out"], { cwd }).status, 0);
    assert.ok(statSync(join(cwd, "out")).isDirectory());
  });
});

describe("choosing files", () => {
  const names = [
    "a.js",
    "a.test.js",
    "lib/b.js",
    "lib/deep/b.test.js",
    "lib/vendor/c.js",
    "vendor/d.js",
  ];
  for (const [pattern, ignored] of Object.entries({
    "*.test.js": ["a.test.js", "lib/deep/b.test.js"],
    "**/*.test.js": ["a.test.js", "lib/deep/b.test.js"],
    "src/lib/**/*.test.js": ["lib/deep/b.test.js"],
    vendor: ["lib/vendor/c.js", "vendor/d.js"],
    "./vendor/": ["vendor/d.js"],
    "lib/*.js,a.js": ["a.js", "lib/b.js"],
    "lib/**": ["lib/b.js", "lib/deep/b.test.js", "lib/vendor/c.js"],
  })) {
    it(`--ignore ${pattern}`, () => {
      const { out } = mirror(
        Object.fromEntries(names.map((name) => [name, PLAIN])),
        "--ignore",
        pattern,
        "--copy-files",
      );
      assert.deepEqual(
        listFiles(out),
        names.filter((name) => !ignored.includes(name)),
      );
    });
  }

  it("--extensions replaces the default list", () => {
    const { out } = mirror(
      { "a.js": ASYNC, "b.es6": ASYNC, "c.jsm": ASYNC },
      "--extensions",
      ".es6,jsm",
      "-D",
    );
    assert.deepEqual(readTree(out), { "a.js": ASYNC, "b.es6": LOWERED, "c.jsm": LOWERED });
  });

  it("--out-file-extension renames sources and the links to them", () => {
    const { src, out, again } = mirror(
      { "a.min.js": ASYNC, "b.json": "1" },
      "--out-file-extension",
      ".cjs",
      "-D",
    );
    symlinkSync("a.min.js", join(src, "link.js"));
    again();
    assert.deepEqual(readTree(out), { "a.min.cjs": LOWERED, "b.json": "1" });
    assert.equal(readText(out, "link.cjs"), LOWERED);
  });

  it("--quiet drops the summary but not errors", () => {
    assert.equal(mirror({ "a.js": ASYNC }, "--quiet").stderr, "");
    assert.match(mirror({ "a.js": BROKEN }, "--quiet").stderr, /^src\/a\.js:2:/);
  });
});
