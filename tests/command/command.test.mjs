// The command on single files: its options, its streams and its exit status.
import assert from "node:assert/strict";
import { chmodSync, existsSync, lstatSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import {
  binary,
  listFiles,
  readText,
  root,
  run,
  temporaryDirectory,
  unwait,
} from "../support/command.mjs";
import { ASYNC, BROKEN, LOWERED, PLAIN } from "../support/samples.mjs";
import { findUnlowered } from "../support/syntax.mjs";

describe("one file", () => {
  it("goes to standard output, and runs", () => {
    const cwd = temporaryDirectory({ "a.js": ASYNC });
    const { status, stdout, stderr } = unwait(["a.js"], { cwd });
    assert.deepEqual([status, stderr, findUnlowered(stdout)], [0, "", undefined]);
    assert.equal(run(process.execPath, ["-"], { input: stdout }).stdout, "42\n");
  });

  for (const spelling of [["-o", "b.js"], ["-ob.js"], ["--out-file", "b.js"], ["--outfile=b.js"]]) {
    it(`is written by ${spelling.join(" ")}`, () => {
      const cwd = temporaryDirectory({ "a.js": ASYNC });
      assert.deepEqual(unwait(["a.js", ...spelling], { cwd }), {
        status: 0,
        stdout: "",
        stderr: "",
      });
      assert.equal(readText(cwd, "b.js"), LOWERED);
    });
  }

  it("comes out byte for byte if it has nothing to lower", () => {
    const source = Buffer.from("\xef\xbb\xbf// caf\xe9\r\nvar async = 1", "latin1");
    const cwd = temporaryDirectory({ "a.js": source, "empty.js": "" });
    assert.equal(unwait(["a.js"], { cwd, encoding: "latin1" }).stdout, source.toString("latin1"));
    assert.deepEqual(unwait(["empty.js"], { cwd }), { status: 0, stdout: "", stderr: "" });
  });

  it("may be long and come through a pipe", () => {
    const padding = "// padding\n".repeat(300_000);
    assert.equal(
      unwait(["-"], { input: ASYNC + padding }).stdout.split("// padding\n").length,
      300_001,
    );
    assert.equal(
      run("sh", ["-c", 'cat | "$0" /dev/stdin', binary], { input: ASYNC }).stdout,
      LOWERED,
    );
  });

  it("may have spaces, accents or a dash in its name", () => {
    const cwd = temporaryDirectory({ "-é x.js": ASYNC });
    assert.equal(unwait(["-o", "new dir/ü/b.js", "--", "-é x.js"], { cwd }).status, 0);
    assert.equal(readText(cwd, "new dir/ü/b.js"), LOWERED);
  });

  it("gives its mode to a new output, and leaves an old output private", () => {
    const cwd = temporaryDirectory({ "a.js": ASYNC, "old.js": "" });
    chmodSync(join(cwd, "a.js"), 0o755);
    chmodSync(join(cwd, "old.js"), 0o600);
    for (const name of ["new.js", "old.js"]) unwait(["a.js", "-o", name], { cwd });
    assert.deepEqual(
      ["new.js", "old.js"].map((name) => statSync(join(cwd, name)).mode & 0o777),
      [0o755, 0o700],
    );
  });

  it("is written through a link, and appended to a redirected /dev/stdout", () => {
    const cwd = temporaryDirectory({ "a.js": ASYNC, "real.js": "", log: "first\n" });
    symlinkSync("real.js", join(cwd, "link.js"));
    unwait(["a.js", "-o", "link.js"], { cwd });
    assert.ok(lstatSync(join(cwd, "link.js")).isSymbolicLink());
    assert.equal(readText(cwd, "real.js"), LOWERED);
    run("sh", ["-c", '"$0" a.js -o /dev/stdout >>log', binary], { cwd });
    assert.equal(readText(cwd, "log"), `first\n${LOWERED}`);
  });

  it("with an error gets a place and a frame, and leaves the old output", () => {
    const cwd = temporaryDirectory({ "a.js": BROKEN, "b.js": "old" });
    const { status, stdout, stderr } = unwait(["a.js", "-o", "b.js"], { cwd });
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, /^a\.js:2:\d+: error: .*\n +2 \| .*\n +\| +\^/);
    assert.deepEqual([listFiles(cwd), readText(cwd, "b.js")], [["a.js", "b.js"], "old"]);
  });

  it("from standard input is named <stdin>, or by --filename", () => {
    assert.match(unwait(["-"], { input: BROKEN }).stderr, /^<stdin>:2:/);
    assert.match(unwait(["-", "--filename", "x.js"], { input: BROKEN }).stderr, /^x\.js:2:/);
  });
});

describe("lowering options", () => {
  it("--helpers local makes a function's text self-contained", () => {
    const input =
      "async function f(n) { return await n; }\n(0, eval)(`(${[f].join()})`)(7).then(console.log);";
    const cwd = temporaryDirectory();
    unwait(["-", "--helpers", "local", "-o", "a.js"], { cwd, input });
    assert.equal(run(process.execPath, ["a.js"], { cwd }).stdout, "7\n");
  });

  it("--top-level-await keeps it with a warning, or wraps it", () => {
    const input = "console.log(await 5);\n";
    const kept = unwait(["-", "--filename", "a.mjs"], { input });
    assert.deepEqual([kept.status, kept.stdout], [0, input]);
    assert.match(kept.stderr, /^a\.mjs:1:13: warning: /);
    const wrapped = unwait(["-", "--filename", "a.mjs", "--top-level-await", "wrap"], { input });
    assert.equal(run(process.execPath, ["-"], { input: wrapped.stdout }).stdout, "5\n");
  });

  it("--parse whole finds an error outside async code", () => {
    assert.equal(unwait(["-", "--parse", "whole"], { input: `${ASYNC}var = 1;` }).status, 1);
  });

  it("--verbose says how much was parsed", () => {
    const { stderr } = unwait(["-", "--verbose", "--parse", "whole"], { input: ASYNC });
    assert.equal(stderr, `<stdin>: lowered; parsed ${ASYNC.length} of ${ASYNC.length} bytes\n`);
  });
});

