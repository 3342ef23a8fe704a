// Support for the places where an async function is defined: classes, objects and arrows.

/**
 * Marks the lowered methods of a class or object, and returns that. In a list, each marker or null
 * says what to do with the keys after it; where a key repeats, the last counts.
 * @param {any} holder
 * @param {any[]} inherited methods of `holder.prototype`
 * @param {any[]} [own]
 * @param {PropertyKey} [name] for an anonymous class
 */
function $methods(holder, inherited, own, name) {
  /** @param {any} target @param {any[]} list */
  function markAll(target, list) {
    var markers = Object.create(null);
    /** @type {any} */
    var mark;
    list.forEach(function (item) {
      if (item === null || typeof item === "function") mark = item;
      else markers[item] = mark;
    });
    list.forEach(function (key) {
      mark = key !== null && typeof key !== "function" && markers[key];
      var method = mark && (Object.getOwnPropertyDescriptor(target, key) || {}).value;
      if (typeof method === "function") mark(method);
    });
  }
  if (inherited.length) markAll(holder.prototype, inherited);
  if (own) markAll(holder, own);
  if (name !== void 0 && (Object.getOwnPropertyDescriptor(holder, "name") || { value: "" }).value === "") $rename(holder, name);
  return holder;
}

/**
 * Undefined, but no bundler can tell. So one that keeps the code that reads the result also keeps
 * the call that made `marked`, and otherwise drops both.
 * @param {any} marked
 */
function $tie(marked) {
  return marked.tie;
}

/**
 * The one function that stands for `body`, a generator function that is declared in a `case`.
 * @param {any} body
 * @param {Function} wrap `$async` or `$asyncGenerator`
 * @param {Driver} [driver] for `$async`
 */
function $wrapperOf(body, wrap, driver) {
  return body["@@wrapper"] || (body["@@wrapper"] = driver ? wrap(driver, body) : wrap(body));
}

/**
 * Converts `value` to a property key, once.
 * @param {any} value
 * @returns {PropertyKey}
 */
function $key(value) {
  if (!$isObject(value)) return typeof value === "symbol" ? value : String(value);
  var holder = Object.create(null);
  holder[value] = true;
  var names = Object.keys(holder);
  return names.length ? names[0] : Object.getOwnPropertySymbols(holder)[0];
}

/**
 * Stands for a variable or a `super` property that a generator function cannot name.
 * @param {() => any} read
 * @param {(value: unknown) => void} write
 * @param {unknown} [self] the `this` for calling it
 */
function $referenceTo(read, write, self) {
  var cache = /** @type {any} */ ($referenceTo);
  var reference = Object.create(cache.accessors || (cache.accessors = $referenceAccessors()));
  reference.read = read;
  reference.write = write;
  reference.self = self;
  return reference;
}

/** @returns {ThisType<any> & object} */
function $referenceAccessors() {
  return {
    get value() {
      return this.read();
    },
    set value(value) {
      this.write(value);
    },
    get method() {
      var method = this.read();
      var self = this.self;
      if (method == null) return method;
      return function () {
        return $call(method, self, arguments);
      };
    },
    get valueIfAny() {
      try {
        return this.read();
      } catch (_undeclared) {
        return void 0;
      }
    },
    get undeletable() {
      throw ReferenceError("a `super` property cannot be deleted");
    }
  };
}
