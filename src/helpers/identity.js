// Making a plain function look like the async function or generator that it stands for.

/**
 * The prototype shared by the functions of a kind. Libraries recognise them by its tag, or by the
 * name of its `constructor`.
 * @param {KindName} name
 * @returns {any}
 */
function $ownKind(name) {
  var kind = /** @type {any} */ ($ownKind)[name];
  if (kind) return kind;
  kind = /** @type {any} */ ($ownKind)[name] = Object.create(Function.prototype);
  $define(kind, "constructor", { name: name });
  $tag(kind, name);
  return kind;
}

/**
 * `$ownKind` with a real constructor, which takes the functions of other files for its instances.
 * @param {KindName} name
 * @returns {any}
 */
function $functionKind(name) {
  var kinds = /** @type {any} */ ($functionKind);
  if (kinds[name]) return kinds[name];
  var kind = (kinds[name] = $ownKind(name));
  // Code in strings is not lowered, so it is left to the engine, which may lack the syntax.
  /** @param {unknown} _source */
  function AsyncFunction(_source) {
    var keywords = name.replace("Async", "async ").replace("GeneratorFunction", "function*").replace("F", "f");
    return kinds.constructor("return " + keywords + "(){}")().constructor.apply(null, arguments);
  }
  $define(AsyncFunction, "name", name);
  Object.defineProperty(AsyncFunction, "prototype", { value: kind, writable: false });
  $setKind(AsyncFunction, Function);
  // Old V8 cannot rename a function, and the name matters most.
  if (AsyncFunction.name === name) $define(kind, "constructor", AsyncFunction);
  if (typeof Symbol === "function" && Symbol.hasInstance) {
    $define(AsyncFunction, Symbol.hasInstance, function (/** @type {any} */ fn) {
      return typeof fn === "function" && fn[Symbol.toStringTag] === name;
    });
  }
  return kind;
}

/** Gives `object` a `Symbol.toStringTag`, if there is that. @param {object} object @param {string} name */
function $tag(object, name) {
  if (typeof Symbol === "function" && Symbol.toStringTag) $define(object, Symbol.toStringTag, name);
}

/**
 * Makes `fn` one of `kind`, and returns it.
 * @param {Function} fn
 * @param {any} kind
 * @param {Function} [body] what `fn` runs, unless that is in its own text
 * @param {PropertyKey} [name]
 */
function $dress(fn, kind, body, name) {
  if (name !== void 0) $rename(fn, name);
  return $adopt(fn, kind, /** @this {unknown} */ function toString() {
    var text = toString.toString.call(this);
    return this === fn ? $portableText(text, body) : text;
  });
}

/**
 * Like `$dress`, for a helper's `wrapper` that hands `body` to `driver`.
 * @param {Function} wrapper
 * @param {any} kind
 * @param {Function} driver
 * @param {Function} body
 * @param {PropertyKey} [name]
 */
function $standFor(wrapper, kind, driver, body, name) {
  // Otherwise the first call of each closure would make a prototype object for it.
  var shared = Object.getPrototypeOf(body).prototype;
  if (shared) body.prototype = shared;
  if (name === void 0) name = body.name;
  if (name !== "") $rename(wrapper, name);
  if (body.length) $define(wrapper, "length", body.length);
  return $adopt(wrapper, kind, /** @this {unknown} */ function toString() {
    if (this !== wrapper) return toString.toString.call(this);
    var names = /^[^(]*\(([\w$\s,]*)\)/.exec("" + body);
    var call = /[\w$]+(?=\s*\()/.exec("" + driver) + "(" + body + ", this, arguments)";
    return $portableText("function (" + (names ? names[1] : "") + ") { return " + call + "; }");
  });
}

/**
 * Only a generator function keeps a `prototype`.
 * @param {Function} fn
 * @param {any} kind
 * @param {() => string} toString
 */
function $adopt(fn, kind, toString) {
  // To read `fn.prototype` would make V8 create that object.
  if (!kind.prototype && "prototype" in fn) fn.prototype = void 0;
  $setKind(fn, kind);
  $define(fn, "toString", toString, true);
  return fn;
}

/** @param {Function} fn @param {any} kind */
function $setKind(fn, kind) {
  if (Object.setPrototypeOf) Object.setPrototypeOf(fn, kind);
  else $define(fn, "constructor", kind.constructor, true);
}

/**
 * Names `fn` as the language names a function after its property, and returns it.
 * @native
 * @param {Function} fn
 * @param {PropertyKey} key
 */
function $rename(fn, key) {
  var name = key.toString();
  if (typeof key === "symbol") {
    name = name === "Symbol()" && key.description !== "" ? "" : "[" + name.slice(7, -1) + "]";
  }
  $define(fn, "name", name);
  return fn;
}

/**
 * A getter is the one function in ES5 syntax that, like a built-in method, is no constructor and
 * has no `prototype`.
 * @param {{f: unknown}} holder
 * @returns {Function}
 */
function $getterOf(holder) {
  return /** @type {any} */ (Object).getOwnPropertyDescriptor(holder, "f").get;
}

/**
 * Defines the getter `f` of `holder` as a method of `target`.
 * @param {object} target
 * @param {PropertyKey} key
 * @param {number} length
 * @param {{f: unknown}} holder
 */
function $defineMethod(target, key, length, holder) {
  var method = $rename($getterOf(holder), key);
  $define(method, "length", length);
  $define(target, key, method, true);
}

/**
 * Gives a generator function the `prototype` for its objects, unless it is of `kind` already.
 * @param {Function} fn
 * @param {any} kind
 */
function $withPrototype(fn, kind) {
  if (fn.constructor === kind.constructor) return fn;
  return Object.defineProperty(fn, "prototype", { value: Object.create(kind.prototype), writable: true });
}

/**
 * A new object for a generator function of `kind`. `owner` counts only if it still is one: a
 * declaration may have been assigned to.
 * @param {any} kind
 * @param {Function} [owner]
 */
function $instanceOf(kind, owner) {
  var unseen = /** @type {any} */ ($instanceOf);
  var name = kind.constructor.name;
  if (owner && owner.constructor === kind.constructor) {
    return Object.create($isObject(owner.prototype) ? owner.prototype : kind.prototype);
  }
  // The functions that no code can see share one `prototype`.
  return Object.create(unseen[name] || (unseen[name] = Object.create(kind.prototype)));
}
