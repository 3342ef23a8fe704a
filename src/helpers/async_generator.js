// Async generator functions and their objects. async_generator_driver.js runs them.

/**
 * The async generator function whose calls drive `body`. See `$async`.
 * @native
 * @param {Body} body
 * @param {PropertyKey} [name]
 */
function $asyncGenerator(body, name) {
  "use strict";
  var kind = $asyncGeneratorKind();
  /** @type {Function} */
  var wrapper = $withPrototype(/** @this {unknown} */ function () {
    return $spawnAsyncGenerator(body, this, arguments, wrapper);
  }, kind);
  return $standFor(wrapper, kind, $spawnAsyncGenerator, body, name);
}

/**
 * Makes `fn` pass for an async generator function, and returns it. See `$dress`.
 * @native
 * @param {Function} fn
 * @param {Function} [body]
 * @param {PropertyKey} [name]
 */
function $markAsyncGenerator(fn, body, name) {
  return $dress($withPrototype(fn, $asyncGeneratorKind()), $asyncGeneratorKind(), body, name);
}

/**
 * `$spawn` for an async generator. An error in the parameters is thrown.
 * @native
 * @param {Body} body
 * @param {unknown} [self]
 * @param {any} [args]
 * @param {Function} [owner] the function that stands for it
 */
function $spawnAsyncGenerator(body, self, args, owner) {
  return $asyncGeneratorObject(body.apply(self, args), owner);
}

/**
 * The async generator object that drives `generator`.
 * @param {Resumable} generator
 * @param {Function} [owner]
 */
function $asyncGeneratorObject(generator, owner) {
  var kind = $asyncGeneratorKind();
  var object = $instanceOf(kind, owner);
  var cache = /** @type {any} */ ($asyncGeneratorKind);
  // A polyfill of Symbol may have come since the kind was made.
  if (cache.Symbol !== (typeof Symbol === "function" && Symbol)) $makeAsyncIterable(kind.prototype);
  $define(object, cache.driverKey, { object: object, request: $asyncGeneratorDriver(generator) });
  return object;
}

function $asyncGeneratorKind() {
  "use strict";
  var cache = /** @type {any} */ ($asyncGeneratorKind);
  // Kept here, since a later script may declare `$functionKind` anew without this function.
  if (cache.kind) return cache.kind;
  var kind = (cache.kind = $functionKind("AsyncGeneratorFunction"));
  var prototype = Object.create({});
  var driverKey = typeof Symbol === "function" ? Symbol("driver") : "@@driver";
  cache.driverKey = driverKey;
  $define(prototype, "constructor", kind);
  ["next", "return", "throw"].forEach(function (verb) {
    $defineMethod(prototype, verb, 1, {
      get f() {
        var driver = $isObject(this) && /** @type {any} */ (this)[driverKey];
        if (!driver || driver.object !== this)
          return $rejected(TypeError(verb + " was called on something that is not an async generator"));
        /** @type {any} */
        var request = { verb: verb, value: arguments[0], resolve: null, reject: null, next: null };
        var promise = new Promise(function (resolve, reject) {
          request.resolve = resolve;
          request.reject = reject;
        });
        try {
          driver.request(request);
        } catch (overflow) {
          request.reject(overflow);
        }
        return promise;
      }
    });
  });
  $makeAsyncIterable(prototype);
  $define(kind, "prototype", prototype);
  return kind;
}

/** Adds what has a symbol as its key. @param {object} prototype of all async generators */
function $makeAsyncIterable(prototype) {
  "use strict";
  var iteratorPrototype = Object.getPrototypeOf(prototype);
  /** @type {any} */ ($asyncGeneratorKind).Symbol = typeof Symbol === "function" && Symbol;
  $tag(prototype, "AsyncGenerator");
  $defineMethod(iteratorPrototype, $symbol("asyncIterator"), 0, {
    get f() {
      return this;
    }
  });
  $defineMethod(iteratorPrototype, $symbolKey("asyncDispose"), 0, {
    get f() {
      /** @type {any} */
      var iterator = this;
      return new Promise(function (resolve, reject) {
        var close = iterator.return;
        if (close == null) return resolve(void 0);
        $then($call(close, iterator, []), function () { resolve(void 0); }, reject);
      });
    }
  });
}
