// AbortController and AbortSignal.
const core = require("binding:core");
const { describeClass } = require("internal/classes");
const { DOMException } = require("internal/web/dom_exception");
const { Event, EventTarget, defineHandler, fire } = require("internal/web/event_target");

const isPage = core.model === "browser";
const ABORTED = isPage ? "signal is aborted without reason" : "This operation was aborted";
const TIMED_OUT = isPage ? "signal timed out" : "The operation was aborted due to timeout";
const INTERNAL = Symbol();

/** @type {(signal: AbortSignal, reason?: unknown, isTask?: boolean) => AbortSignal} */
let abort;

class AbortSignal extends EventTarget {
  /** Undefined until it is aborted. @type {unknown} */
  #reason;
  /** Made by `any` from this one. @type {Set<AbortSignal>} */
  #followers = new Set();
  /** @type {AbortSignal[]} */
  #sources = [];

  /** @param {symbol} [key] */
  constructor(key) {
    super();
    if (key !== INTERNAL) throw new TypeError("Illegal constructor");
  }

  get aborted() {
    return this.#reason !== undefined;
  }

  get reason() {
    return this.#reason;
  }

  throwIfAborted() {
    if (this.aborted) throw this.#reason;
  }

  /** @param {unknown} [reason] */
  static abort(reason) {
    return abort(new AbortSignal(INTERNAL), reason);
  }

  /** @param {number} delay */
  static timeout(delay) {
    const signal = new AbortSignal(INTERNAL);
    const expire = () => abort(signal, new DOMException(TIMED_OUT, "TimeoutError"), true);
    setTimeout(expire, delay).unref?.();
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    const signal = new AbortSignal(INTERNAL);
    const sources = [...signals];
    const first = sources.find((source) => source.aborted);
    if (first) return abort(signal, first.reason);
    signal.#sources = sources;
    for (const source of sources) source.#followers.add(signal);
    return signal;
  }

  static {
    abort = (signal, reason = new DOMException(ABORTED, "AbortError"), isTask = false) => {
      // All of them count as aborted before any listener runs.
      const affected = new Set(signal.aborted ? [] : [signal]);
      for (const each of affected) {
        each.#reason = reason;
        for (const follower of each.#followers) affected.add(follower);
        for (const source of each.#sources.splice(0)) source.#followers.delete(each);
      }
      for (const each of affected) fire(each, new Event("abort"), isTask);
      return signal;
    };
  }
}
defineHandler(AbortSignal.prototype, "abort");
describeClass(AbortSignal, ["aborted"]);

class AbortController {
  #signal = new AbortSignal(INTERNAL);

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} [reason] */
  abort(reason) {
    abort(this.#signal, reason);
  }
}
describeClass(AbortController, ["signal"]);

module.exports = { AbortController, AbortSignal };
