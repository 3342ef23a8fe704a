// Async generators. Their body yields a plain value for `yield`, and the result of `$await` or
// `$delegate` for `await` and `yield*`.

/**
 * Tells the driver to await `value`. The realm itself is the signal, so nothing is allocated.
 * @native
 * @param {unknown} value
 */
function $await(value) {
  var realm = $realm();
  realm.operand = value;
  realm.delegating = false;
  return realm;
}

/**
 * Tells the driver to forward requests to `iterable`.
 * @native
 * @param {unknown} iterable
 */
function $delegate(iterable) {
  var realm = $await($asyncIterator(iterable));
  realm.delegating = true;
  return realm;
}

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

/**
 * The request queue of one async generator. Returns the function that adds a request to it.
 * @param {Resumable} generator
 */
function $asyncGeneratorDriver(generator) {
  var realm = $realm();
  /** @type {any} the request being served, or null */
  var first = null;
  /** @type {Request | null} of those that wait behind it */
  var last = null;
  /** @type {IteratorRecord | null} */
  var inner = null; // of a `yield*` in progress
  var started = false;
  var finished = false;
  var serving = false;
  var pending = false; // `first` is waiting to be served
  /** @type {unknown} */
  var held; // a primitive that was yielded

  /** @param {unknown} value */
  function sendNext(value) {
    send("next", value);
  }
  /** @param {unknown} error */
  function sendThrow(error) {
    send("throw", error);
  }
  /** @param {unknown} value */
  function sendReturn(value) {
    send("return", value);
  }
  /** @param {unknown} value */
  function answer(value) {
    settle(false, { value: value, done: finished });
  }
  function answerHeld() {
    answer(held);
  }
  /** @param {unknown} error */
  function refuse(error) {
    settle(true, error);
  }
  /** @param {unknown} error */
  function abandonInner(error) {
    inner = null;
    sendThrow(error);
  }

  /** @param {boolean} failed @param {unknown} outcome */
  function settle(failed, outcome) {
    var request = first;
    if (failed) request.reject(outcome);
    else request.resolve(outcome);
    if (request.next) serve(request.next);
    else first = last = null;
  }

  // A loop, because a long queue on a finished generator would overflow the stack.
  /** @param {Request} request */
  function serve(request) {
    first = request;
    if (started && !finished && request.verb === "next") return send("next", request.value);
    pending = true;
    if (serving) return;
    serving = true;
    try {
      while (pending) {
        pending = false;
        if (!started && first.verb !== "next") finished = true;
        started = true;
        if (first.verb === "return") $whenSettled(first.value, finished ? answer : sendReturn, finished ? refuse : sendThrow);
        else if (!finished) send(first.verb, first.value);
        else if (first.verb === "next") answer(void 0);
        else refuse(first.value);
      }
    } finally {
      serving = false;
    }
  }

  /** @param {Verb} verb @param {unknown} value */
  function send(verb, value) {
    if (inner) return forward(inner, verb, value);
    try {
      var result = verb === "next" ? generator.next(value) : generator[verb](value);
    } catch (error) {
      finished = true;
      return refuse(error);
    }
    if (result.done) {
      finished = true;
      return answer(result.value);
    }
    if (!$isObject(result.value)) {
      held = result.value;
      return $tick(answerHeld);
    }
    if (result.value !== realm) return $whenSettled(result.value, answer, sendThrow);
    var operand = realm.operand;
    realm.operand = null;
    if (!realm.delegating) return $whenSettled(operand, sendNext, sendThrow);
    inner = operand;
    sendNext(void 0);
  }

  /** @param {IteratorRecord} record @param {Verb} verb @param {unknown} value */
  function forward(record, verb, value) {
    try {
      var method = verb === "next" ? record.next : record.iterator[verb];
      var missing = verb !== "next" && method == null;
      if (missing && verb === "throw") method = record.iterator.return;
      var absent = missing && method == null;
      var result = absent ? value : $call(method, record.iterator, missing ? [] : [value]);
    } catch (error) {
      return abandonInner(error);
    }
    if (!missing) return $whenSettled(result, onInnerResult, abandonInner);
    inner = null;
    if (verb === "return") return $whenSettled(value, sendReturn, sendThrow);
    if (absent) return lacksThrow();
    $whenSettled(result, lacksThrow, sendThrow);

    function lacksThrow() {
      sendThrow($typeError("the iterator has no `throw` method"));
    }
    /** @param {any} step */
    function onInnerResult(step) {
      try {
        var done = $iteratorResult(step).done;
        var produced = step.value;
      } catch (error) {
        return abandonInner(error);
      }
      if (!done) return answer(produced);
      inner = null;
      send(verb === "return" ? "return" : "next", produced);
    }
  }

  return function (/** @type {Request} */ request) {
    if (!first) return serve(request);
    (last || first).next = request;
    last = request;
  };
}
