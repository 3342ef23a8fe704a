// The errors that the built-in modules throw, with Node's codes and wording.

/** @param {ErrorConstructor} Type @param {string} code @param {string} message */
function coded(Type, code, message) {
  const error = Object.assign(new Type(message), { code });
  const heading = `${error.name} [${code}]`;
  if (typeof error.stack === "string") error.stack = error.stack.replace(error.name, heading);
  return Object.defineProperty(error, "toString", {
    value: () => `${heading}: ${error.message}`,
    writable: true,
    configurable: true,
  });
}

/** @param {unknown} value @returns {string} */
const shown = (value) => require("internal/inspect").inspect(value, { depth: 0 });

/** @param {any} value */
function received(value) {
  if (value == null) return String(value);
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value === "object") return `an instance of ${value.constructor?.name ?? "Object"}`;
  const isLong = typeof value === "string" && value.length > 28;
  return `type ${typeof value} (${shown(isLong ? `${value.slice(0, 25)}...` : value)})`;
}

/** @param {string} name @param {string} expected such as "of type string" @param {unknown} value */
function wrongType(name, expected, value) {
  const kind = name.includes(".") ? "property" : "argument";
  const subject = name.endsWith(" argument") ? name : `"${name}" ${kind}`;
  const message = `The ${subject} must be ${expected}. Received ${received(value)}`;
  return coded(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

/** @param {string} name @param {unknown} value */
function wrongValue(name, value, problem = "is invalid") {
  const subject = `${name.includes(".") ? "property" : "argument"} '${name}'`;
  const message = `The ${subject} ${problem}. Received ${shown(value)}`;
  return coded(TypeError, "ERR_INVALID_ARG_VALUE", message);
}

/** @param {string} name @param {string} range @param {unknown} value */
function outOfRange(name, range, value) {
  const message = `The value of "${name}" is out of range. It must be ${range}.`;
  return coded(RangeError, "ERR_OUT_OF_RANGE", `${message} Received ${shown(value)}`);
}

/** @param {string} name @param {string} type @param {unknown} value */
function expectType(name, type, value) {
  if (typeof value !== type || value === null) throw wrongType(name, `of type ${type}`, value);
}

/** @param {string} name @param {number} value */
function expectInteger(name, value, min = 0, max = Number.MAX_SAFE_INTEGER, and = "&&") {
  expectType(name, "number", value);
  if (!Number.isInteger(value)) throw outOfRange(name, "an integer", value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} ${and} <= ${max}`, value);
}

/** What a Node API fails with when its signal is aborted. */
class AbortError extends Error {
  /** @param {{reason: unknown}} [signal] */
  constructor(signal) {
    super("The operation was aborted", signal && { cause: signal.reason });
    this.code = "ABORT_ERR";
    this.name = "AbortError";
  }
}

/**
 * Calls `listener` when `signal`, if there is one, aborts. Returns a function that cancels this.
 * @param {any} signal @param {() => void} listener
 */
function onAbort(signal, listener) {
  if (signal !== undefined && !("aborted" in Object(signal))) {
    throw wrongType("options.signal", "an instance of AbortSignal", signal);
  }
  signal?.addEventListener("abort", listener, { once: true });
  return () => void signal?.removeEventListener("abort", listener);
}

/**
 * An error of the operating system.
 * @param {number} errno libuv's, so negative @param {string} syscall
 * @param {(code: string, description: string) => string} [word] @param {object} [details]
 */
function systemError(errno, syscall, word = (code) => `${syscall} ${code}`, details = {}) {
  const [code, description] = require("binding:system").describeError(errno);
  return Object.assign(new Error(word(code, description)), { errno, code, syscall }, details);
}

/** @param {string} name */
function notProvided(name) {
  const message = `unwait does not provide ${name}; docs/host-apis.md lists what it does`;
  return coded(Error, "ERR_NOT_PROVIDED", message);
}

/**
 * Has the functions that Node has and `object` lacks fail by name when they are called.
 * @template {object} T @param {T} object @param {string} owner @param {string} names
 */
function lacking(object, owner, names) {
  for (const name of names.trim().split(/\s+/)) {
    const value = function () {
      throw notProvided(`${owner}.${name}`);
    };
    Object.defineProperty(object, name, { value, writable: true, configurable: true });
  }
  return object;
}

module.exports = {
  AbortError,
  coded,
  expectInteger,
  expectType,
  lacking,
  notProvided,
  onAbort,
  outOfRange,
  systemError,
  wrongType,
  wrongValue,
};
