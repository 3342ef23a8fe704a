// The little that helpers need of the engine. They read each built-in when they use it, because
// polyfills and spies come and go.

/**
 * The global object, through which helpers reach a built-in whose name the program has taken.
 * @returns {any}
 */
function $global() {
  // The program may declare these names too, and reading one before its declaration throws.
  /** @param {() => any} read */
  function probe(read) {
    try {
      return read().Object && read();
    } catch (_undeclared) {
      return null;
    }
  }
  return (
    probe(function () { return globalThis; }) ||
    probe(function () { return self; }) ||
    probe(function () { return global; }) ||
    probe(/** @this {unknown} */ function () { return this; })
  );
}

/**
 * `Symbol[name]`, or the key that stands for it where the engine lacks it.
 * @param {string} name
 * @returns {any}
 */
function $symbolKey(name) {
  var symbols = /** @type {any} */ (typeof Symbol === "function" && Symbol);
  if (symbols && symbols[name]) return symbols[name];
  return symbols && symbols.for && name !== "iterator" ? symbols.for("Symbol." + name) : "@@" + name;
}

/**
 * `Symbol.asyncIterator`, `Symbol.dispose` or `Symbol.asyncDispose`, which is defined if it is
 * missing. Libraries take the other well-known symbols as proof that the engine obeys them.
 * @param {string} name
 * @returns {any}
 */
function $symbol(name) {
  var key = $symbolKey(name);
  if (typeof Symbol !== "function" || name in Symbol) return key;
  $define(Symbol, name, typeof key === "string" ? (key = Symbol("Symbol." + name)) : key, true);
  return key;
}

/**
 * Defines a property that is not enumerable, if the engine allows it.
 * @param {object} object
 * @param {PropertyKey} key
 * @param {unknown} value
 * @param {boolean} [writable]
 */
function $define(object, key, value, writable) {
  try {
    Object.defineProperty(object, key, { value: value, writable: writable, configurable: true });
  } catch (_fixedBeforeES2015) {
    // A function's name and length then stay as its syntax has them.
  }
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
