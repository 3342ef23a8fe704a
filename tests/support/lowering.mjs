// Lowers and runs one small program.
import assert from "node:assert/strict";
import { run, unwait } from "./command.mjs";

/** The options that ask for each form of async code. */
export const forms = { generator: [], "state-machine": ["--form", "state-machine"] };

/** @param {string} source @param {string[]} options */
export function lower(source, ...options) {
  const { status, stdout, stderr } = unwait(["-", ...options], { input: source });
  assert.equal(status, 0, stderr);
  return stdout;
}

/** What a script prints on Node. It can `require` the project's own packages.
 * @param {string} code @param {string[]} flags */
export function printed(code, ...flags) {
  const { status, stdout, stderr } = run(process.execPath, flags, { input: code, cwd: import.meta.dirname });
  assert.equal(status, 0, stderr);
  return stdout;
}
