// Making and awaiting promises.

/**
 * Awaits `value`, and returns the promise of the callback's outcome. If awaiting itself throws,
 * `onError` is called at once, and there is no promise.
 * @param {any} value
 * @param {(value: any) => unknown} onValue
 * @param {(error: unknown) => unknown} onError
 * @returns {any}
 */
function $then(value, onValue, onError) {
  try {
    value = Promise.resolve(value);
    void value.id; // a read tells V8 the shape of the promise, so that it inlines `then`
    return Object.getPrototypeOf(value).then.call(value, onValue, onError);
  } catch (error) {
    onError(error);
  }
}

/**
 * Is declared as `$then` in a file that calls `$keepPromise`. A Promise that has replaced the kept
 * one, as zone.js does, must see every continuation.
 * @replaces $then
 * @param {any} value
 * @param {(value: any) => unknown} onValue
 * @param {(error: unknown) => unknown} onError
 * @returns {any}
 */
function $guardedThen(value, onValue, onError) {
  var kept = /** @type {any} */ ($then).kept;
  try {
    if (kept && kept.Promise === Promise) return kept.then(value, onValue, onError);
    value = Promise.resolve(value);
    void value.id; // a read tells V8 the shape of the promise, so that it inlines `then`
    return Object.getPrototypeOf(value).then.call(value, onValue, onError);
  } catch (error) {
    onError(error);
  }
}

/**
 * `$then` for a value that is no object, which the callback keeps for itself. One fulfilled promise
 * serves all such values.
 * @param {() => unknown} onTick
 * @returns {any}
 */
function $tick(onTick) {
  var cache = /** @type {any} */ ($tick);
  var promise = cache.promise;
  if (!promise || promise.constructor !== Promise) promise = cache.promise = Promise.resolve();
  void promise.id;
  return promise.then(onTick);
}

/** @replaces $tick @param {() => unknown} onTick @returns {any} */
function $guardedTick(onTick) {
  return $then(void 0, onTick, function (error) { throw error; });
}

/**
 * Comes first in a file that may patch `then`, `Promise.resolve`, or the species or `constructor`
 * of promises, all of which an `await` ignores.
 */
function $keepPromise() {
  var holder = /** @type {any} */ ($then);
  if (typeof Promise !== "function" || (holder.kept && holder.kept.Promise === Promise)) return;
  var kept = Promise;
  var resolve = kept.resolve;
  var then = kept.prototype.then;
  var describe = Object.getOwnPropertyDescriptor;
  // What is not the engine's may be a spy, which must not outlive its removal.
  if (!/\[native code\]/.test($keepPromise.toString.call(then))) return;
  if (!/\[native code\]/.test($keepPromise.toString.call(resolve))) return;
  function speciesGetter() {
    return (describe(kept, $symbolKey("species")) || {}).get;
  }
  var species = speciesGetter();
  holder.kept = {
    Promise: kept,
    /** @param {unknown} value @param {any} onValue @param {any} onError */
    then: function (value, onValue, onError) {
      /** @type {any} */
      var promise = resolve.call(kept, value);
      var prototype = Object.getPrototypeOf(promise);
      if (prototype !== kept.prototype) return prototype.then.call(promise, onValue, onError);
      var changed = (describe(prototype, "constructor") || {}).value !== kept || speciesGetter() !== species;
      var hides = changed && !describe(promise, "constructor");
      if (hides) $define(promise, "constructor", void 0);
      var derived = then.call(promise, onValue, onError);
      if (hides) delete promise.constructor;
      return derived;
    }
  };
}

/** A new promise, even if `value` is one. @param {unknown} value @returns {Promise<unknown>} */
function $resolved(value) {
  return $isObject(value) ? new Promise(function (resolve) { resolve(value); }) : Promise.resolve(value);
}

/** @replaces $resolved @param {unknown} value @returns {Promise<unknown>} */
function $guardedResolved(value) {
  var mayBePatched = /** @type {any} */ ($then).kept;
  return mayBePatched || $isObject(value) ? new Promise(function (resolve) { resolve(value); }) : Promise.resolve(value);
}

/** @param {unknown} error @returns {Promise<unknown>} */
function $rejected(error) {
  return new Promise(function (_resolve, reject) { reject(error); });
}
