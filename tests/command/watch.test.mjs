// --watch. Each step waits for the state that it expects, however long that takes.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { binary, temporaryDirectory } from "../support/command.mjs";
import { ASYNC, BROKEN, LOWERED, PLAIN, readTree } from "../support/samples.mjs";

const limit = { timeout: 120_000 };

/** @param {import("node:test").TestContext} test @param {Record<string, string>} files @param {string[]} args */
async function watch(test, files, args) {
  const cwd = temporaryDirectory(files);
  const child = spawn(binary, args, { cwd, stdio: ["ignore", "ignore", "pipe"] });
  test.after(() => child.kill());
  let log = "";
  child.stderr.on("data", (text) => (log += text));

  /** @param {() => boolean} condition may throw while files are on the move */
  async function until(condition) {
    for (;;) {
      assert.equal(child.exitCode ?? child.signalCode, null, log);
      try {
        if (condition()) return;
      } catch (error) {
        if (/** @type {NodeJS.ErrnoException} */ (error).code !== "ENOENT") throw error;
      }
      await setTimeout(10, undefined, { signal: test.signal });
    }
  }

  const session = {
    until,
    at: (/** @type {string} */ name) => join(cwd, name),
    says: (/** @type {string} */ text) => until(() => log.includes(text)),
    outputs: (/** @type {object} */ tree) =>
      until(() => isDeepStrictEqual(readTree(join(cwd, "out")), tree)),
    /** Saves as editors do: a new file takes the old one's name. @param {string} name @param {string} text */
    save(name, text) {
      writeFileSync(join(cwd, "saving"), text);
      renameSync(join(cwd, "saving"), join(cwd, name));
    },
  };
  await session.says("Watching for changes.");
  return session;
}

it("says so if it passes over TypeScript", limit, async (test) => {
  const { says } = await watch(test, { "src/a.ts": PLAIN }, ["src", "-d", "out", "--watch"]);
  await says("help: there are TypeScript files");
});

it("redoes only what changed, and survives a syntax error", limit, async (test) => {
  const { at, says, outputs, save } = await watch(test, { "src/a.js": PLAIN, "src/b.js": ASYNC }, [
    "src",
    "-d",
    "out",
    "--watch",
  ]);
  await outputs({ "a.js": PLAIN, "b.js": LOWERED });
  const untouched = statSync(at("out/b.js"), { bigint: true });
  writeFileSync(at("src/a.js"), ASYNC);
  await outputs({ "a.js": LOWERED, "b.js": LOWERED });
  save("src/a.js", BROKEN);
  await says("src/a.js:2:");
  assert.deepEqual(readTree(at("out")), { "a.js": LOWERED, "b.js": LOWERED });
  save("src/a.js", PLAIN);
  await outputs({ "a.js": PLAIN, "b.js": LOWERED });
  assert.equal(statSync(at("out/b.js"), { bigint: true }).ctimeNs, untouched.ctimeNs);
});

it("follows new, renamed and deleted files and directories", limit, async (test) => {
  const { at, until, outputs, save } = await watch(test, { "src/a.js": ASYNC, "out/mine.js": "" }, [
    "src",
    "-wd",
    "out",
  ]);
  mkdirSync(at("src/x/y"), { recursive: true });
  save("src/x/y/b.js", ASYNC);
  renameSync(at("src/a.js"), at("src/c.js"));
  await outputs({ "c.js": LOWERED, "mine.js": "", "x/y/b.js": LOWERED });
  renameSync(at("src/x"), at("src/z"));
  await outputs({ "c.js": LOWERED, "mine.js": "", "z/y/b.js": LOWERED });
  save("src/z/y/b.js", PLAIN);
  await outputs({ "c.js": LOWERED, "mine.js": "", "z/y/b.js": PLAIN });
  rmSync(at("src/z"), { recursive: true });
  await until(() => !existsSync(at("out/x")) && !existsSync(at("out/z")));
});

it("picks up an input directory that is removed and built again", limit, async (test) => {
  const { at, says, outputs, save } = await watch(test, { "src/a.js": PLAIN }, [
    "src",
    "-wDd",
    "out",
  ]);
  rmSync(at("src"), { recursive: true });
  await says("src: error: cannot read");
  mkdirSync(at("src"));
  save("src/b.txt", "text");
  await outputs({ "b.txt": "text" });
});

it("follows its input when a directory or a link above it is replaced", limit, async (test) => {
  const files = { "a/b/src/x.js": PLAIN, "new/b/src/x.js": ASYNC, "third/b/src/y.js": PLAIN };
  const { at, outputs } = await watch(test, files, ["a/b/src/", "-wd", "out"]);
  renameSync(at("a"), at("old"));
  renameSync(at("new"), at("a"));
  await outputs({ "x.js": LOWERED });
  renameSync(at("a"), at("new"));
  symlinkSync("third", at("a"));
  await outputs({ "y.js": PLAIN });
  renameSync(at("third"), at("fourth"));
  renameSync(at("old"), at("third"));
  await outputs({ "x.js": PLAIN });
});

it("waits out two inputs that map to one output", limit, async (test) => {
  const args = ["src", "-wd", "out", "--out-file-extension", ".js"];
  const { at, says, outputs, save } = await watch(test, { "src/a.js": PLAIN }, args);
  save("src/a.cjs", ASYNC);
  await says("would both be written to out/a.js");
  rmSync(at("src/a.js"));
  await outputs({ "a.js": LOWERED });
});

it("follows a single file through atomic saves", limit, async (test) => {
  const { outputs, save } = await watch(test, { "a.js": PLAIN }, ["a.js", "-wo", "out/b.js"]);
  for (const [source, output] of [
    [ASYNC, LOWERED],
    [PLAIN, PLAIN],
  ]) {
    save("a.js", source);
    await outputs({ "b.js": output });
  }
});
