// What stands for the operators and literals that are newer than ES5.

/**
 * Adds what `iterable` yields to the end of `list`, and returns that.
 * @param {unknown[]} list
 * @param {any} iterable
 */
function $spread(list, iterable) {
  if ($isPlainArray(iterable)) {
    for (var index = 0; index < iterable.length; index++) list[list.length] = iterable[index];
    return list;
  }
  var iterator = $iteratorResult($iterator(iterable));
  for (var next = iterator.next, result; !(result = $iteratorResult($call(next, iterator, []))).done; ) {
    list[list.length] = result.value;
  }
  return list;
}

/**
 * Adds the items of a literal, and its holes, to the end of `list`, and returns that.
 * @param {unknown[]} list
 * @param {unknown[]} items
 */
function $append(list, items) {
  for (var index = 0; index < items.length; index++) {
    if (index in items) list[list.length] = items[index];
    else list.length++;
  }
  return list;
}

/** `new type(...args)` @param {any} type @param {unknown[]} args */
function $construct(type, args) {
  // `bind` reads the `length` and `name` of a proxy.
  if (typeof Reflect === "object" && Reflect.construct) return Reflect.construct(type, args);
  args.unshift(null);
  return new /** @type {any} */ ($call($construct.bind, type, args))();
}

/**
 * Defines a property as a literal does, and returns `object`.
 * @param {any} object
 * @param {any} key
 * @param {unknown} value
 */
function $put(object, key, value) {
  if (typeof key !== "string") key = $key(key);
  if (!(key in object) || (Object.getOwnPropertyDescriptor(object, key) || {}).writable) object[key] = value;
  else Object.defineProperty(object, key, { value: value, writable: true, enumerable: true, configurable: true });
  return object;
}

/** Copies the own enumerable properties that have names. @param {object} object @param {any} source */
function $putValues(object, source) {
  for (var key in source) if (Object.prototype.hasOwnProperty.call(source, key)) $put(object, key, source[key]);
  return object;
}

/** `...source` in an object literal. @param {object} object @param {any} source */
function $putAll(object, source) {
  var symbols = Object.getOwnPropertySymbols ? Object.getOwnPropertySymbols(Object(source)) : [];
  $putValues(object, source);
  for (var index = 0; index < symbols.length; index++) {
    if (symbols.propertyIsEnumerable.call(source, symbols[index])) $put(object, symbols[index], source[symbols[index]]);
  }
  return object;
}

/**
 * Defines a member of a literal on another object. Half of an accessor leaves the other half there.
 * @param {object} object
 * @param {PropertyKey} key
 * @param {any} descriptor
 */
function $putDescriptor(object, key, descriptor) {
  if (!descriptor.get) delete descriptor.get;
  if (!descriptor.set) delete descriptor.set;
  return Object.defineProperty(object, key, descriptor);
}

/** The keys of an object whose properties are all enumerable. @param {object} literal @returns {PropertyKey[]} */
function $keysOf(literal) {
  return Object.keys(literal).concat(/** @type {any} */ (Object.getOwnPropertySymbols ? Object.getOwnPropertySymbols(literal) : []));
}

/** Moves all the members of `literal` to `object`. @param {object} object @param {object} literal */
function $putMembers(object, literal) {
  $keysOf(literal).forEach(function (key) {
    $putDescriptor(object, key, Object.getOwnPropertyDescriptor(literal, key));
  });
  return object;
}

/**
 * The same, where `super` in the methods must go on to the prototype that `object` then has.
 * @param {object} object
 * @param {object} literal
 */
function $putMembersWithSuper(object, literal) {
  Object.setPrototypeOf(literal, new Proxy({}, {
    get: function (_, key, self) { return Reflect.get(Object.getPrototypeOf(object), key, self); },
    set: function (_, key, value, self) { return Reflect.set(Object.getPrototypeOf(object), key, value, self); }
  }));
  return $putMembers(object, literal);
}

/**
 * Defines a method or accessor that has a computed key.
 * @param {object} object
 * @param {any} key
 * @param {object} literal has it under the key ""
 */
function $putMethod(object, key, literal) {
  var descriptor = /** @type {any} */ (Object.getOwnPropertyDescriptor(literal, ""));
  var fn = $rename(descriptor.value || descriptor.get || descriptor.set, (key = $key(key)));
  if (!descriptor.value) $define(fn, "name", (descriptor.get ? "get " : "set ") + fn.name);
  return $putDescriptor(object, key, descriptor);
}

/** `__proto__: value` in an object literal. @param {any} object @param {any} value */
function $putPrototype(object, value) {
  if (value !== null && !$isObject(value)) return object;
  if (Object.setPrototypeOf) return Object.setPrototypeOf(object, value);
  return $putMembers(Object.create(value), object);
}

/** `base ** exponent` @param {any} base @param {any} exponent */
function $power(base, exponent) {
  // Unlike `+`, `-` also converts an object that stands for a BigInt.
  (base = -(-base)), (exponent = -(-exponent));
  if (typeof base !== "bigint" || typeof exponent !== "bigint") return Math.pow(base, exponent);
  if (exponent < 0) throw RangeError("Exponent must be non-negative");
  var one = $global().BigInt(1);
  for (var result = one; exponent; (exponent >>= one) && (base *= base)) if (exponent & one) result *= base;
  return result;
}

/** What a tag gets first. @param {unknown[]} strings @param {string[]} [raw] if it differs */
function $template(strings, raw) {
  return Object.freeze(Object.defineProperty(strings, "raw", { value: Object.freeze(raw || strings.slice()) }));
}
