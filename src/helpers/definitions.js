// Support for the places where an async function is defined: classes, objects and arrows.

/**
 * Wraps the async methods of a class or object, and returns that. In a list, each function or null
 * says what to do with the keys after it; where a key repeats, the last counts.
 * @param {any} holder
 * @param {any[]} inherited methods of `holder.prototype`
 * @param {any[]} [own]
 * @param {PropertyKey} [name] for an anonymous class
 */
function $methods(holder, inherited, own, name) {
  var objects = $realm().global.Object;
  /** @param {any} target @param {any[]} list */
  function wrapAll(target, list) {
    var wrappers = objects.create(null);
    /** @type {any} */
    var wrap;
    list.forEach(function (item) {
      if (item === null || typeof item === "function") wrap = item;
      else wrappers[item] = wrap;
    });
    list.forEach(function (key) {
      wrap = key !== null && typeof key !== "function" && wrappers[key];
      var method = wrap && objects.getOwnPropertyDescriptor(target, key).value;
      if (!method) return;
      wrappers[key] = null;
      objects.defineProperty(target, key, { value: wrap(method) });
    });
  }
  if (inherited.length) wrapAll(holder.prototype, inherited);
  if (own) wrapAll(holder, own);
  var given = name !== void 0 && (objects.getOwnPropertyDescriptor(holder, "name") || { value: "" });
  if (given && given.value === "") $rename(holder, /** @type {PropertyKey} */ (name));
  return holder;
}

/**
 * The one wrapper of a private method's `body`.
 * @param {any} body
 * @param {(body: any, name: string) => Function} wrap
 * @param {string} name
 */
function $privateMethod(body, wrap, name) {
  if (!body.wrapper) $define(body, "wrapper", wrap(body, name));
  return body.wrapper;
}

/**
 * Converts `value` to a property key, once.
 * @param {any} value
 * @returns {PropertyKey}
 */
function $key(value) {
  if (!$isObject(value)) return typeof value === "symbol" ? value : "" + value;
  var objects = $realm().global.Object;
  var holder = objects.create(null);
  holder[value] = true;
  var names = objects.keys(holder);
  return names.length ? names[0] : objects.getOwnPropertySymbols(holder)[0];
}

/**
 * Stands for a variable or a `super` property that a generator function cannot name.
 * @param {() => any} read
 * @param {(value: unknown) => void} write
 * @param {unknown} [self] the `this` for calling it
 */
function $referenceTo(read, write, self) {
  return {
    get value() {
      return read();
    },
    set value(value) {
      write(value);
    },
    get method() {
      var method = read();
      if (method == null) return method;
      return function () {
        return $call(method, self, arguments);
      };
    },
    get valueIfAny() {
      try {
        return read();
      } catch (_undeclared) {
        return void 0;
      }
    },
    get undeletable() {
      throw new ($realm().global.ReferenceError)("a `super` property cannot be deleted");
    }
  };
}
