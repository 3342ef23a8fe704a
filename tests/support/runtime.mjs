// Runs programs under `unwait run`, always with its leak check on.
import assert from "node:assert/strict";
import { join } from "node:path";
import { binary, newNode, root, run, runAsync, temporaryDirectory } from "./command.mjs";

export const quickJs = join(root, ".deps/conda/bin/qjs");

const env = { ...process.env, UNWAIT_CHECK_LEAKS: "1" };

/** @param {string[]} args */
export const runInRuntime = (args) => runAsync(binary, ["run", ...args], { env });

/**
 * Runs the first of `files`, with the directory's path taken out of what it prints.
 * @param {Record<string, string | Buffer>} files @param {string[]} [options]
 */
export function runFiles(files, options = []) {
  const cwd = temporaryDirectory(files);
  const result = run(binary, ["run", ...options, Object.keys(files)[0]], { cwd, env });
  const relative = (/** @type {string} */ text) => text.replaceAll(`${cwd}/`, "");
  return { ...result, stdout: relative(result.stdout), stderr: relative(result.stderr) };
}

/** What a program printed, with a last line `exit N` if it failed.
 * @param {import("./command.mjs").Result} result */
export const transcript = ({ stdout, status }) => stdout + (status === 0 ? "" : `exit ${status}\n`);

/** Checks that the first of `files` prints what it prints on Node, and ends as it does there.
 * @param {Record<string, string>} files @param {string[]} [options] */
export function assertLikeNode(files, options) {
  const expected = run(newNode, [Object.keys(files)[0]], { cwd: temporaryDirectory(files) });
  assert.notEqual(expected.stdout, "", expected.stderr);
  const actual = runFiles(files, options);
  const isRight = transcript(actual) === transcript(expected);
  assert.equal(transcript(actual) + (isRight ? "" : actual.stderr), transcript(expected));
}
