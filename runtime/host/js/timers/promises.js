// Timers as promises and as an async iterator.
const { AbortError, expectType, onAbort } = require("internal/failures");
const timers = require("timers");

/** @typedef {{signal?: any, ref?: boolean}} Options */

/**
 * @template T
 * @param {(done: () => void) => any} start @param {(timer: unknown) => void} clear
 * @param {T} value @param {Options} options @returns {Promise<T>}
 */
function wait(start, clear, value, options) {
  let ignoreSignal = () => {};
  const promise = new Promise((resolve, reject) => {
    expectType("options", "object", options);
    const { signal, ref = true } = options;
    if (signal?.aborted) throw new AbortError(signal);
    ignoreSignal = onAbort(signal, () => {
      clear(timer);
      reject(new AbortError(signal));
    });
    const timer = start(() => resolve(value));
    if (!ref) timer.unref?.();
  });
  return options?.signal && !options.signal.aborted ? promise.finally(ignoreSignal) : promise;
}

/** @param {number} [delay] @param {unknown} [value] @param {Options} [options] */
function setTimeout(delay, value, options = {}) {
  return wait((done) => timers.setTimeout(done, delay), timers.clearTimeout, value, options);
}

/** @param {unknown} [value] @param {Options} [options] */
function setImmediate(value, options = {}) {
  return wait(timers.setImmediate, timers.clearImmediate, value, options);
}

/** Rounds that pass while the reader is busy are not lost.
 * @param {number} [delay] @param {unknown} [value] @param {Options} [options] */
async function* setInterval(delay, value, { signal, ref = true } = {}) {
  let owed = 0;
  /** @type {((outcome?: unknown) => void) | undefined} */
  let wake;
  const ignoreSignal = onAbort(signal, () => {
    timers.clearInterval(timer);
    wake?.();
  });
  const timer = timers.setInterval(() => {
    owed++;
    wake?.();
  }, delay);
  if (!ref) timer.unref?.();
  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => (wake = resolve));
      for (; owed > 0; owed--) yield value;
    }
    throw new AbortError(signal);
  } finally {
    timers.clearInterval(timer);
    ignoreSignal();
  }
}

const scheduler = {
  /** @param {number} delay @param {Options} [options] */
  wait: (delay, options) => setTimeout(delay, undefined, options),
  yield: () => setImmediate(),
};

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
