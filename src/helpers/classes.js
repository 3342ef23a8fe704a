// Classes and `super`, for engines that have neither.

/**
 * Finishes the function that stands for a class, and returns its prototype.
 * @param {Function} constructor
 * @param {PropertyKey} [name]
 */
function $class(constructor, name) {
  if (name !== void 0) $rename(constructor, name);
  return Object.defineProperty(constructor, "prototype", { writable: false }).prototype;
}

/**
 * Defines a method, a getter or a setter of a class.
 * @param {object} target
 * @param {any} key
 * @param {Function} fn
 * @param {"get" | "set"} [kind]
 */
function $member(target, key, fn, kind) {
  /** @type {PropertyDescriptor} */
  var property = kind ? {} : { writable: true };
  property[kind || "value"] = /** @type {any} */ (fn);
  property.enumerable = false;
  property.configurable = true;
  Object.defineProperty(target, (key = $key(key)), property);
  if (fn.name !== key) $rename(fn, key);
  if (kind) $rename(fn, kind + " " + fn.name);
}

/** Defines methods. After `target` come a key and a function for each. @param {object} target */
function $members(target) {
  for (var i = 1; i < arguments.length; i += 2) $member(target, arguments[i], arguments[i + 1]);
}

/**
 * Returns `self` if `new` may have made it for a class with this prototype. `Reflect.construct` can
 * give it any other prototype, but it is still empty.
 * @param {any} self
 * @param {object} prototype
 */
function $new(self, prototype) {
  if ({}.isPrototypeOf.call(prototype, self)) return self;
  if (self && typeof self === "object" && self.constructor !== Object && !Object.getOwnPropertyNames(self).length) return self;
  throw TypeError("Class constructor cannot be invoked without 'new'");
}

/**
 * Whether the engine's `Reflect` is whole. Duktape's and that of core-js take no third argument.
 * @returns {boolean}
 */
function $reflects() {
  var known = /** @type {any} */ ($reflects);
  if (known.is === void 0) {
    try {
      var array = Reflect.construct(Array, [], Object);
      known.is = Array.isArray(array) && !array.push;
    } catch (_missing) {
      known.is = false;
    }
  }
  return known.is;
}

/**
 * What `object` inherits from. Where a function's prototype cannot be set, `$extend` has noted it.
 * @param {any} object
 */
function $parentOf(object) {
  return (!Object.setPrototypeOf && object.__proto__) || Object.getPrototypeOf(object);
}

/**
 * Makes `to` inherit from `from`, and returns it. Where that cannot be, it gets copies of the
 * properties; an error becomes `spare`, which already inherits them, since it is told by its class.
 * @param {any} to
 * @param {any} from
 * @param {object} [spare]
 */
function $inherit(to, from, spare) {
  /** @param {string} key */
  function copy(key) {
    if (!{}.hasOwnProperty.call(to, key)) Object.defineProperty(to, key, /** @type {any} */ (Object).getOwnPropertyDescriptor(from, key));
  }
  var inherited = Object.getPrototypeOf(to);
  if (Object.setPrototypeOf) return Object.setPrototypeOf(to, from);
  if (to.__proto__ === inherited) return (to.__proto__ = from), to;
  if (spare && to instanceof Error) (from = to), (to = spare);
  else $define(to, "__proto__", from);
  for (; from && from !== inherited; from = Object.getPrototypeOf(from)) Object.getOwnPropertyNames(from).forEach(copy);
  return to;
}

/**
 * Derives `constructor` from `parent`, and returns the function that stands for `super()`. That takes
 * the object which `new` has made, and gives it to a parent that is a plain function.
 * @param {Function} constructor
 * @param {any} parent
 * @returns {(self: object, args: ArrayLike<unknown>) => object}
 */
