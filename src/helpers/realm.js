// What all lowered files in a realm share. The helpers reach built-ins through the global object,
// because the program may have declared its own `Promise`, `Symbol` or `Object`.

/** @returns {Realm} */
function $realm() {
  var cache = /** @type {{realm?: Realm}} */ ($realm);
  if (cache.realm) return cache.realm;
  // The file may have declared these names too, and be short of their declarations.
  /** @param {() => any} read */
  function probe(read) {
    try {
      return read().Object && read();
    } catch (_undeclared) {
      return null;
    }
  }
  var host =
    probe(function () { return globalThis; }) ||
    probe(function () { return self; }) ||
    probe(function () { return global; }) ||
    probe(/** @this {unknown} */ function () { return this; });
  var key = host.Symbol && host.Symbol.for ? host.Symbol.for("unwait.1") : "@@unwait.1";
  cache.realm = host[key] || { global: host };
  if (host.Object.isExtensible(host)) host.Object.defineProperty(host, key, { value: cache.realm });
  return /** @type {Realm} */ (cache.realm);
}

/**
 * The realm, knowing the current global Promise. zone.js replaces that and must see every
 * continuation; a patched `then` is ignored, as by a native `await`.
 */
function $promiseRealm() {
  var realm = $realm();
  var current = realm.global.Promise;
  if (current !== realm.Promise && current && current.resolve) {
    realm.Promise = current;
    realm.resolve = current.resolve;
    realm.reject = current.reject;
    realm.fulfilled = current.resolve();
    realm.then = current.prototype.then;
  }
  return realm;
}

/** Comes first in a file that may change `Promise` or its methods. */
function $keepPromise() {
  $promiseRealm();
}

/**
 * Comes first in a file that may define accessors on `Promise.prototype`. `then` reads a promise's
 * `constructor`, which `await` does only once, so a getter for it is hidden during that call.
 */
function $guardPromise() {
  var realm = $promiseRealm();
  var objects = realm.global.Object;
  var prototype = realm.Promise.prototype;
  var then = realm.then;
  if (realm.guarded === prototype) return;
  realm.guarded = prototype;
  /** @this {any} @param {any} onValue @param {any} onError */
  realm.then = function (onValue, onError) {
    var inherited = objects.getOwnPropertyDescriptor(prototype, "constructor");
    var hidden = inherited && inherited.get && !objects.getOwnPropertyDescriptor(this, "constructor") &&
      $define(this, "constructor", void 0);
    then.call(this, onValue, onError);
    if (hidden) delete this.constructor;
  };
}

/**
 * Awaits `value`. If the promise for it cannot be had, `onError` is called at once.
 * @param {Realm} realm
 * @param {unknown} value
 * @param {(value: any) => void} onValue
 * @param {(error: unknown) => void} onError
 */
function $whenSettled(realm, value, onValue, onError) {
  try {
    var promise = realm.resolve.call(realm.Promise, value);
    void promise.length; // tells V8 the promise's shape, so that it inlines `then`
    realm.then.call(promise, onValue, onError);
  } catch (error) {
    onError(error);
  }
}

/**
 * `Symbol[name]`, which is defined first if the engine lacks it. Without symbols, a string.
 * @param {string} name
 * @returns {any}
 */
function $symbol(name) {
  var host = $realm().global;
  var symbols = host.Symbol;
  if (!symbols) return "@@" + name;
  if (!symbols[name]) $define(symbols, name, (symbols.for || symbols)("Symbol." + name), true);
  return symbols[name];
}

/** @param {string} message */
function $typeError(message) {
  return new ($realm().global.TypeError)(message);
}

/** @param {unknown} value @returns {boolean} */
function $isObject(value) {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}

/**
 * Calls `fn`, whatever its own `call` and `apply` may be.
 * @param {any} fn
 * @param {unknown} self
 * @param {ArrayLike<unknown>} args
 */
function $call(fn, self, args) {
  return $call.apply.call(fn, self, /** @type {any} */ (args));
}
