// Node's `util`.
const { defineHidden } = require("internal/classes");
const { isDeepEqual } = require("internal/equality");
const { expectType, lacking } = require("internal/failures");
const { format, formatWithOptions } = require("internal/format");
const { inspect } = require("internal/inspect");
const { uncolour } = require("internal/inspect/text");
const { callbackify, promisify } = require("internal/promisify");
const { TextDecoder, TextEncoder } = require("internal/web/encoding");
const types = require("util/types");

/** @param {Function} child @param {Function} parent */
function inherits(child, parent) {
  expectType("ctor", "function", child);
  expectType("superCtor", "function", parent);
  defineHidden(child, "super_", parent);
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/** @param {Function} original @param {string} message @param {string} [code] */
function deprecate(original, message, code) {
  let hasWarned = false;
  /** @this {unknown} @param {...unknown} args @returns {unknown} */
  function deprecated(...args) {
    if (!hasWarned) require("process").emitWarning(message, "DeprecationWarning", code);
    hasWarned = true;
    return new.target ? Reflect.construct(original, args, new.target) : original.apply(this, args);
  }
  return Object.defineProperty(deprecated, "prototype", { value: original.prototype });
}

/** Prints only if NODE_DEBUG names the section. @param {string} section */
function debuglog(section) {
  const process = require("process");
  const name = section.toUpperCase();
  const enabled = `${process.env.NODE_DEBUG}`
    .toUpperCase()
    .split(",")
    .some((pattern) => {
      return pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : pattern === name;
    });
  const log = (/** @type {unknown[]} */ ...values) => {
    if (enabled) process.stderr.write(`${name} ${process.pid}: ${format(...values)}\n`);
  };
  return Object.assign(log, { enabled });
}

module.exports = {
  TextDecoder,
  TextEncoder,
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  format,
  formatWithOptions,
  inherits,
  inspect,
  isArray: Array.isArray,
  /** @param {unknown} a @param {unknown} b */
  isDeepStrictEqual: (a, b) => isDeepEqual(a, b, true),
  /** @param {object} [config] */
  parseArgs: (config) => require("internal/parse_args").parseArgs(config),
  promisify,
  stripVTControlCharacters: uncolour,
  types,
};
lacking(
  module.exports,
  "util",
  `MIMEParams MIMEType aborted getSystemErrorMap getSystemErrorName
  isBoolean isBuffer isDate isError isFunction isNull isNullOrUndefined isNumber isObject isPrimitive
  isRegExp isString isSymbol isUndefined log parseEnv styleText toUSVString
  transferableAbortController transferableAbortSignal`,
);
