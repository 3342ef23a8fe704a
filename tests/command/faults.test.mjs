// The command when the file system works against it: a clear error, and no file lost or half written.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  copyFileSync,
  createWriteStream,
  linkSync,
  mkdirSync,
  readdirSync,
  symlinkSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, it } from "node:test";
import { binary, run, temporaryDirectory, unwait } from "../support/command.mjs";
import { ASYNC, LOWERED, PLAIN, readTree } from "../support/samples.mjs";

const LARGE = PLAIN.repeat(50_000);

/** Runs `script`, in which `unwait` is the command. @param {string} cwd @param {string} script */
const shell = (cwd, script) =>
  run("bash", ["-c", `unwait() { "$0" "$@"; }; ${script}`, binary], { cwd });

/** Runs the command as someone to whom permissions apply. @param {string} cwd @param {string[]} args */
function unprivileged(cwd, args) {
  if (process.getuid?.() !== 0) return unwait(args, { cwd });
  const copy = join(temporaryDirectory(), "unwait");
  copyFileSync(binary, copy);
  for (const path of [dirname(cwd), dirname(copy)]) chmodSync(path, 0o755);
  chmodSync(cwd, 0o777);
  return run(copy, args, { cwd, uid: 65534, gid: 65534 });
}

describe("an input that cannot be read", () => {
  it("is missing or a link loop, and the others are still done", () => {
    const cwd = temporaryDirectory({ "a.js": ASYNC });
    symlinkSync("loop.js", join(cwd, "loop.js"));
    const { status, stderr } = unwait(["none.js", "loop.js", "a.js", "-qd", "out"], { cwd });
    assert.equal(status, 1);
    assert.equal(
      stderr,
      "none.js: error: cannot read: No such file or directory\nloop.js: error: cannot read: Too many levels of symbolic links\n",
    );
    assert.deepEqual(readTree(join(cwd, "out")), { "a.js": LOWERED });
  });

  it("is a file or a directory without permission", () => {
    const cwd = temporaryDirectory({ "src/a.js": ASYNC, "src/b/c.js": ASYNC, "src/d.js": ASYNC });
    for (const name of ["a.js", "b"]) chmodSync(join(cwd, "src", name), 0);
    const { status, stderr } = unprivileged(cwd, ["src", "-qd", "out"]);
    chmodSync(join(cwd, "src/b"), 0o755);
    assert.equal(status, 1);
    assert.equal(
      stderr,
      "src/a.js: error: cannot read: Permission denied\nsrc/b: error: cannot read: Permission denied\n",
    );
    assert.deepEqual(readTree(join(cwd, "out")), { "d.js": LOWERED });
  });
});

describe("an output that cannot be written", () => {
  // A limit on file size makes a write stop part-way, as a full disk does.
  it("for lack of space leaves the old files, and no parts of new ones", () => {
    const files = { "old/a.js": "old", "src/a.js": LARGE, "src/b.js": PLAIN };
    const cwd = temporaryDirectory(files);
    for (const target of ["src/a.js -o old/a.js", "src -d old", "src -d new"]) {
      const { status, stderr } = shell(cwd, `ulimit -f 64; unwait ${target}`);
      assert.equal(status, 1);
      assert.match(stderr, /^(old|new)\/a\.js: error: cannot write: File too large\n/);
    }
    assert.deepEqual(readTree(cwd), { ...files, "old/b.js": PLAIN, "new/b.js": PLAIN });
  });

  it("is a full device or a closed pipe", () => {
    const cwd = temporaryDirectory({ "a.js": LARGE });
    const full = shell(cwd, "unwait a.js >/dev/full");
    assert.deepEqual(
      [full.status, full.stderr],
      [1, "<stdout>: error: cannot write: No space left on device\n"],
    );
    const closed = shell(cwd, "set -o pipefail; unwait a.js | true");
    assert.deepEqual(
      [closed.status, closed.stderr],
      [1, "<stdout>: error: cannot write: Broken pipe\n"],
    );
  });

  it("is a full device, for the commands that only print", () => {
    const cwd = temporaryDirectory({ "a.js": ASYNC });
    for (const args of ["--help", "--version", "helpers", "inspect a.js"]) {
      const { status, stderr } = shell(cwd, `unwait ${args} >/dev/full`);
      assert.equal(status, 1, args);
      assert.match(stderr, /^unwait: error: cannot write standard output: No space left/);
    }
  });

  it("is read-only, or in a read-only directory", () => {
    const files = { "a.js": ASYNC, "locked.js": "old" };
    const cwd = temporaryDirectory(files);
    chmodSync(join(cwd, "locked.js"), 0o444);
    mkdirSync(join(cwd, "locked"), 0o555);
    for (const target of [
      ["-o", "locked.js"],
      ["-o", "locked/b.js"],
      ["-d", "locked"],
      ["-d", "locked/b/c"],
    ]) {
      const { status, stderr } = unprivileged(cwd, ["a.js", ...target]);
      assert.equal(status, 1);
      assert.match(stderr, /^locked.*: error: cannot write: Permission denied\n/);
    }
    assert.deepEqual(readTree(cwd), files);
  });

  it("is the whole output directory, which is said once", () => {
    const cwd = temporaryDirectory({ out: "", "src/a.js": ASYNC, "src/b.js": ASYNC });
    const { status, stderr } = unwait(["src", "-d", "out"], { cwd });
    assert.deepEqual([status, stderr], [1, "out: error: cannot write: Not a directory\n"]);
  });

  it("has a directory, a file or a link in its way", () => {
    const files = {
      "out/a.js/keep": "",
      "out/b": "",
      "src/a.js": ASYNC,
      "src/b/c.js": ASYNC,
      "src/d/e.js": ASYNC,
    };
    const cwd = temporaryDirectory(files);
    symlinkSync("../src/d", join(cwd, "out/d"));
    const { status, stderr } = unwait(["src", "-qd", "out"], { cwd });
    assert.equal(status, 1);
    assert.deepEqual(stderr.trimEnd().split("\n"), [
      "out/a.js: error: cannot write: Is a directory",
      "out/b/c.js: error: cannot write: Not a directory",
      "out/d/e.js: error: cannot write: Not a directory",
    ]);
    assert.deepEqual(readTree(cwd), files);
  });
});

