// Each operation of `fs` is written once, as a generator that yields system calls. The functions
// here run one at once, with a callback, or as a promise.
const calls = require("binding:fs");
const { nextTick } = require("binding:process");
const { systemError } = require("internal/failures");

/**
 * A step is a system call's name and arguments, or a promise to wait for.
 * @typedef {Generator<any, any, any>} Steps
 */

/** Under `explore`, an operation can be over long before the program hears of it.
 * @type {(onResult: any, tell: () => void) => void} */
const conclude = calls.conclude ?? ((_, tell) => tell());

/** @param {any} result */
const isFailure = (result) => typeof result === "number" && result < 0;

/** @param {number} errno @param {any[]} call */
function errorOf(errno, [syscall, ...args]) {
  const [path, dest] = args
    .filter((value) => typeof value === "string")
    .map((name) => name.toWellFormed());
  const places = [path, dest].filter((text) => text !== undefined).map((text) => ` '${text}'`);
  const details = { ...(path !== undefined && { path }), ...(dest !== undefined && { dest }) };
  return systemError(
    errno,
    syscall,
    (code, text) => `${code}: ${text}, ${syscall}${places.join(" ->")}`,
    details,
  );
}

/** @param {Steps} steps */
function runSync(steps) {
  let step = steps.next();
  while (!step.done) {
    const [name, ...args] = step.value;
    const result = calls[name](undefined, ...args);
    step = isFailure(result) ? steps.throw(errorOf(result, step.value)) : steps.next(result);
  }
  return step.value;
}

/** No frame of the program is on the stack when a call fails later. @param {Error} error */
const withoutFrames = (error) => Object.assign(error, { stack: `Error: ${error.message}` });

/**
 * What fails before the first system call, which is a bad argument, is thrown.
 * @param {Steps} steps @param {(value: any) => void} resolve @param {(error: unknown) => void} reject
 */
function runAsync(steps, resolve, reject) {
  /** @type {any} */
  let current;
  // One callback for all the calls tells `trace` and `explore` that they are one operation.
  /** @param {unknown} result */
  const onResult = (result) =>
    isFailure(result)
      ? resume("throw", withoutFrames(errorOf(Number(result), current)))
      : resume("next", result);
  /** @param {"next" | "throw"} method @param {unknown} value */
  function resume(method, value) {
    let step;
    try {
      step = steps[method](value);
    } catch (error) {
      return conclude(onResult, () => reject(error));
    }
    if (step.done) conclude(onResult, () => resolve(step.value));
    else start(step.value);
  }
  /** @param {any} call */
  function start(call) {
    if (!Array.isArray(call)) {
      Promise.resolve(call).then(
        (value) => resume("next", value),
        (error) => resume("throw", error),
      );
      return;
    }
    current = call;
    calls[call[0]](onResult, ...call.slice(1));
  }
  const first = steps.next();
  if (first.done) nextTick(resolve, first.value);
  else start(first.value);
}

/** @param {Steps} steps @returns {Promise<any>} */
const runAsPromise = (steps) => new Promise((resolve, reject) => runAsync(steps, resolve, reject));

module.exports = { runAsPromise, runAsync, runSync };
