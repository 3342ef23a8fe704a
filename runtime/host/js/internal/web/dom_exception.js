// The error class of the web's APIs.
const { defineHidden } = require("internal/classes");

/** @type {Record<string, number>} */
const CODES = {
  HierarchyRequestError: 3,
  InvalidCharacterError: 5,
  NotFoundError: 8,
  NotSupportedError: 9,
  InvalidStateError: 11,
  SyntaxError: 12,
  TypeMismatchError: 17,
  NetworkError: 19,
  AbortError: 20,
  QuotaExceededError: 22,
  TimeoutError: 23,
  DataCloneError: 25,
};

class DOMException extends Error {
  /** @param {string | {name?: string, cause?: unknown}} options a name, or it and a cause */
  constructor(message = "", options = {}) {
    super(`${message}`, typeof options === "object" ? options : undefined);
    defineHidden(
      this,
      "name",
      typeof options === "object" ? (options.name ?? "Error") : `${options}`,
    );
    Error.captureStackTrace(this, new.target);
  }

  get code() {
    return CODES[this.name] ?? 0;
  }
}
defineHidden(DOMException.prototype, Symbol.toStringTag, "DOMException");

module.exports = { DOMException };