describe("a run that would lose a file is refused before it starts", () => {
  const files = {
    "b/a.js": ASYNC,
    "b/src": ASYNC,
    "src/a.js": ASYNC,
    "src/a.mjs": ASYNC,
    "src/src/a.js": ASYNC,
  };
  for (const [args, message] of [
    ["src/a.js -o src/../src/a.js", "would overwrite the input"],
    ["src/a.js -o link.js", "would overwrite the input"],
    ["- -o src/a.js <src/a.js", "would overwrite the input"],
    ["link.js -d .", "would overwrite the input link.js"],
    ["src/a.js -d src", "would overwrite the input src/a.js"],
    ["src -d src/", "would overwrite the input src/a.js"],
    ["src -d alias", "would overwrite the input src/a.js"],
    ["src -d .", "would overwrite the input src/a.js"],
    [
      "src -d . --allow-overwrite",
      "the output for src/src/a.js would overwrite another input, src/a.js",
    ],
    ["src -d src/out", "the output directory src/out is inside the input src"],
    ["src -d alias/new/../src", "is inside the input src"],
    ["src b -d out", "src/a.js and b/a.js would both be written to out/a.js"],
    ["src b/src -d out", "would both be written to out/src"],
    [
      "src -d out --out-file-extension js",
      "src/a.js and src/a.mjs would both be written to out/a.js",
    ],
  ]) {
    it(args, () => {
      const cwd = temporaryDirectory(files);
      symlinkSync("src/a.js", join(cwd, "link.js"));
      symlinkSync("src", join(cwd, "alias"));
      const { status, stderr } = shell(cwd, `unwait ${args}`);
      assert.ok(stderr.includes(message), stderr);
      assert.deepEqual([status, readTree(cwd)], [2, files]);
    });
  }
});

describe("a file that is read on the way is not overwritten", () => {
  const files = {
    "main.js": 'require("./cli"); require("./data.json"); require("fs").readFileSync("page.html");',
    "cli.js": `try { null.x; } catch (error) { error.stack; }\n//# sourceMappingURL=old.js.map`,
    "old.js.map": '{"version":3,"sources":["cli.ts"],"names":[],"mappings":"AAAA"}',
    "data.json": "1",
    "package.json": "{}",
    "page.html": "<p>",
    "async.js": ASYNC,
  };
  for (const [args, status] of [
    ["compile main.js -o cli.js", 2],
    ["compile main -o main.js", 2],
    ["compile main.js -o data.json", 2],
    ["compile main.js -o package.json", 2],
    ["trace main.js --html cli.js", 2],
    ["trace main.js --html page.html", 2],
    ["trace main.js --html old.js.map", 2],
    ["trace - --html async.js <async.js", 2],
    ["inspect - --html async.js <async.js", 2],
    ["cli.js -s -o old.js", 1],
    ["cli.js -s -o old.js.map", 1],
    ["async.js --helpers import -o package.json", 1],
  ]) {
    it(args, () => {
      const cwd = temporaryDirectory(files);
      const result = shell(cwd, `unwait ${args}`);
      assert.match(result.stderr, /overwrite/);
      assert.deepEqual([result.status, readTree(cwd)], [status, files]);
    });
  }
});

