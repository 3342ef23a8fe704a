// Running random programs on Node 0.12 with core-js, in a world that needs no proxy.
import { join } from "node:path";
import { run, temporaryDirectory, unwait } from "../support/command.mjs";
import { coreJs, engines } from "../support/engines.mjs";
import { createWorld, WORLD_NAMES } from "./world.mjs";

/** Sent to the engine as text. Runs each program until its world is quiet.
 * @param {string[]} codes @param {string[]} names @param {typeof createWorld} makeWorld */
function runAll(codes, names, makeWorld) {
  /** @type {(string | null)[]} */
  const logs = [];
  process.on("unhandledRejection", () => {});
  // Lowering changes the text of a function.
  Object.defineProperty(Function.prototype, "valueOf", { value: () => "function", writable: true });
  // Each engine words its errors in its own way.
  Error.prototype.toString = function () {
    return this.name;
  };
  (function next() {
    if (logs.length === codes.length) return console.log(JSON.stringify(logs));
    /** @type {string[]} */
    const lines = [];
    /** @type {any} */
    const world = makeWorld(lines, true);
    for (const name of "abcdfgvw".split("")) delete (/** @type {any} */ (global)[name]);
    try {
      const program = Function(...names, `(function () {${codes[logs.length]}\n})()`);
      program(...names.map((name) => world[name]));
    } catch (error) {
      lines.push(`failed: ${/** @type {Error} */ (error)?.name ?? error}`);
    }
    // Node 0.12 runs no tick between two timers that are due together.
    setImmediate(() => (logs.push(lines.join("\n")), next()));
  })();
}

/** The logs of `codes` on `node`. @param {string} node @param {string[]} codes @param {boolean} isOld */
function observeAll(node, codes, isOld) {
  const main = `(${runAll})(require("./codes.json"), ${JSON.stringify(WORLD_NAMES)}, ${createWorld});`;
  const cwd = temporaryDirectory({ "main.js": main, "codes.json": JSON.stringify(codes) });
  const lowered = isOld ? unwait(["main.js", "--target", engines.node012.target], { cwd }).stdout : main;
  const loader = isOld ? `require(${JSON.stringify(coreJs)});` : "";
  const script = join(temporaryDirectory({ "run.js": loader + lowered, "codes.json": JSON.stringify(codes) }), "run.js");
  const { stdout, stderr } = run(node, [script], { maxBuffer: 1 << 28 });
  if (!stdout) throw new Error(stderr);
  return /** @type {string[]} */ (JSON.parse(stdout));
}

/** For each program, its log on today's Node and that of its lowered code on Node 0.12.
 * @param {string[]} sources @param {string[]} codes */
export const observeOnOldEngine = (sources, codes) => ({
  expected: observeAll(process.execPath, sources, false),
  actual: observeAll(engines.node012.command[0], codes, true),
});
