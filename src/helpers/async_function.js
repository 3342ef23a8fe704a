// Async functions. A `body` is a generator function, or what a state machine makes of one: calling
// it binds the parameters and returns an object with `next`, `throw` and `return`.

/**
 * Runs `body` as an async function: what it yields is awaited, and what it returns or throws, in
 * its parameters too, settles the promise.
 * @native
 * @param {Body} body
 * @param {unknown} self
 * @param {ArrayLike<unknown>} args
 * @param {Function} [owner] the plain function that stands for it, which must not be constructed
 * @returns {Promise<unknown>}
 */
function $spawn(body, self, args, owner) {
  if (owner && owner.prototype && self instanceof owner) {
    throw $typeError(owner.name + " is not a constructor");
  }
  var realm = $promiseRealm();
  return new realm.Promise(function (resolve, reject) {
    var generator = body.apply(self, /** @type {any} */ (args));
    /** @param {boolean} failed @param {unknown} value */
    function step(failed, value) {
      try {
        var result = failed ? generator.throw(value) : generator.next(value);
      } catch (error) {
        return reject(error);
      }
      if (result.done) resolve(result.value);
      else $whenSettled(realm, result.value, onValue, onError);
    }
    /** @param {unknown} value */
    function onValue(value) {
      step(false, value);
    }
    /** @param {unknown} error */
    function onError(error) {
      step(true, error);
    }
    step(false, void 0);
  });
}

/**
 * The async function that spawns `body`. It takes its `length` from `body`, and its name too
 * unless one is given.
 * @native
 * @param {Body} body
 * @param {PropertyKey} [name]
 */
function $async(body, name) {
  "use strict";
  var wrapper = $getterOf({
    get f() {
      return $spawn(body, this, arguments);
    }
  });
  return $mark($imitate(wrapper, body), name);
}

/**
 * Like `$async`, with `this` fixed.
 * @native
 * @param {unknown} self
 * @param {Body} body
 * @param {PropertyKey} [name]
 */
function $arrow(self, body, name) {
  var wrapper = $getterOf({
    get f() {
      return $spawn(body, self, arguments);
    }
  });
  return $mark($imitate(wrapper, body), name);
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
