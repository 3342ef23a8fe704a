// How the host deals with what runs out or goes away: readers, descriptors, memory and time.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { describe, it } from "node:test";
import { binary, run, temporaryDirectory } from "../support/command.mjs";
import { runFiles } from "../support/runtime.mjs";

describe("a program whose reader is gone ends as on Node", () => {
  /** The program starts once its output is closed. @param {string} program @param {string[]} args */
  async function withoutReader(program, args) {
    const child = spawn("sh", ["-c", 'read go; exec "$0" "$@"', program, ...args]);
    await once(child.stdout.destroy(), "close");
    child.stdin.end("\n");
    const [said, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
    return { status, said: said.split("\n").filter((line) => line.startsWith("*")) };
  }

  const prelude = `const say = (...values) => console.error("*", ...values);
    process.exitCode = 3;
    process.on("exit", (status) => say("exit", status));`;
  const listen = `process.stdout.on("error", (error) => say(error.code, error.message));`;
  const log = `console.log("a");`;
  const write = `say(process.stdout.write("a", (error) => say("callback", error.code)));`;
  const later = (/** @type {string} */ code) => `setImmediate(() => { ${code} say("later") });`;
  for (const [title, code] of Object.entries({
    "console.log, and the work after it": log + log + later(""),
    "console.log in a second task": log + later(log),
    "console.log, with a listener": listen + log + log + later(log),
    write: write + write + later(""),
    "write, with a listener": listen + write + write + later(write),
    pipeline: `const { Readable, pipeline } = require("stream");
      pipeline(Readable.from(function* () { for (;;) yield "a" }()), process.stdout, (e) => say(e.code))`,
  })) {
    it(title, async () => {
      const expected = await withoutReader(process.execPath, ["-e", prelude + code]);
      assert.notDeepEqual(expected.said, []);
      assert.deepEqual(await withoutReader(binary, ["run", "-e", prelude + code]), expected);
    });
  }

  it("a page, which cannot hear of it, stops", async () => {
    const args = ["run", "--loop", "browser", "-e", "for (;;) console.log(1)"];
    assert.equal((await withoutReader(binary, args)).status, 0);
  });
});

it("a soft limit of 1,024 descriptors does not fail 3,000 parallel reads", () => {
  const program = `const reads = Array.from({ length: 3000 }, () => require("fs/promises").readFile("a.js"));
    Promise.all(reads).then((all) => console.log(all.length));`;
  const cwd = temporaryDirectory({ "a.js": program });
  const result = run("sh", ["-c", 'ulimit -Sn 1024; "$0" run a.js', binary], { cwd });
  assert.deepEqual(result, { status: 0, stdout: "3000\n", stderr: "" });
});

it("a backlog drains in linear time", () => {
  const program = `const stream = new (require("stream").Readable)({ objectMode: true, read() {} });
    for (let i = 0; i < 500000; i++) stream.push(i);
    stream.on("data", (i) => i === 499999 && console.log("drained"));`;
  // The limit is on processor time: a second is enough, and quadratic time needs most of a minute.
  const result = run("sh", ["-c", 'ulimit -t 15; "$0" run -e "$1"', binary, program]);
  assert.deepEqual(result, { status: 0, stdout: "drained\n", stderr: "" });
});

describe("what a listener refers to is freed with it", () => {
  for (const [title, model, make] of [
    [
      "onmessage",
      "node",
      `const { port1 } = new MessageChannel(); port1.onmessage = () => port1; port1.close()`,
    ],
    [
      "on",
      "node",
      `const { port1 } = new MessageChannel(); port1.on("message", () => port1); port1.close()`,
    ],
    ["a signal", "node", `const { signal } = new AbortController(); signal.onabort = () => signal`],
    [
      "an observer",
      "browser",
      `new MutationObserver(() => {}).observe(document.createElement("p"), { childList: true })`,
    ],
  ]) {
    it(title, () => {
      const program = `(async () => {
        for (let i = 0; i < 20000; i++) { ${make}; if (i % 100 === 0) await new Promise(setTimeout); }
        console.log("done");
      })()`;
      const options = ["--loop", model, "--virtual-time", "--memory-limit", "8"];
      assert.deepEqual(runFiles({ "a.js": program }, options), {
        status: 0,
        stdout: "done\n",
        stderr: "",
      });
    });
  }
});
