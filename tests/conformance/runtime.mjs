// Runs a test262 file under `unwait run`, against our own Promise and drivers.
import { readText, unwait } from "../support/command.mjs";
import { judgePrinted } from "./test262.mjs";

const ENDED = "Test262:ScriptEnded";

// Tests replace built-ins that the console needs, so it is loaded before them.
const PRELUDE = 'var print = console.log; print("");';

/**
 * A page runs its script in the global scope and survives unhandled rejections, as tests expect.
 * @param {import("./lists.mjs").Trial} trial
 */
export function judgeInRuntime({ checkout, test, form }) {
  const harness = test.harness.map((name) => readText(checkout, "harness", name));
  const directive = test.flags.includes("onlyStrict") ? '"use strict";' : "";
  const input = [directive, PRELUDE, ...harness, test.source, `;print("${ENDED}");`].join("\n");
  const options = ["--loop", "browser", "--form", form];
  const { status, stdout, stderr } = unwait(["run", ...options, "-"], { input, timeout: 10_000 });
  const printed = stdout.split("\n");
  if (status === 0 && printed.includes(ENDED)) return judgePrinted(test, printed);
  return /^.*Error.*$/m.exec(stderr)?.[0] ?? `exit status ${status}: ${stderr}`;
}
