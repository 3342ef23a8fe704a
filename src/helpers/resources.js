// `using` and `await using`.

/** Defines what the engine lacks of the two disposal symbols and `SuppressedError`. */
function $disposal() {
  var host = $global();
  $symbol("dispose");
  $symbol("asyncDispose");
  if (host.SuppressedError) return;
  /** @param {unknown} error @param {unknown} suppressed @param {string} [message] */
  function SuppressedError(error, suppressed, message) {
    var self = new Error(message);
    if (Object.setPrototypeOf) Object.setPrototypeOf(self, SuppressedError.prototype);
    else $define(self, "name", "SuppressedError", true);
    $define(self, "error", error, true);
    $define(self, "suppressed", suppressed, true);
    return self;
  }
  SuppressedError.prototype = Object.create(Error.prototype);
  $define(SuppressedError.prototype, "constructor", SuppressedError, true);
  $define(SuppressedError.prototype, "name", "SuppressedError", true);
  $define(host, "SuppressedError", SuppressedError, true);
}

/**
 * The resources of one scope. `dispose` releases them, last first, until one must be awaited: then
 * it returns true, with that in `value`. When all are released it throws what failed, if anything.
 */
function $resources() {
  /** @type {{value: unknown, method: unknown, isAsync: boolean}[]} */
  var stack = [];
  var failed = false;
  /** @type {unknown} */
  var failure;
  var owesAwait = false; // an `await using` of null still takes a turn
  var hasAwaited = false;

  /** @param {any} value @param {string} name */
  function methodOf(value, name) {
    if (!$isObject(value)) throw TypeError("only an object, null or undefined can be disposed of");
    return value[$symbol(name)];
  }
  /** @param {unknown} method */
  function callable(method) {
    if (typeof method !== "function") throw TypeError("the object has no dispose method");
    return method;
  }
  /** @param {unknown} value @param {unknown} method */
  function asAsync(value, method) {
    return function () {
      return new Promise(function (resolve) {
        $call(method, value, []);
        resolve(void 0);
      });
    };
  }
  /** @param {unknown} value */
  function wait(value) {
    scope.value = value;
    owesAwait = false;
    return true;
  }

  var scope = {
    /** @type {unknown} */
    value: void 0,
    /** @param {unknown} value */
    add: function (value) {
      if (value != null) stack.push({ value: value, method: callable(methodOf(value, "dispose")), isAsync: false });
      return value;
    },
    /** @param {unknown} value */
    addAsync: function (value) {
      var method = value == null ? null : methodOf(value, "asyncDispose");
      if (value != null) method = method == null ? asAsync(value, callable(methodOf(value, "dispose"))) : callable(method);
      stack.push({ value: value, method: method, isAsync: true });
      return value;
    },
    /** @param {unknown} error */
    fail: function (error) {
      $disposal();
      failure = failed ? new ($global().SuppressedError)(error, failure, "An error was suppressed during disposal") : error;
      failed = true;
    },
    dispose: function () {
      while (stack.length) {
        var resource = stack[stack.length - 1];
        if (!resource.isAsync && owesAwait && !hasAwaited) return wait(void 0);
        stack.length--;
        if (!resource.method) {
          owesAwait = true;
          continue;
        }
        try {
          var result = $call(resource.method, resource.value, []);
          if (resource.isAsync) return (hasAwaited = wait(result));
        } catch (error) {
          scope.fail(error);
        }
      }
      if (owesAwait && !hasAwaited) return wait(void 0);
      if (failed) throw failure;
      return false;
    }
  };
  return scope;
}
