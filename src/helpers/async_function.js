// Async functions. A `body` is a generator function, or what a state machine makes of one: calling
// it binds the parameters and returns an object with `next`, `throw` and `return`.

/**
 * Runs `generator` as an async function: what it yields is awaited, and what it returns or throws
 * settles the promise.
 * @param {Resumable} generator
 * @returns {Promise<unknown>}
 */
function $spawn(generator) {
  try {
    var first = generator.next(void 0);
  } catch (error) {
    return $rejected(error);
  }
  var realm = $promiseRealm();
  // Many calls never await, and need none of the functions in `$drive`.
  if (first.done && !$isObject(first.value)) return realm.resolve.call(realm.Promise, first.value);
  return $drive(realm, generator, first);
}

/** @param {unknown} error @returns {Promise<unknown>} */
function $rejected(error) {
  var realm = $promiseRealm();
  return realm.reject.call(realm.Promise, error);
}

/**
 * Calls `body` and spawns the result. An error in the parameters rejects the promise.
 * @native
 * @param {Body} body
 * @param {unknown} self
 * @param {ArrayLike<unknown>} args
 * @param {Function} [owner] the plain function that stands for it, which must not be constructed
 */
function $spawnCall(body, self, args, owner) {
  if (owner && owner.prototype && self instanceof owner) {
    throw $typeError(owner.name + " is not a constructor");
  }
  try {
    var generator = body.apply(self, /** @type {any} */ (args));
  } catch (error) {
    return $rejected(error);
  }
  return $spawn(generator);
}

/**
 * Takes `generator` from the result of its first step to its end.
 * @param {Realm} realm
 * @param {Resumable} generator
 * @param {Outcome | null} ready that result
 * @returns {Promise<unknown>}
 */
function $drive(realm, generator, ready) {
  /** @type {(value: unknown) => void} */
  var resolve;
  /** @type {(error: unknown) => void} */
  var reject;
  /** @type {unknown} */
  var held;
  var failed = false;
  var promise = new realm.Promise(function (onResolve, onReject) {
    resolve = onResolve;
    reject = onReject;
  });
  /** @param {unknown} [sent] */
  function onValue(sent) {
    try {
      var step = ready || (failed ? generator.throw(sent) : generator.next(sent === void 0 ? held : sent));
      var value = step.value;
      ready = null;
      failed = false;
      if (step.done) return resolve(value);
      // A primitive needs no promise of its own, only a turn of the queue.
      held = $isObject(value) ? void 0 : value;
      if (held === value) realm.then.call(realm.fulfilled, onValue);
      else $whenSettled(realm, value, onValue, onError);
    } catch (error) {
      reject(error);
    }
  }
  /** @param {unknown} reason */
  function onError(reason) {
    failed = true;
    onValue(reason);
  }
  onValue();
  return promise;
}

/**
 * The async function that spawns `body`. It takes its `length` from `body`, and its name too
 * unless one is given.
 * @native
 * @param {Body} body
 * @param {PropertyKey} [name]
 */
function $async(body, name) {
  return $mark($wrapper($spawn, $rejected, body, name));
}

/**
 * Like `$async`, with `this` fixed.
 * @native
 * @param {unknown} self
 * @param {Body} body
 * @param {PropertyKey} [name]
 */
function $arrow(self, body, name) {
  return $mark($wrapper($spawn, $rejected, body, name, [self]));
}

/**
 * Makes `fn` pass for an async function, names it if a name is given, and returns it.
 * @native
 * @param {Function} fn
 * @param {PropertyKey} [name]
 */
function $mark(fn, name) {
  return $dress(fn, $functionKind("AsyncFunction"), name);
}
