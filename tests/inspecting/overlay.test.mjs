// `unwait explore` on programs that change files: they see their changes, and the disk does not.
import assert from "node:assert/strict";
import { linkSync, lstatSync, readFileSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { newNode, run, temporaryDirectory, unwait } from "../support/command.mjs";

const FILES = { old: "old\n", keep: "keep\n", "dir/old": "inner\n", "dir/dir/deep": "deep\n" };

function makeDisk() {
  const cwd = temporaryDirectory(FILES);
  symlinkSync("dir", join(cwd, "link"));
  linkSync(join(cwd, "old"), join(cwd, "dir/b"));
  return cwd;
}

/** @param {string} cwd */
const contentsOf = (cwd) =>
  readdirSync(cwd, { recursive: true, encoding: "utf8" }).map((name) => {
    const stats = lstatSync(join(cwd, name));
    return [name, stats.mode, stats.ctimeMs, stats.isFile() && readFileSync(join(cwd, name), "utf8")];
  });

/** Checks that the disk stays as it was. @param {string[]} args */
function explore(args) {
  const cwd = makeDisk();
  const before = contentsOf(cwd);
  const { stdout, stderr } = unwait(["explore", "--timeout", "200", "--json", ...args], { cwd });
  assert.deepEqual(contentsOf(cwd), before);
  /** @type {{stdout: string, stderr: string}[]} */
  const outcomes = JSON.parse(stdout);
  return { printed: outcomes.map((outcome) => outcome.stdout + outcome.stderr).sort(), stderr };
}

const FS = 'const fs = require("fs"), fsp = fs.promises;\n';

it("answers random calls as the disk does", () => {
  const program = join(import.meta.dirname, "../cases/overlay/random-calls.js");
  for (let seed = 1; seed <= 12; seed++) {
    const expected = run(newNode, [program, `${seed}`], { cwd: makeDisk() }).stdout;
    assert.match(expected, /^399 /m);
    assert.deepEqual(explore([program, "--", `${seed}`]).printed, [expected], `seed ${seed}`);
  }
});

for (const [name, code] of Object.entries({
  "streams and whole trees": `
    await require("stream/promises").pipeline(fs.createReadStream("old"), fs.createWriteStream("dir/new"));
    await fsp.cp("dir", "copy/of", { recursive: true });
    await fsp.rm("dir", { recursive: true });
    await fsp.writeFile("parts", (async function* () { yield "a"; yield "b"; })());
    await fsp.utimes("parts", 1, 2);
    console.log(fs.readdirSync("copy", { recursive: true }).sort(), fs.existsSync("link"));
    console.log(fs.readFileSync("parts", "utf8"), fs.statSync("parts").mtimeMs);`,
  "modules and the working directory": `
    process.chdir(fs.mkdtempSync("work-"));
    fs.writeFileSync("made.js", "module.exports = 1");
    fs.writeFileSync("made.mjs", "export default 2");
    const { resolve } = require("path");
    console.log(require(resolve("made.js")), (await import(resolve("made.mjs"))).default);
    process.chdir("../dir");
    console.log(fs.readdirSync("."));`,
  "the null device": `fs.writeFileSync("/dev/null", "x"); console.log(fs.readFileSync("/dev/null"));`,
})) {
  it(`serves ${name}`, () => {
    const program = `${FS}(async () => {${code}})()`;
    const expected = run(newNode, ["-e", program], { cwd: makeDisk() });
    assert.equal(expected.stderr, "");
    assert.deepEqual(explore(["-e", program]).printed, [expected.stdout]);
  });
}

it("keeps what is written to /dev/stdout in its place", () => {
  const code = `${FS}console.log(1); fs.writeFileSync("/dev/stdout", "2\\n"); fs.writeSync(1, "3\\n")`;
  assert.deepEqual(explore(["-e", code]).printed, ["1\n2\n3\n"]);
});

it("lets a reader meet each stage of a write", () => {
  const code = `${FS}fs.writeFile("keep", "news\\n", () => {}); console.log(fs.readFileSync("keep", "utf8").trim())`;
  assert.deepEqual(explore(["-e", code]).printed, ["\n", "keep\n", "news\n"]);
});

it("lets two writers mix their bytes", () => {
  const code = `${FS}Promise.all([fsp.writeFile("new", "long"), fsp.writeFile("new", "X")])
    .then(() => console.log(fs.readFileSync("new", "utf8")))`;
  assert.deepEqual(explore(["-e", code]).printed, ["X\n", "Xong\n", "long\n"]);
});

it("lets a file come before its directory", () => {
  const code = `${FS}fs.mkdir("new", () => {}); fs.writeFile("new/a", "", (error) => console.log(error?.code))`;
  assert.deepEqual(explore(["-e", code]).printed, ["ENOENT\n", "undefined\n"]);
});

it("refuses to write to a device", () => {
  const { printed, stderr } = explore(["-e", `${FS}fs.writeFileSync("/dev/zero", "x")`]);
  assert.match(printed[0], /EPERM/);
  assert.match(stderr, /so it refused writing to \/dev\/zero \(line 2\)/);
});
