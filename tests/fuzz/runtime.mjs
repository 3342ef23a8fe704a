// Runs random programs under `unwait run`, and on plain QuickJS to tell its faults from ours.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { binary, run, temporaryDirectory } from "../support/command.mjs";
import { quickJs } from "../support/runtime.mjs";
import { setUp, withWorld } from "./world.mjs";

const plainEngine = [quickJs, "--std", "--no-unhandled-rejection"];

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

/**
 * The log of each program under `unwait run`. It is undefined where it is not the `expected` one by
 * the engine's fault: the `lowered` code, which is right on Node, gives that same log on plain
 * QuickJS or, where that differs or cannot compile it, under `unwait run` without our C drivers.
 * @param {string[]} sources
 * @param {(string | null)[]} expected
 * @param {(string | undefined)[]} lowered with the JavaScript helpers
 * @param {string[]} options
 */
export function observeOnRuntime(sources, expected, lowered, options) {
  /** @type {(string | null | undefined)[]} */
  const logs = observeAll([binary, "run", ...options], sources.map((source, i) => (expected[i] === null ? "" : source)));
  let odd = [...logs.keys()].filter((i) => expected[i] !== null && lowered[i] && logs[i] !== expected[i]);
  for (const witness of [plainEngine, [binary, "run"]]) {
    const seen = odd.length ? observeAll(witness, odd.map((i) => lowered[i] ?? "")) : [];
    for (const [at, index] of odd.entries()) if (seen[at] === logs[index]) logs[index] = undefined;
    odd = odd.filter((index) => logs[index] !== undefined);
  }
  return logs;
}
