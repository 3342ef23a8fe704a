// Runs random programs under `unwait run`, and on plain QuickJS to tell its faults from ours.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { binary, root, run, temporaryDirectory } from "../support/command.mjs";
import { setUp, withWorld } from "./world.mjs";

const quickjs = [join(root, ".deps/conda/bin/qjs"), "--std", "--no-unhandled-rejection"];

/** Each program's log, or null if it does not compile. One process runs them in turn.
 * @param {string[]} command @param {string[]} programs @returns {(string | null)[]} */
function observeAll([program, ...args], programs) {
  const script = `${setUp}
    globalThis.process?.on("unhandledRejection", () => {});
    const soon = globalThis.setImmediate ?? ((callback) => os.setTimeout(callback, 0));
    const programs = ${JSON.stringify(programs.map(withWorld))}, logs = [];
    (function next() {
      if (logs.length === programs.length) return console.log(JSON.stringify(logs));
      let lines = [], start;
      try { start = (0, eval)(programs[logs.length]); } catch { lines = null; }
      try { start?.(createWorld(lines)); } catch (error) { lines.push("failed: " + error); }
      soon(() => (logs.push(lines && lines.join("\\n")), next()));
    })();`;
  const directory = temporaryDirectory({ "batch.js": script });
  const { status, stdout, stderr } = run(program, [...args, join(directory, "batch.js")]);
  rmSync(directory, { recursive: true });
  if (status === 0) return JSON.parse(stdout);
  if (programs.length === 1) return [`exit ${status}: ${stderr}`];
  return programs.flatMap((each) => observeAll([program, ...args], [each]));
}

/** Whether `log` first differs from `expected` as the `engine`'s own does, or by a listed bug of
 * the engine. @param {string | null} log @param {string} expected @param {string | null} engine */
function startsAsEngineDoes(log, expected, engine) {
  if (log === null || engine === null) return engine === null;
  const [lines, wanted] = [log.split("\n"), expected.split("\n")];
  const at = lines.findIndex((line, index) => line !== wanted[index]);
  if (at < 0) return engine === log;
  const isConstantBug = lines[at] === wanted[at]?.replace("ReferenceError", "TypeError");
  const isSpreadBug = Number(/"return" (\d+)$/.exec(lines[at])?.[1]) % 11 === 0; // see `iterable`
  return isConstantBug || isSpreadBug || engine.startsWith(lines.slice(0, at + 1).join("\n"));
}

/**
 * The log of each program under `unwait run`. It is undefined where it is not the `expected` one by
 * the engine's fault: QuickJS by itself gets the same from the `lowered` code, which is right on
 * Node. If it cannot compile that, it must first go wrong in the same way on the original.
 * @param {string[]} sources
 * @param {(string | null)[]} expected
 * @param {(string | undefined)[]} lowered with the JavaScript helpers
 * @param {string[]} options
 */
export function observeOnRuntime(sources, expected, lowered, options) {
  /** @type {(string | null | undefined)[]} */
  const logs = observeAll([binary, "run", ...options], sources);
  const odd = [...logs.keys()].filter((i) => expected[i] !== null && logs[i] !== expected[i]);
  const plain = observeAll(quickjs, odd.flatMap((i) => [lowered[i] ?? sources[i], sources[i]]));
  for (const [at, index] of odd.entries()) {
    const [ofLowered, ofOriginal] = plain.slice(2 * at, 2 * at + 2);
    const log = logs[index] ?? null;
    const isEngines = ofLowered === null ? startsAsEngineDoes(log, expected[index] ?? "", ofOriginal) : ofLowered === log;
    if (isEngines) logs[index] = undefined;
  }
  return logs;
}