describe("check", () => {
  it("reports each bad file, and writes nothing", () => {
    const files = {
      "a.js": ASYNC,
      "b.js": "var = 1;",
      "c/d.mjs": BROKEN,
      "e.txt": "(",
      "f.js": PLAIN,
    };
    const cwd = temporaryDirectory(files);
    const { status, stdout, stderr } = unwait(["check", "."], { cwd });
    assert.deepEqual([status, stdout, listFiles(cwd)], [1, "", Object.keys(files)]);
    assert.deepEqual(stderr.match(/^\S+(?=:\d+:\d+: error)/gm), ["b.js", "c/d.mjs"]);
    assert.match(stderr, /\nChecked 4 files: 2 with errors\.\n$/);
    assert.deepEqual(unwait(["check", ".", "--ignore", "b.js,c", "-q"], { cwd }), {
      status: 0,
      stdout: "",
      stderr: "",
    });
  });

  it("reports invalid regular expressions, and none that Annex B allows", () => {
    const input = String.raw`/(/;
f(() => /a\p{Nope}/u);
/[b-a]/, /\k<a>(?<b>)/;
/]{\p{Nope}\k\8[\d-a](?=a)*/, /(?<a>.)|(?<a>(?i:[\p{L}--\q{b}]))/v;`;
    for (const filename of ["a.js", "a.ts"]) {
      const { status, stderr } = unwait(["check", "-", "--filename", filename], { input });
      assert.equal(status, 1);
      assert.deepEqual(stderr.match(/\d+:\d+: error: .*/g), [
        "1:2: error: in a regular expression: this group is never closed",
        "2:11: error: in a regular expression: invalid property",
        "3:3: error: in a regular expression: range out of order",
        "3:11: error: in a regular expression: no group has this name",
      ]);
    }
  });

  it("takes the source type from --source-type", () => {
    const statuses = ["script", "module"].map(
      (type) => unwait(["check", "-", "--source-type", type], { input: "var await;" }).status,
    );
    assert.deepEqual(statuses, [0, 1]);
  });
});

describe("usage", () => {
  it("no command takes a name that ends in a slash for a new file", () => {
    const cwd = temporaryDirectory({ "a.js": ASYNC });
    for (const args of ["compile a.js -o out/", "inspect a.js --html out/", "trace a.js --html out/"]) {
      const { status, stderr } = unwait(args.split(" "), { cwd });
      assert.deepEqual([status, existsSync(join(cwd, "out"))], [1, false]);
      assert.match(stderr, /cannot write out\/: Is a directory/);
    }
  });

  it("--version is the package's", () => {
    const { version } = JSON.parse(readText(root, "package.json"));
    assert.deepEqual(unwait(["--version"]), {
      status: 0,
      stdout: `unwait ${version}\n`,
      stderr: "",
    });
  });

  it("--help lists the commands, and only options that the manual describes", () => {
    const { status, stdout } = unwait(["--help"]);
    assert.equal(status, 0);
    assert.match(stdout, /^ {2}check /m);
    const manual = readText(root, "docs/command.md");
    for (const option of stdout.match(/--[a-z-]+/g) ?? [])
      assert.ok(manual.includes(option), option);
    assert.match(unwait(["check", "-h"]).stdout, /^Usage: unwait check /);
  });

  for (const [args, message] of [
    ["", "name a file"],
    ["check", "name a file"],
    ["a.js --nonsense", "unknown option `--nonsense`"],
    ["a.js -Z", "unknown option `-Z`"],
    ["a.js -o", "--out-file needs a value"],
    ["a.js --quiet=1", "--quiet takes no value"],
    ["a.js --form gen", "--form takes generator|state-machine, not `gen`"],
    ["a.js -j 0", "whole number"],
    ["a.js -j 2x", "whole number"],
    ["a.js -o out -d out", "cannot be used together"],
    ["a.js --out-dir=", "name is empty"],
    ["a.js --generators", "needs --form state-machine"],
    ["a.js --copy-files", "needs -d"],
    ["a.js --out-file-extension .mjs", "needs -d"],
    ["a.js --watch", "needs -o FILE or -d DIR"],
    ["- -w -o out", "cannot watch standard input"],
    ["- -d out", "use -o"],
    [".", "-d DIR"],
    [". -o out", "-d DIR"],
    ["a.js a.js -o out", "several inputs"],
    ["a.js -o out/", "for a directory, use -d DIR"],
    ["chek a.js", "`chek` is neither a file nor a command"],
    ["-t es5 check a.js", "the command `check` must come first"],
  ]) {
    it(`\`unwait ${args}\` is refused`, () => {
      const cwd = temporaryDirectory({ "a.js": ASYNC });
      const { status, stdout, stderr } = unwait(args.split(" ").filter(Boolean), { cwd });
      assert.deepEqual([status, stdout, existsSync(join(cwd, "out"))], [2, "", false]);
      assert.ok(stderr.includes(message), stderr);
    });
  }
});
