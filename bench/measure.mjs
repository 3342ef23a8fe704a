// Time and peak memory of a command or of a peer.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readText, run, temporaryDirectory } from "../tests/support/command.mjs";

/** @typedef {{wall: number, cpu: number, megabytes: number, refused?: number}} Cost times are in ms */

/** Runs a program that must succeed. @type {typeof run} */
export function mustRun(program, args, options) {
  const result = run(program, args, { timeout: 0, ...options });
  if (result.status !== 0)
    throw new Error(`${program} ${args.join(" ")} failed:\n${result.stderr.slice(0, 2000)}`);
  return result;
}

/** @param {string[]} command */
export function runWithPeakMemory(command) {
  const { stdout, stderr } = mustRun("/usr/bin/time", ["-f", "%M", ...command]);
  return { stdout, megabytes: Number(/(\d+)\s*$/.exec(stderr)?.[1]) / 1024 };
}

/** @param {string[]} words */
const quoted = (words) => words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");

/**
 * The fastest of the runs, start-up included. Starting a process from Node would take as long as
 * some of these commands do, so hyperfine does it.
 * @param {string[]} command @param {string} output removed before each run @param {number} runs
 * @returns {Cost}
 */
export function measureCommand(command, output, runs) {
  rmSync(output, { recursive: true, force: true });
  const { megabytes } = runWithPeakMemory(command);
  const report = join(temporaryDirectory(), "times.json");
  const prepare = quoted(["rm", "-rf", output]);
  mustRun("hyperfine", [
    "-N",
    "--runs",
    String(runs),
    "--prepare",
    prepare,
    "--export-json",
    report,
    quoted(command),
  ]);
  const [{ min, user, system }] = JSON.parse(readText(report)).results;
  return { wall: min * 1000, cpu: (user + system) * 1000, megabytes };
}

/** @param {{form: string, peer: string, input: string, files: string[], output: string, runs: number}} task
 * @returns {Cost} */
export function measurePeer(task) {
  const taskFile = join(temporaryDirectory({ "task.json": JSON.stringify(task) }), "task.json");
  const args = ["--max-old-space-size=12000", join(import.meta.dirname, "time-peer.mjs"), taskFile];
  const env = { ...process.env, GOMAXPROCS: "1", RAYON_NUM_THREADS: "1" };
  return JSON.parse(mustRun(process.execPath, args, { env }).stdout);
}
