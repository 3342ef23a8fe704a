// structuredClone.
const { classOf } = require("binding:objects");
const { defineHidden } = require("internal/classes");
const { DOMException } = require("internal/web/dom_exception");
const types = require("util/types");

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/** @param {any} value */
function uncloneable(value) {
  const text =
    typeof value === "object" ? `#<${value.constructor?.name ?? "Object"}>` : String(value);
  return new DOMException(`${text} could not be cloned.`, "DataCloneError");
}

/** A copy without the entries and properties. @param {any} value @param {(part: unknown) => any} copy */
function shellOf(value, copy) {
  if (types.isProxy(value)) throw uncloneable(value);
  if (Array.isArray(value)) return new Array(value.length);
  if (classOf(value) === classOf({})) return {};
  if (types.isMap(value)) return new Map();
  if (types.isSet(value)) return new Set();
  if (types.isDate(value)) return new Date(value);
  if (types.isRegExp(value)) return new RegExp(value);
  if (types.isBoxedPrimitive(value)) return Object(copy(value.valueOf()));
  if (types.isAnyArrayBuffer(value)) return types.isArrayBuffer(value) ? value.slice(0) : value;
  if (types.isArrayBufferView(value)) {
    const View = Reflect.get(globalThis, Reflect.get(value, Symbol.toStringTag));
    return new View(
      copy(value.buffer),
      value.byteOffset,
      Reflect.get(value, "length") ?? value.byteLength,
    );
  }
  if (!types.isNativeError(value)) throw uncloneable(value);
  const error = new (ERRORS.find((type) => type.name === value.name) ?? Error)(value.message);
  return Object.assign(error, { stack: value.stack });
}

/** @param {any} root @param {{transfer?: unknown[]}} [options] */
function structuredClone(root, { transfer = [] } = {}) {
  const copies = new Map();
  for (const item of transfer) copies.set(item, types.isArrayBuffer(item) ? copy(item) : item);

  /** @param {any} value @returns {any} */
  function copy(value) {
    if (typeof value === "symbol") throw uncloneable(value);
    if (Object(value) !== value) return value;
    if (copies.has(value)) return copies.get(value);
    const shell = shellOf(value, copy);
    copies.set(value, shell);
    if (shell instanceof Map) for (const [key, item] of value) shell.set(copy(key), copy(item));
    if (shell instanceof Set) for (const item of value) shell.add(copy(item));
    if (shell instanceof Error && "cause" in value) defineHidden(shell, "cause", copy(value.cause));
    if (!Array.isArray(shell) && classOf(shell) !== classOf({})) return shell;
    for (const key of Object.keys(value)) {
      Object.defineProperty(shell, key, {
        value: copy(value[key]),
        writable: true,
        enumerable: true,
        configurable: true,
      });
    }
    return shell;
  }

  const result = copy(root);
  for (const item of transfer) if (item instanceof ArrayBuffer) item.transfer(0);
  return result;
}

module.exports = { structuredClone };
