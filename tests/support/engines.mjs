// Real old engines, to run lowered programs on.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readText, root, runAsync, temporaryDirectory, unwait } from "./command.mjs";

const installed = join(root, "tests/engines/node_modules");

/**
 * @typedef {object} Engine
 * @property {string} target what `--target` calls it
 * @property {string[]} command
 * @property {boolean} isNode it has `console`, timers and a Promise; the others are bare
 * @property {string | false} skip why it cannot run on this machine; an option of `test()`
 */

/** @param {string} target @param {string[]} command @param {boolean} [isNode] @returns {Engine} */
function engine(target, command, isNode = false) {
  const isMissing = command[0].startsWith(installed) && !existsSync(command[0]);
  const hasNoBuild = command[0].startsWith(installed) && process.arch !== "x64";
  if (isMissing && !hasNoBuild) throw new Error(`${command[0]} is missing: run scripts/setup.sh test`);
  return { target, command, isNode, skip: hasNoBuild && "it is built only for x86-64" };
}

export const engines = {
  node012: engine("chrome38", [join(installed, "node012/bin/node")], true),
  node6: engine("chrome51", [join(root, ".deps/node6/bin/node")], true),
  duktape: engine("duktape", ["duk"]),
  mujs: engine("mujs", ["mujs"]),
  rhino: engine("rhino", ["rhino", "-opt", "-1", "-encoding", "UTF-8"]),
  hermes: engine("hermes", [join(installed, "hermes-engine-cli/linux64-bin/hermes"), "-w"]),
};

export const coreJs = join(installed, "core-js-bundle/minified.js");

// A `console.log` for primitives, and timers on a clock that jumps.
const HOST = `
var console = { log: function () { print([].map.call(arguments, String).join(" ")); } };
var hostTimers = [], hostClock = 0, NOW = {};
function setTimeout(run, delay) {
  var timer = { run: run, args: [].slice.call(arguments, 2), due: hostClock + (delay > 1 ? delay : delay === NOW ? 0 : 1) };
  var at = hostTimers.length;
  while (at && hostTimers[at - 1].due > timer.due) at--;
  hostTimers.splice(at, 0, timer);
  return timer;
}
function setImmediate(run) { return setTimeout(run, NOW); } // Hermes runs its Promise on this
if (![1].splice(0).length) Object.defineProperty(Array.prototype, "splice", { writable: true, value: (function (splice) {
  return function (start) { return splice.apply(this, arguments.length > 1 ? arguments : [start, this.length]); };
})([].splice) }); // as ES2015 has it
function clearTimeout(timer) { if (timer) timer.run = function () {}; }
function hostLoop() {
  for (var timer; ; timer.run.apply(undefined, timer.args)) {
    if (typeof unwaitHelpers === "object") unwaitHelpers.runJobs();
    if (!(timer = hostTimers.shift())) return;
    hostClock = timer.due;
  }
}
`;

/** @type {string | undefined} */
let kit;

/**
 * Runs the script at `path`. A bare engine first gets `console.log`, `setTimeout` and, if it has no
 * Promise, the one of `unwait helpers --promise`.
 * @param {Engine} engine @param {string} path @param {{polyfills?: boolean}} [options] core-js first
 */
export function runOn({ command: [program, ...args], isNode }, path, { polyfills = false } = {}) {
  const options = { timeout: 60_000 };
  if (isNode) {
    const load = [...(polyfills ? [coreJs] : []), path].map((file) => `require(${JSON.stringify(file)});`);
    return runAsync(program, [join(temporaryDirectory({ "main.js": load.join("") }), "main.js")], options);
  }
  kit ??= unwait(["helpers", "--promise"]).stdout;
  const before = HOST + (polyfills ? readText(coreJs) : kit);
  const all = `${before}\n;(function () {${readText(path)}\n}).call({});\nhostLoop();`;
  return runAsync(program, [...args, join(temporaryDirectory({ "all.js": all }), "all.js")], options);
}

/**
 * Runs scripts that set no timer one after another in one process, since Rhino takes a second to
 * start. Returns what each has printed, which ends with any error that it threw.
 * @param {Engine} engine @param {string[]} scripts @param {{polyfills?: boolean}} [options]
 */
export async function runEach(engine, scripts, options) {
  const list = JSON.stringify(scripts).replace(/[\u2028\u2029]/g, (character) => escape(character).replace("%", "\\"));
  const main = `(function next(scripts) {
    console.log("---");
    if (!scripts.length) return;
    try { Function(scripts[0]).call({}); } catch (error) { console.log("threw " + error); }
    setTimeout(function () { setTimeout(next, 1, scripts.slice(1)); }, 1);
  })(${list});`;
  const { stdout, stderr } = await runOn(engine, join(temporaryDirectory({ "each.js": main }), "each.js"), options);
  const outputs = stdout.split(/^---\n/m).slice(1);
  return scripts.map((_, index) => (index + 1 < outputs.length ? outputs[index] : (outputs[index] ?? "") + stderr));
}
