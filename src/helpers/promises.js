// Making and awaiting promises as the engine does, out of reach of a program's patches.

/**
 * The realm, knowing the current global Promise. zone.js replaces that and must see every
 * continuation; a patched `then` is ignored, as by a native `await`.
 */
function $promiseRealm() {
  var realm = $realm();
  if (realm.global.Promise !== realm.Promise) $adoptPromise(realm, realm.global.Promise);
  return realm;
}

/** @param {Realm} realm @param {PromiseConstructor} current */
function $adoptPromise(realm, current) {
  if (!current || !current.resolve) return;
  realm.Promise = current;
  realm.resolve = current.resolve;
  realm.reject = current.reject;
  realm.fulfilled = current.resolve();
  realm.then = current.prototype.then;
}

/** Comes first in a file that may change `Promise` or its methods. */
function $keepPromise() {
  $promiseRealm();
}

/**
 * Comes first in a file that may change the `constructor` or the species of promises. `then` obeys
 * them and `await` does not, so a changed one is hidden during that call.
 */
function $guardPromise() {
  var realm = $promiseRealm();
  var describe = realm.global.Object.getOwnPropertyDescriptor;
  var guarded = realm.Promise;
  var then = realm.then;
  if (realm.guarded === guarded) return;
  realm.guarded = guarded;
  function speciesGetter() {
    return (describe(guarded, $symbol("species")) || {}).get;
  }
  var species = speciesGetter();
  /** @this {any} @param {any} onValue @param {any} onError */
  realm.then = function (onValue, onError) {
    var changed = (describe(guarded.prototype, "constructor") || {}).value !== guarded || speciesGetter() !== species;
    var hidden = changed && !describe(this, "constructor") && $define(this, "constructor", void 0);
    var derived = then.call(this, onValue, onError);
    if (hidden) delete this.constructor;
    return derived;
  };
}

/** A new promise, even if `value` is one. @param {unknown} value @returns {Promise<unknown>} */
function $resolved(value) {
  var realm = $promiseRealm();
  if (!$isObject(value)) return realm.resolve.call(realm.Promise, value);
  return new realm.Promise(function (resolve) { resolve(value); });
}

/** @param {unknown} error @returns {Promise<unknown>} */
function $rejected(error) {
  var realm = $promiseRealm();
  return realm.reject.call(realm.Promise, error);
}

/**
 * Awaits `value`, and returns the promise of the callback's outcome.
 * @param {unknown} value
 * @param {(value: any) => unknown} onValue
 * @param {(error: unknown) => unknown} onError
 * @returns {Promise<unknown>}
 */
function $then(value, onValue, onError) {
  var realm = $realm();
  var promise = realm.resolve.call(realm.Promise, value);
  void promise.length; // tells V8 the promise's shape, so that it inlines `then`
  return realm.then.call(promise, onValue, onError);
}

/**
 * Awaits a primitive, which needs no promise of its own, only a turn of the queue.
 * @param {(nothing: void) => unknown} onTick
 * @returns {Promise<unknown>}
 */
function $tick(onTick) {
  var realm = $realm();
  void realm.fulfilled.length; // as in `$then`
  return realm.then.call(realm.fulfilled, onTick);
}

/**
 * Awaits `value`. If the promise for it cannot be had, `onError` is called at once.
 * @param {unknown} value
 * @param {(value: any) => void} onValue
 * @param {(error: unknown) => void} onError
 */
function $whenSettled(value, onValue, onError) {
  try {
    $then(value, onValue, onError);
  } catch (error) {
    onError(error);
  }
}
