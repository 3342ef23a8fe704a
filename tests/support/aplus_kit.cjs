// Runs the Promises/A+ suite on Node against the Promise of `unwait helpers --promise`, which comes
// on standard input. This host drains the jobs between timers, and the timers take no time.
const { readFileSync } = require("node:fs");
const vm = require("node:vm");

const realm = vm.createContext({ TypeError });
vm.runInContext(`delete globalThis.Promise;\n${readFileSync(0, "utf8")}`, realm);
const Kit = realm.Promise;

const timers = new Set();
let now = 0;

globalThis.setTimeout = (callback, delay = 0, ...args) => {
  const timer = { due: now + delay, run: () => callback(...args) };
  timers.add(timer);
  return timer;
};
globalThis.clearTimeout = (timer) => timers.delete(timer);

// A turn ends after the jobs, so that a test that has finished can clear its timeout.
function turn(hasDrained) {
  if (timers.size) setImmediate(turn, !hasDrained);
  realm.unwaitHelpers.runJobs(() => {});
  if (!hasDrained || !timers.size) return;
  const first = [...timers].reduce((a, b) => (b.due < a.due ? b : a));
  timers.delete(first);
  now = first.due;
  first.run();
}

function deferred() {
  const parts = {};
  parts.promise = new Kit((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
}

const adapter = { resolved: Kit.resolve, rejected: Kit.reject, deferred };
Object.defineProperty(globalThis, "adapter", { get: () => adapter, set() {} });
require("./aplus.cjs");
setImmediate(turn, false);