function $extend(constructor, parent) {
  if (parent !== null) {
    if (typeof parent !== "function") throw TypeError("Class extends a value that is not a constructor or null");
    if ($reflects()) Reflect.construct(Object, [], /** @type {any} */ ($call($extend.bind, parent, [])));
    $inherit(constructor, parent);
  }
  constructor.prototype = Object.create(parent && parent.prototype, {
    constructor: { value: constructor, writable: true, configurable: true }
  });
  var isPlain = parent && !/^class\b|\[native code|new\.target/.test($extend.toString.call(parent));
  return function (self, args) {
    var current = $parentOf(constructor);
    var result;
    if (isPlain && current === parent) return $isObject((result = $call(parent, self, args))) ? result : self;
    var prototype = Object.getPrototypeOf(self);
    if ($reflects()) {
      var target = $constructedAs(self, constructor);
      // A mixin may have overwritten `constructor`.
      if (!target || target.prototype !== prototype) (target = function () {}).prototype = prototype;
      return Reflect.construct(current, args, target);
    }
    result = $construct(current, [].slice.call(args));
    return Object.getPrototypeOf(result) === current.prototype ? $inherit(result, prototype, self) : result;
  };
}

/**
 * `new.target` in `callee`, which was called with `new`.
 * @param {any} self
 * @param {Function} callee
 * @returns {any}
 */
function $constructedAs(self, callee) {
  self = Object.getPrototypeOf(self);
  return self === callee.prototype ? callee : self.constructor;
}

/** `new.target` in a plain function. @param {any} self @param {Function} callee */
function $calledAs(self, callee) {
  var told = /** @type {any} */ ($calledAs).told;
  /** @type {any} */ ($calledAs).told = void 0;
  if (told && told.callee === callee ? told.isNew : {}.isPrototypeOf.call(callee.prototype, self)) {
    return $constructedAs(self, callee);
  }
}

/** Stands for `callee`, and tells it whether `new` was used. @param {Function} callee @param {boolean} isNew */
function $invoked(callee, isNew) {
  return /** @this {any} */ function () {
    "use strict";
    /** @type {any} */ ($calledAs).told = { callee: callee, isNew: isNew };
    return callee.apply(this, arguments);
  };
}

/** An empty object like `self`. @param {object} self */
function $another(self) {
  return Object.create(Object.getPrototypeOf(self));
}

/** @param {object | undefined} self the `this` of a derived constructor */
function $checkThis(self) {
  if (self === void 0) throw ReferenceError("Must call super constructor before using 'this' or returning");
  return self;
}

/** @param {object} made by `super()` @param {object | undefined} self */
function $bindThis(made, self) {
  if (self !== void 0) throw ReferenceError("Super constructor may only be called once");
  return made;
}

/** What `new` gives for a derived class. @param {unknown} result @param {object | undefined} self */
function $returned(result, self) {
  if (result === void 0) return $checkThis(self);
  if ($isObject(result)) return result;
  throw TypeError("Derived constructors may only return object or undefined");
}

/** The property that `object` has or inherits. @param {object} object @param {PropertyKey} key */
function $lookUp(object, key) {
  for (var property; object && !property; object = $parentOf(object)) property = Object.getOwnPropertyDescriptor(object, key);
  return property;
}

/** Reads from `base` for `self`. @param {any} base @param {unknown} self @param {any} key */
function $getFor(base, self, key) {
  if ($reflects()) return Reflect.get(base, key, self);
  var property = $lookUp($notNullish(base), $key(key));
  return property && (property.get ? property.get.call(self) : property.value);
}

/** `super[key]` @param {object} home @param {unknown} self @param {any} key */
function $superGet(home, self, key) {
  return $getFor($parentOf(home), self, key);
}

/** Writes to `self` as `base` allows. @param {any} base @param {any} self @param {PropertyKey} key @param {unknown} value */
function $setFor(base, self, key, value) {
  if ($reflects()) return Reflect.set(base, key, value, self);
  var property = $lookUp($notNullish(base), key);
  if (property && !property.writable) return !!property.set && (property.set.call(self, value), true);
  if (!$isObject(self)) return false;
  property = Object.getOwnPropertyDescriptor(self, key);
  if (property ? !property.writable : !Object.isExtensible(self)) return false;
  // MuJS clears the attributes that a descriptor leaves out.
  property = property || { writable: true, enumerable: true, configurable: true };
  property.value = value;
  return !!Object.defineProperty(self, key, property);
}

/**
 * An object whose `value` stands for `super[key]`.
 * @param {object} home
 * @param {unknown} self
 * @param {any} key
 * @param {boolean} [isSloppy]
 */
function $superPlace(home, self, key, isSloppy) {
  var base = $parentOf(home);
  return {
    get value() {
      return $getFor(base, self, (key = $key(key)));
    },
    set value(value) {
      if (!$setFor(base, self, (key = $key(key)), value) && !isSloppy) throw TypeError("Cannot assign to property " + String(key));
    }
  };
}

function $superDelete() {
  throw ReferenceError("a `super` property cannot be deleted");
}

/**
 * Stands for `object[key]` where strict code has moved into sloppy code.
 * @param {any} object
 * @param {any} key
 */
function $strictPlace(object, key) {
  "use strict";
  return {
    get value() {
      return object[(key = $key(key))];
    },
    set value(value) {
      object[key] = value;
    },
    get deleted() {
      return delete object[key];
    }
  };
}
