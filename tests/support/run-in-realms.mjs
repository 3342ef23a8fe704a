// Runs scripts one after another, each as CommonJS in a new realm, and prints a line of JSON for
// each: what it logged, or null if it failed. A realm costs a fortieth of a Node start-up.
import { readFileSync, writeFileSync } from "node:fs";
import { format } from "node:util";
import vm from "node:vm";

const files = process.argv.slice(2);
const timers = {
  setTimeout,
  clearTimeout,
  setInterval,
  clearInterval,
  setImmediate,
  clearImmediate,
  queueMicrotask,
};

/** @type {{stdout: string | null} | undefined} */
let current;

/** @param {string} file @param {{stdout: string | null}} result */
function start(file, result) {
  const realm = vm.createContext(vm.constants.DONT_CONTEXTIFY);
  Object.assign(realm, timers, { global: realm });
  realm.console.log = (/** @type {unknown[]} */ ...values) => {
    if (result.stdout !== null) result.stdout += format(...values) + "\n";
  };
  const module = vm.runInContext("({ exports: {} })", realm);
  const body = vm.compileFunction(readFileSync(file, "utf8"), ["exports", "module"], {
    parsingContext: realm,
  });
  body.call(module.exports, module.exports, module);
}

process.on("uncaughtException", () => {
  if (current) current.stdout = null;
});

// The event loop is empty, so the current script is done.
process.on("beforeExit", () => {
  if (current) writeFileSync(1, JSON.stringify(current.stdout) + "\n");
  const file = files.shift();
  current = file ? { stdout: "" } : undefined;
  if (file && current) setImmediate(start, file, current);
});
