// `events.once` and `events.on`: events as a promise and as an async iterator.
const { AbortError, onAbort, wrongType } = require("internal/failures");

const UNREAD_LIMIT = 1024;

/**
 * Listens to an EventEmitter or an EventTarget, and to what ends the wait. Returns a function that
 * removes all the listeners.
 * @param {any} source @param {string | symbol} name @param {any} signal
 * @param {(...values: unknown[]) => void} listener @param {(error: unknown) => void} fail
 */
function subscribe(source, name, signal, listener, fail) {
  if (signal?.aborted) throw new AbortError(signal);
  const isEmitter = typeof source?.on === "function";
  if (!isEmitter && typeof source?.addEventListener !== "function") {
    throw wrongType("emitter", "an instance of EventEmitter", source);
  }
  const ignoreSignal = onAbort(signal, () => fail(new AbortError(signal)));
  const hearsErrors = isEmitter && name !== "error";
  source[isEmitter ? "on" : "addEventListener"](name, listener);
  if (hearsErrors) source.on("error", fail);
  return () => {
    ignoreSignal();
    source[isEmitter ? "removeListener" : "removeEventListener"](name, listener);
    if (hearsErrors) source.removeListener("error", fail);
  };
}

/**
 * Async, although it need not be, to take as many ticks as Node's.
 * @param {any} source @param {string | symbol} name @param {{signal?: any}} [options]
 * @returns {Promise<unknown[]>}
 */
async function once(source, name, { signal } = {}) {
  if (signal?.aborted) throw new AbortError(signal);
  return new Promise((resolve, reject) => {
    const listener = (/** @type {unknown[]} */ ...values) => {
      unsubscribe();
      resolve(values);
    };
    const unsubscribe = subscribe(source, name, signal, listener, (error) => {
      unsubscribe();
      reject(error);
    });
  });
}

/**
 * @param {any} source @param {string | symbol} name
 * @param {{signal?: any, close?: string[]}} [options]
 * @param {(values: unknown[]) => unknown} pick what to yield of an event's arguments
 * @param {{pause: () => void, resume: () => void}} [flow] holds the source back while much is unread
 * @returns {AsyncIterableIterator<any>}
 */
function on(
  source,
  name,
  { signal, close = [] } = {},
  pick = (values) => values,
  flow = undefined,
) {
  /** @type {unknown[]} */
  const unread = [];
  /** @type {{resolve: (result: IteratorResult<any>) => void, reject: (error: unknown) => void}[]} */
  const readers = [];
  /** @type {unknown[]} */
  const errors = [];
  let isOver = false;

  /** @param {...unknown} values */
  function listener(...values) {
    const reader = readers.shift();
    if (reader) reader.resolve({ value: pick(values), done: false });
    else if (unread.push(pick(values)) > UNREAD_LIMIT) flow?.pause();
  }
  /** @param {unknown} error */
  function fail(error) {
    const reader = readers.shift();
    if (reader) reader.reject(error);
    else errors.push(error);
    finish();
  }
  function finish() {
    isOver = true;
    unsubscribe();
    for (const closing of close) source.removeListener(closing, finish);
    const result = /** @type {const} */ ({ value: undefined, done: true });
    for (const reader of readers.splice(0)) reader.resolve(result);
    return Promise.resolve(result);
  }

  const unsubscribe = subscribe(source, name, signal, listener, fail);
  for (const closing of close) source.on(closing, finish);
  return {
    next() {
      if (unread.length > 0) return Promise.resolve({ value: unread.shift(), done: false });
      if (errors.length > 0) return Promise.reject(errors.pop());
      if (isOver) return finish();
      flow?.resume();
      return new Promise((resolve, reject) => readers.push({ resolve, reject }));
    },
    return: finish,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

module.exports = { on, once };
