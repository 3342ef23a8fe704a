// Stepping through iterables and objects, for loops and patterns.

/**
 * Whether iterating over `value` would only read its items, so that indices will do.
 * @param {any} value
 */
function $isPlainArray(value) {
  return Array.isArray(value) &&
    (typeof Symbol !== "function" || value[Symbol.iterator] === (Array.prototype.values || null));
}

/**
 * Steps through `iterable` for a `for…of` loop or an array pattern.
 * @param {unknown} iterable
 * @returns {Stepper}
 */
function $each(iterable) {
  var cache = /** @type {any} */ ($each);
  return new (cache.Stepper || (cache.Stepper = $stepperClass()))(iterable);
}

function $stepperClass() {
  /** @this {Stepper} @param {any} iterable */
  function Stepper(iterable) {
    this.array = $isPlainArray(iterable) ? iterable : null;
    this.index = 0;
    this.iterator = this.array ? null : $iterator(iterable);
    this.next = this.array ? null : $iteratorResult(this.iterator).next;
    this.open = true;
    this.value = void 0;
  }
  /** Whether there is one more item, which goes to `value`. @this {Stepper} @param {boolean} [unread] */
  Stepper.prototype.step = function (unread) {
    var array = this.array;
    if (!this.open) return false;
    if (array) {
      if (this.index >= array.length) return (this.open = false);
      this.value = array[this.index++];
      return true;
    }
    this.open = false; // for good, if the iterator throws
    var result = $iteratorResult($call.call.call(this.next, this.iterator));
    if (result.done) return false;
    if (!unread) this.value = result.value;
    return (this.open = true);
  };
  /** @this {Stepper} */
  Stepper.prototype.take = function () {
    return this.step() ? this.value : void 0;
  };
  /** @this {Stepper} */
  Stepper.prototype.rest = function () {
    for (var items = []; this.step(); ) items[items.length] = this.value;
    return items;
  };
  /** @this {Stepper} */
  Stepper.prototype.close = function () {
    var open = this.open;
    this.open = false;
    if (open && !this.array) $closeIterator(this.iterator);
  };
  return Stepper;
}

/**
 * Closes an iterator that an error has left. That error wins over one from closing.
 * @param {Stepper} [each] undefined if the error came first
 */
function $abandon(each) {
  try {
    if (each) each.close();
  } catch (_lesserError) {
    // The caller throws the first.
  }
}

/**
 * The first `count` items of `iterable`, for a pattern that runs no code between them.
 * @param {any} iterable
 * @param {number} count
 * @returns {unknown[]}
 */
function $take(iterable, count) {
  if ($isPlainArray(iterable)) return iterable;
  var each = $each(iterable);
  for (var items = []; items.length < count && each.step(); ) items[items.length] = each.value;
  each.close();
  return items;
}

/**
 * The value of `...rest` in parameters and array patterns.
 * @param {ArrayLike<unknown>} items
 * @param {number} start
 */
function $slice(items, start) {
  var rest = Array(items.length > start ? items.length - start : 0);
  for (var index = start; index < items.length; index++) rest[index - start] = items[index];
  return rest;
}

/**
 * Like `$each`, for a `for…in` loop. Keys deleted meanwhile are skipped.
 * @param {unknown} subject
 */
function $keys(subject) {
  /** @type {string[]} */
  var keys = [];
  var index = 0;
  for (keys[keys.length] in /** @type {any} */ (subject));
  return {
    value: "",
    step: function () {
      while (index < keys.length) {
        this.value = keys[index++];
        // Not `in`, which a proxy would answer through a trap that the loop does not use.
        for (var holder = Object(subject); holder; holder = Object.getPrototypeOf(holder)) {
          if (keys.hasOwnProperty.call(holder, this.value)) return true;
        }
      }
      return false;
    }
  };
}

/** @param {unknown} value */
function $notNullish(value) {
  if (value === null || value === void 0) throw TypeError("Cannot destructure " + value);
  return value;
}

/**
 * The value of `...rest` in an object pattern.
 * @param {unknown} source
 * @param {PropertyKey[]} taken
 */
function $rest(source, taken) {
  var object = Object($notNullish(source));
  /** @type {any} */
  var rest = {};
  /** @type {PropertyKey[]} */
  var keys = typeof Reflect === "object" && Reflect.ownKeys ? Reflect.ownKeys(object) : Object.keys(object).concat(
    /** @type {any} */ (Object.getOwnPropertySymbols ? Object.getOwnPropertySymbols(object) : [])
  );
  for (var index = 0; index < keys.length; index++) {
    var key = keys[index];
    if (taken.indexOf(key) >= 0 || !keys.propertyIsEnumerable.call(object, key)) continue;
    if (!(key in rest)) rest[key] = object[key];
    else Object.defineProperty(rest, key, { value: object[key], writable: true, enumerable: true, configurable: true });
  }
  return rest;
}
