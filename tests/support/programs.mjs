// Runs many small programs on Node with few start-ups.
import { join } from "node:path";
import { mapOnCores, readText, runAsync } from "./command.mjs";

/** @typedef {{path: string, expected: string}} Program */

/** @param {Program} program */
const needsRealNode = ({ path }) =>
  path.endsWith(".mjs") || /\b(require|process|import|export)\b/.test(readText(path));

/**
 * Programs first run together, a realm each. Any that needs Node's own environment, or does not
 * print what is expected there, gets a Node process to itself, whose result counts.
 * @param {Program[]} programs
 * @param {string} [node]
 * @returns {Promise<Map<string, import("./command.mjs").Result>>} by path
 */
export async function runPrograms(programs, node = process.execPath) {
  const shared = programs.filter((program) => !needsRealNode(program));
  const script = join(import.meta.dirname, "run-in-realms.mjs");
  const together = await runAsync(node, [script, ...shared.map(({ path }) => path)], {
    timeout: 60_000,
  });
  const lines = together.stdout.split("\n");
  const passed = new Set(
    shared.filter(({ expected }, index) => lines[index] === JSON.stringify(expected)),
  );
  const results = await mapOnCores(programs, async (program) =>
    passed.has(program)
      ? { status: 0, stdout: program.expected, stderr: "" }
      : runAsync(node, [program.path], { timeout: 30_000 }),
  );
  return new Map(programs.map(({ path }, index) => [path, results[index]]));
}
