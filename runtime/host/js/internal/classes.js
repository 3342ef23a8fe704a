// Small aids for defining the host's classes.

const INSPECT = Symbol.for("nodejs.util.inspect.custom");

/** Defines a property as a class would a method.
 * @param {object} object @param {PropertyKey} key @param {unknown} value */
function defineHidden(object, key, value) {
  Object.defineProperty(object, key, { value, writable: true, configurable: true });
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

module.exports = { INSPECT, defineHidden, describeClass, mixIn };
