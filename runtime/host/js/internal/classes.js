// Small aids for defining the host's classes and functions.

const INSPECT = Symbol.for("nodejs.util.inspect.custom");
const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");

/** Defines a property as a class would a method.
 * @param {object} object @param {PropertyKey} key @param {unknown} value */
function defineHidden(object, key, value) {
  Object.defineProperty(object, key, { value, writable: true, configurable: true });
}

/** Has `util.promisify(original)` give `promisified`.
 * @param {Function} original @param {(...args: any[]) => unknown} promisified */
function promisifyAs(original, promisified) {
  defineHidden(original, PROMISIFIED, promisified);
}

/** Copies the methods and accessors of a class to another prototype, except those it has.
 * @param {object} prototype @param {Function} type */
function mixIn(prototype, type) {
  for (const key of Reflect.ownKeys(type.prototype)) {
    const descriptor = Object.getOwnPropertyDescriptor(type.prototype, key);
    if (descriptor && !Object.hasOwn(prototype, key)) {
      Object.defineProperty(prototype, key, descriptor);
    }
  }
}

/**
 * Gives a web class its tag, and has its instances print as `Name { field: value }`.
 * @param {Function} type @param {string[] | ((instance: any) => object)} [fields]
 */
function describeClass(type, fields = []) {
  defineHidden(type.prototype, Symbol.toStringTag, type.name);
  /** @this {any} @param {number | null} depth @param {object} options @param {Function} inspect */
  function show(depth, options, inspect) {
    if ((depth ?? 0) < 0) return `[${this.constructor.name}]`;
    const shown = Array.isArray(fields)
      ? Object.fromEntries(fields.map((field) => [field, this[field]]))
      : fields(this);
    return `${this.constructor.name} ${inspect(shown, options)}`;
  }
  defineHidden(type.prototype, INSPECT, show);
}

/**
 * A private field for any object, used like a WeakMap. The engine never frees an entry of a real one
 * whose value refers to its key, as a listener does to its target.
 * @template T @returns {{get(object: object): T | undefined, set(object: object, value?: T): void}}
 */
function privateField() {
  return class Field extends Adopter {
    /** @type {T | undefined} */
    #value;
    static get = (/** @type {object} */ object) => (#value in object ? object.#value : undefined);
    /** @param {object} object @param {T} [value] */
    static set(object, value) {
      (#value in object ? object : new Field(object)).#value = value;
    }
  };
}

/** Has a subclass put its fields on an object that exists. */
class Adopter {
  /** @param {object} object */
  constructor(object) {
    return object;
  }
}

/** The ways to go through a list of names and values, for mixing into a class with `entries`. */
class PairList {
  /** @this {any} */
  [Symbol.iterator]() {
    return this.entries();
  }

  *keys() {
    for (const [name] of this) yield name;
  }

  *values() {
    for (const [, value] of this) yield value;
  }

  /** @param {Function} callback @param {unknown} [receiver] */
  forEach(callback, receiver) {
    for (const [name, value] of this) callback.call(receiver, value, name, this);
  }
}

module.exports = {
  INSPECT,
  PROMISIFIED,
  PairList,
  defineHidden,
  describeClass,
  mixIn,
  privateField,
  promisifyAs,
};
