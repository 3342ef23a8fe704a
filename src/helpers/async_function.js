// Async functions. Each driver calls `body` and returns the promise of its outcome, which an error
// in the parameters rejects too.

/**
 * Runs a generator function as an async function: what it yields is awaited.
 * @native
 * @param {Body} body
 * @param {unknown} [self]
 * @param {any} [args]
 * @returns {Promise<unknown>}
 */
function $spawn(body, self, args) {
  return new Promise(function (resolve, reject) {
    var generator = body.apply(self, args);
    /** @type {0 | 1} not a parameter, because V8 is slower to call a function with too few arguments */
    var failed;
    /** @param {any} [result] of the last await, and then of the step */
    function step(result) {
      try {
        result = failed ? generator.throw(result) : generator.next(result);
        failed = 0;
        if (result.done) resolve(result.value);
        else $then(result.value, step, fail);
      } catch (error) {
        reject(error);
      }
    }
    /** @param {unknown} error */
    function fail(error) {
      failed = 1;
      step(error);
    }
    step();
  });
}

/**
 * A larger and faster `$spawn`, for a file that awaits in a loop.
 * @param {Body} body
 * @param {unknown} [self]
 * @param {any} [args]
 * @returns {Promise<unknown>}
 */
function $spawnFast(body, self, args) {
  try {
    var generator = body.apply(self, args);
    var first = generator.next(void 0);
    return first.done ? $resolved(first.value) : $drive(generator, first.value);
  } catch (error) {
    return $rejected(error);
  }
}

/**
 * Runs the rest of a generator that has yielded `awaited`.
 * @param {Resumable} generator
 * @param {unknown} awaited
 * @returns {Promise<unknown>}
 */
function $drive(generator, awaited) {
  /** @type {(value: unknown) => void} */
  var resolve;
  /** @type {(error: unknown) => void} */
  var reject;
  /** @type {unknown} the value that is awaited, if it is no object */
  var primitive;
  var failed = false;
  var promise = new Promise(function (onResolve, onReject) {
    resolve = onResolve;
    reject = onReject;
  });
  /** @param {unknown} [sent] */
  function step(sent) {
    try {
      var result = failed ? generator.throw(sent) : generator.next(sent === void 0 ? primitive : sent);
      var value = result.value;
      failed = false;
      primitive = void 0;
      if (result.done) resolve(value);
      else if ($isObject(value)) $then(value, step, fail);
      else (primitive = value), $tick(step);
    } catch (error) {
      reject(error);
    }
  }
  /** @param {unknown} error */
  function fail(error) {
    failed = true;
    step(error);
  }
  $then(awaited, step, fail);
  return promise;
}

/**
 * `$spawn` for a body that yields once at most, which needs no promise beside that of `then`.
 * @param {Body} body
 * @param {unknown} [self]
 * @param {any} [args]
 * @returns {Promise<unknown>}
 */
function $spawnOnce(body, self, args) {
  try {
    var generator = body.apply(self, args);
    var first = generator.next(void 0);
    var value = first.value;
    if (first.done) return $resolved(value);
    if (!$isObject(value)) return $tick(function () { return generator.next(value).value; });
    var promise = $then(
      value,
      function (sent) { return generator.next(sent).value; },
      function (error) { return (value = generator.throw(error).value); }
    );
    return promise || $resolved(value);
  } catch (error) {
    return $rejected(error);
  }
}

/**
 * `$spawn` for a plain function, which never awaits.
 * @native
 * @param {Function} body
 * @param {unknown} [self]
 * @param {any} [args]
 * @returns {Promise<unknown>}
 */
function $spawnPlain(body, self, args) {
  try {
    return $resolved(body.apply(self, args));
  } catch (error) {
    return $rejected(error);
  }
}

/**
 * `$spawn` for a plain function that binds the parameters and returns a state machine's promise.
 * @param {Function} body
 * @param {unknown} [self]
 * @param {any} [args]
 * @returns {Promise<unknown>}
 */
function $spawnMachine(body, self, args) {
  try {
    return body.apply(self, args);
  } catch (error) {
    return $rejected(error);
  }
}

/**
 * The async function that runs `body` by `driver`. It takes its `length` from `body`, and its name
 * too unless one is given.
 * @native
 * @param {Driver} driver
 * @param {Body} body
 * @param {PropertyKey} [name]
 */
function $async(driver, body, name) {
  "use strict";
  return $standFor(
    /** @this {unknown} */ function () { return driver(body, this, arguments); },
    $functionKind("AsyncFunction"), driver, body, name
  );
}

/**
 * Like `$async`, with `this` fixed.
 * @native
 * @param {Driver} driver
 * @param {unknown} self
 * @param {Body} body
 * @param {PropertyKey} [name]
 */
function $arrow(driver, self, body, name) {
  "use strict";
  return $standFor(
    function () { return driver(body, self, arguments); },
    $functionKind("AsyncFunction"), driver, body, name
  );
}

/**
 * Makes `fn` pass for an async function, and returns it. See `$dress`.
 * @native
 * @param {Function} fn
 * @param {Function} [body]
 * @param {PropertyKey} [name]
 */
function $mark(fn, body, name) {
  return $dress(fn, $functionKind("AsyncFunction"), body, name);
}

/**
 * A smaller `$mark`, for a declaration whose parameters are plain names, in the generator form and
 * in a file that asks for no constructor. The result is that of `$tie`.
 * @param {Function} fn
 * @param {Function} body
 */
function $markDeclaration(fn, body) {
  $define(fn, "toString", function toString() {
    return toString.toString.call(fn).replace(/[\w$]+\s*\|\||\}$/g, "") + ";" + [$carried, body].join("") + "}";
  }, true);
  fn.prototype = void 0;
  return Object.setPrototypeOf(fn, $ownKind("AsyncFunction")).tie;
}

/**
 * `$markDeclaration` for a state machine, which has its body inside it, and runs on older engines.
 * @param {any} fn
 */
function $markMachine(fn) {
  $define(fn, "toString", function toString() {
    return $withHelpers(toString.toString.call(fn));
  }, true);
  fn.prototype = void 0;
  $setKind(fn, $ownKind("AsyncFunction"));
  return fn.tie;
}
