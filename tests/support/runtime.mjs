// Runs programs under `unwait run`, always with its leak check on.
import { binary, run, runAsync, temporaryDirectory } from "./command.mjs";

export const FORMS = ["generator", "state-machine"];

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