describe("writing close to the input", () => {
  it("--allow-overwrite lowers in place", () => {
    const cwd = temporaryDirectory({ "a.js": ASYNC, "src/b.js": ASYNC, "src/c.js": PLAIN });
    assert.equal(
      shell(cwd, "unwait a.js -o a.js --allow-overwrite && unwait src -d src --allow-overwrite")
        .status,
      0,
    );
    assert.deepEqual(readTree(cwd), { "a.js": LOWERED, "src/b.js": LOWERED, "src/c.js": PLAIN });
  });

  it("an ignored output directory may lie inside the input", () => {
    const cwd = temporaryDirectory({ "a.js": ASYNC });
    assert.equal(
      shell(cwd, "for _ in 1 2; do unwait . -d dist/js --ignore dist || exit; done").status,
      0,
    );
    assert.deepEqual(readTree(cwd), { "a.js": ASYNC, "dist/js/a.js": LOWERED });
  });

  it("an old output that is a link to the input is replaced, not written through", () => {
    const cwd = temporaryDirectory({ "src/a.js": ASYNC, "src/b.js": ASYNC });
    mkdirSync(join(cwd, "out"));
    linkSync(join(cwd, "src/a.js"), join(cwd, "out/a.js"));
    symlinkSync("../src/b.js", join(cwd, "out/b.js"));
    unwait(["src", "-d", "out"], { cwd });
    assert.deepEqual(readTree(cwd), {
      "out/a.js": LOWERED,
      "out/b.js": LOWERED,
      "src/a.js": ASYNC,
      "src/b.js": ASYNC,
    });
  });
});

describe("a run at its limits", () => {
  it("refuses the same nesting on every thread, whatever the stack limit", () => {
    const deep = `async function f() { ${"[".repeat(200_000)}await 1${"]".repeat(200_000)}; }`;
    const cwd = temporaryDirectory(
      Object.fromEntries(["a", "b", "c", "d"].map((name) => [`src/${name}.js`, deep])),
    );
    const [one, many] = ["unwait src -d out -j1", "ulimit -s hard; unwait src -d out -j4"].map(
      (script) => shell(cwd, script),
    );
    assert.deepEqual([one.status, one.stderr.match(/: error: /g)?.length], [1, 4]);
    assert.deepEqual(many, one);
  });
});

describe("a run that is stopped half-way", () => {
  /** The second input is a pipe, so once that is open the run is past the first and waits.
   * @param {NodeJS.Signals} signal */
  async function stopWith(signal) {
    const cwd = temporaryDirectory({ "a.js": ASYNC, "c.js": ASYNC });
    run("mkfifo", ["b.js"], { cwd });
    const child = spawn(binary, ["a.js", "b.js", "c.js", "-j1", "-d", "out"], {
      cwd,
      stdio: "ignore",
    });
    const pipe = createWriteStream(join(cwd, "b.js"));
    await once(pipe, "open");
    child.kill(signal);
    pipe.close();
    assert.deepEqual(await once(child, "exit"), [null, signal]);
    return cwd;
  }

  it("by SIGTERM keeps the whole files, and nothing else", async () => {
    const cwd = await stopWith("SIGTERM");
    assert.deepEqual(readdirSync(cwd), ["a.js", "b.js", "c.js", "out"]);
    const { "a.js": first, "c.js": last } = readTree(join(cwd, "out"));
    assert.deepEqual([first, last], [LOWERED, undefined]);
  });

  it("by SIGTERM ends by that signal, even if a file is never finished", async () => {
    const cwd = temporaryDirectory();
    const names = ["a.js", "b.js"];
    run("mkfifo", names, { cwd });
    const child = spawn(binary, [...names, "-j2", "-d", "out"], { cwd, stdio: "ignore" });
    const pipes = names.map((name) => createWriteStream(join(cwd, name)));
    await Promise.all(pipes.map((pipe) => once(pipe, "open")));
    child.kill("SIGTERM");
    assert.deepEqual(await once(child, "exit"), [null, "SIGTERM"]);
    for (const pipe of pipes) pipe.close();
  });

  it("by SIGKILL shows no output, and does not hinder the next run", async () => {
    const cwd = await stopWith("SIGKILL");
    assert.ok(!readdirSync(cwd).includes("out"));
    assert.equal(unwait([".", "-d", "out", "--ignore", "out"], { cwd }).status, 0);
    assert.deepEqual(readTree(join(cwd, "out")), { "a.js": LOWERED, "c.js": LOWERED });
  });
});
