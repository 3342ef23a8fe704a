// Deep equality, by the rules of `assert.deepStrictEqual` and `assert.deepEqual`.
const { classOf } = require("binding:objects");
const { viewOf } = require("internal/codecs");
const types = require("util/types");

/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null;

/** @param {unknown} value */
const tagOf = (value) => Object.prototype.toString.call(value);

/** @param {any} a @param {any} b */
// eslint-disable-next-line eqeqeq
const isLooselyEqual = (a, b) => a == b || Object.is(a, b);

class Comparison {
  /** The pairs being compared, which count as equal when they come up again. @type {object[][]} */
  #path = [];

  /** @param {boolean} isStrict */
  constructor(isStrict) {
    this.isStrict = isStrict;
  }

  /** @param {any} a @param {any} b @returns {boolean} */
  equal(a, b) {
    if (Object.is(a, b)) return true;
    if (!isObject(a) || !isObject(b)) {
      return !this.isStrict && !isObject(a) && !isObject(b) && isLooselyEqual(a, b);
    }
    if (this.isStrict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
    const hasProxy = types.isProxy(a) || types.isProxy(b);
    if (tagOf(a) !== tagOf(b) || (!hasProxy && classOf(a) !== classOf(b))) return false;
    if (this.#path.some((pair) => pair[0] === a && pair[1] === b)) return true;
    this.#path.push([a, b]);
    const isEqual = this.#sameContents(a, b) && this.#sameProperties(a, b);
    this.#path.pop();
    return isEqual;
  }

  /** What is not in enumerable properties. @param {any} a @param {any} b */
  #sameContents(a, b) {
    if (Array.isArray(a)) return a.length === b.length;
    if (types.isDate(a) || types.isBoxedPrimitive(a)) return Object.is(a.valueOf(), b.valueOf());
    if (types.isRegExp(a)) return String(a) === String(b) && a.lastIndex === b.lastIndex;
    if (types.isMap(a) || types.isSet(a)) return a.size === b.size && this.#sameEntries(a, b);
    if (types.isAnyArrayBuffer(a) || types.isDataView(a)) return this.equal(viewOf(a), viewOf(b));
    if (a instanceof Error) {
      return ["name", "message", "cause", "errors"].every((key) =>
        this.equal(Reflect.get(a, key), b[key]),
      );
    }
    return tagOf(a) !== "[object URL]" || a.href === b.href;
  }

  /** @param {any} a @param {any} b */
  #sameEntries(a, b) {
    const unmatched = new Map(b.entries());
    for (const [key, value] of a.entries()) {
      if (unmatched.has(key) && this.equal(value, unmatched.get(key))) {
        unmatched.delete(key);
        continue;
      }
      const match = [...unmatched].find((entry) => this.equal([key, value], entry));
      if (!match) return false;
      unmatched.delete(match[0]);
    }
    return true;
  }

  /** @param {any} a @param {any} b */
  #sameProperties(a, b) {
    const [ours, theirs] = [a, b].map((object) =>
      this.isStrict
        ? Reflect.ownKeys(object).filter((key) => isEnumerable(object, key))
        : Object.keys(object),
    );
    if (ours.length !== theirs.length) return false;
    return ours.every((key) => isEnumerable(b, key) && this.equal(a[key], b[key]));
  }
}

/** @param {object} object @param {PropertyKey} key */
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);

/** @param {unknown} a @param {unknown} b @param {boolean} isStrict */
const isDeepEqual = (a, b, isStrict) => new Comparison(isStrict).equal(a, b);

module.exports = { isDeepEqual, isLooselyEqual, isObject };
