// Async generator functions and their objects. async_generator_driver.js runs them.

/**
 * The async generator function whose calls drive `body`. See `$async`.
 * @native
 * @param {Body} body
 * @param {PropertyKey} [name]
 */
function $asyncGenerator(body, name) {
  return $markGenerator($wrapper($asyncGeneratorObject, null, body, name));
}

/**
 * Makes `fn` pass for an async generator function, with a fresh `prototype`. See `$mark`.
 * @native
 * @param {Function} fn
 * @param {PropertyKey} [name]
 */
function $markGenerator(fn, name) {
  return $dress(fn, $asyncGeneratorKind(), name);
}

/**
 * Like `$spawnCall`, for an async generator. An error in the parameters is thrown.
 * @native
 * @param {Body} body
 * @param {unknown} self
 * @param {ArrayLike<unknown>} args
 * @param {Function} [owner]
 */
function $spawnGenerator(body, self, args, owner) {
  return $asyncGeneratorObject(body.apply(self, /** @type {any} */ (args)), owner);
}

/**
 * The async generator object that drives `generator`.
 * @param {Resumable} generator
 * @param {Function} [owner]
 */
function $asyncGeneratorObject(generator, owner) {
  var object = $instanceOf($asyncGeneratorKind(), owner);
  $define(object, $realm().driverKey, { object: object, request: $asyncGeneratorDriver(generator) });
  return object;
}

function $asyncGeneratorKind() {
  var kind = $functionKind("AsyncGeneratorFunction");
  if (kind.prototype) return kind;
  var realm = $realm();
  var host = realm.global;
  var iteratorPrototype = {};
  var prototype = host.Object.create(iteratorPrototype);
  realm.driverKey = host.Symbol ? host.Symbol("driver") : "@@driver";

  /** @param {object} target @param {PropertyKey} key @param {number} length @param {{f: unknown}} holder */
  function method(target, key, length, holder) {
    var fn = $dress($getterOf(holder), host.Function.prototype, key);
    $define(fn, "length", length);
    $define(target, key, fn, true);
  }
  /** @param {Verb} verb */
  function requestMethod(verb) {
    "use strict";
    method(prototype, verb, 1, {
      get f() {
        var driver = $isObject(this) && /** @type {any} */ (this)[realm.driverKey];
        if (!driver || driver.object !== this)
          return $rejected($typeError(verb + " was called on something that is not an async generator"));
        /** @type {any} */
        var request = { verb: verb, value: arguments[0], resolve: null, reject: null, next: null };
        var promise = new ($promiseRealm().Promise)(function (resolve, reject) {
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
  }
  (function () {
    "use strict";
    method(iteratorPrototype, $symbol("asyncIterator"), 0, {
      get f() {
        return this;
      }
    });
    method(iteratorPrototype, $symbol("asyncDispose"), 0, {
      get f() {
        return $closeLater(this);
      }
    });
  })();
  $define(prototype, "constructor", kind);
  requestMethod("next");
  requestMethod("return");
  requestMethod("throw");
  $define(prototype, $symbol("toStringTag"), "AsyncGenerator");
  $define(kind, "prototype", prototype);
  return kind;
}

/** What disposing of an async iterator does. @param {any} iterator */
function $closeLater(iterator) {
  var realm = $promiseRealm();
  return new realm.Promise(function (resolve, reject) {
    var close = iterator.return;
    if (close == null) return resolve(void 0);
    $whenSettled($call(close, iterator, []), function () { resolve(void 0); }, reject);
  });
}
