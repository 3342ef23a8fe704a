// Making a plain function look like the async function that it stands for.

/**
 * Defines a property that is not enumerable, if the engine allows it.
 * @param {object} object
 * @param {PropertyKey} key
 * @param {unknown} value
 * @param {boolean} [writable]
 */
function $define(object, key, value, writable) {
  try {
    $realm().global.Object.defineProperty(object, key, {
      value: value,
      writable: !!writable,
      configurable: true
    });
  } catch (_fixedBeforeES2015) {
    return false;
  }
  return true;
}

/**
 * A getter is the one function in ES5 syntax that, like an async function, is no constructor and
 * has no `prototype`.
 * @param {{f: unknown}} holder
 * @returns {Function}
 */
function $getterOf(holder) {
  return $realm().global.Object.getOwnPropertyDescriptor(holder, "f").get;
}

/**
 * A function that calls `body` and hands the result to `start`. It has the `length` of `body`, and
 * its name unless one is given.
 * @param {Start} start
 * @param {((error: unknown) => unknown) | null} fail gets an error in the parameters, if given
 * @param {Body} body
 * @param {PropertyKey} [name]
 * @param {unknown[]} [receiver] holds the `this` of an arrow
 * @returns {Function}
 */
function $wrapper(start, fail, body, name, receiver) {
  "use strict";
  var realm = $realm();
  /** @type {Function} */
  var wrapper = $getterOf({
    get f() {
      if (/** @type {unknown} */ (this) === realm) return body; // asked for by `toString`
      try {
        var generator = body.apply(receiver ? receiver[0] : this, /** @type {any} */ (arguments));
      } catch (error) {
        if (!fail) throw error;
        return fail(error);
      }
      return start(generator, wrapper);
    }
  });
  $rename(wrapper, name === void 0 ? body.name || "" : name);
  if (body.length) $define(wrapper, "length", body.length);
  return wrapper;
}

/**
 * The prototype shared by all functions of a kind, through which libraries recognise them.
 * @param {"AsyncFunction" | "AsyncGeneratorFunction" | "GeneratorFunction"} name
 * @returns {any}
 */
function $functionKind(name) {
  var realm = $promiseRealm();
  if (realm[name]) return realm[name];
  var host = realm.global;
  var kind = host.Object.create(host.Function.prototype);
  /** @param {unknown} _source */
  function construct(_source) {
    throw $typeError("unwait cannot lower code that is given to " + name + "() at run time");
  }
  host.Object.defineProperty(construct, "prototype", { value: kind, writable: false });
  $dress(construct, host.Function, name);
  // A wrapper's own text would mislead. Libraries that inject by name need the real parameters,
  // and no body is given, since it could not run elsewhere.
  /** @this {Function} */
  function toString() {
    var text = toString.toString.call(this);
    if (!/^(""|get f)\(/.test(text)) return text;
    var parameters = /\((?:[^()]|\([^()]*\))*\)(?=\s*[{/])/.exec(this.call(realm));
    return "function " + (parameters || "()") + " { [native code] }";
  }
  $define(kind, "toString", toString, true);
  $define(kind, "constructor", construct);
  $define(kind, $symbol("toStringTag"), name);
  return (realm[name] = kind);
}

/**
 * Names `fn` as the language names a function after its property.
 * @param {Function} fn
 * @param {PropertyKey} key
 */
function $rename(fn, key) {
  var name = key.toString();
  if (typeof key === "symbol") {
    name = name === "Symbol()" && key.description !== "" ? "" : "[" + name.slice(7, -1) + "]";
  }
  $define(fn, "name", name);
}

/**
 * Makes `fn` one of `kind`. A generator function also gets a `prototype` for its objects.
 * @param {Function} fn
 * @param {any} kind
 * @param {PropertyKey} [name]
 */
function $dress(fn, kind, name) {
  var host = $realm().global;
  if (name !== void 0) $rename(fn, name);
  if (kind.prototype && kind !== host.Function) {
    host.Object.defineProperty(fn, "prototype", { value: host.Object.create(kind.prototype), writable: true });
  }
  if (host.Object.setPrototypeOf) host.Object.setPrototypeOf(fn, kind);
  else $define(fn, "constructor", kind.constructor, true);
  return fn;
}

/**
 * A new object for a generator function of `kind`. `owner` counts only if it still is one: a
 * declaration may have been assigned to.
 * @param {any} kind
 * @param {Function} [owner]
 */
function $instanceOf(kind, owner) {
  var prototype = owner && owner.constructor === kind.constructor && owner.prototype;
  return $realm().global.Object.create($isObject(prototype) ? prototype : kind.prototype);
}
