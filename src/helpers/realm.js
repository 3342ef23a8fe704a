// What all lowered files in a realm share. The helpers reach built-ins through the global object,
// because the program may have declared its own `Promise`, `Symbol` or `Object`.

/** @returns {Realm} */
function $realm() {
  return /** @type {any} */ ($realm).realm || $findRealm();
}

// Kept out of `$realm`, which must stay small for V8 to inline it.
function $findRealm() {
  var cache = /** @type {{realm?: Realm}} */ ($realm);
  // The file may declare these names too, and reading one before its declaration throws.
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
  // The number changes with the fields, so that files from different releases keep apart.
  var key = host.Symbol && host.Symbol.for ? host.Symbol.for("unwait.2") : "@@unwait.2";
  cache.realm = host[key] || { global: host };
  if (host.Object.isExtensible(host)) host.Object.defineProperty(host, key, { value: cache.realm });
  return /** @type {Realm} */ (cache.realm);
}

/**
 * `Symbol[name]`, which is defined first if the engine lacks it. Without symbols, a string.
 * @param {string} name
 * @returns {any}
 */
function $symbol(name) {
  var symbols = $realm().global.Symbol;
  if (!symbols) return "@@" + name;
  var known = symbols[name];
  if (known) return known;
  $define(symbols, name, (symbols.for || symbols)("Symbol." + name), true);
  return symbols[name];
}

/** @param {string} message */
function $typeError(message) {
  return new ($realm().global.TypeError)(message);
}

/** @param {unknown} value @returns {boolean} */
function $isObject(value) {
  return typeof value === "object" ? value !== null : typeof value === "function";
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
