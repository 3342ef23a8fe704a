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
  return first.done ? $resolved(first.value) : $drive(generator, first.value);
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
 * Takes `generator` from its first `await` to its end.
 * @param {Resumable} generator
 * @param {unknown} awaited
 * @returns {Promise<unknown>}
 */
function $drive(generator, awaited) {
  /** @type {(value: unknown) => void} */
  var resolve;
  /** @type {(error: unknown) => void} */
  var reject;
  /** @type {unknown} */
  var held; // a primitive being awaited
  var holds = false;
  var failed = false;
  var promise = new ($promiseRealm().Promise)(function (onResolve, onReject) {
    resolve = onResolve;
    reject = onReject;
  });
  /** @param {unknown} sent */
  function onValue(sent) {
    try {
      var step = failed ? generator.throw(sent) : generator.next(holds ? held : sent);
      var value = step.value;
      failed = false;
      if (step.done) return resolve(value);
      holds = !$isObject(value);
      if (!holds) return $whenSettled(value, onValue, onError);
      held = value;
      $tick(onValue);
    } catch (error) {
      reject(error);
    }
  }
  /** @param {unknown} reason */
  function onError(reason) {
    failed = true;
    onValue(reason);
  }
  $whenSettled(awaited, onValue, onError);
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
