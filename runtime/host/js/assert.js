// Node's `assert`.
const { AssertionError, mismatch } = require("internal/assertion_error");
const { isDeepEqual, isLooselyEqual } = require("internal/equality");
const { expectType, lacking, wrongType } = require("internal/failures");
const { inspect } = require("internal/inspect");

/**
 * @param {unknown} message the program's, which may be an error to throw
 * @param {string} operator @param {unknown} actual @param {unknown} expected
 * @param {string} [fallback] @returns {never}
 */
function failWith(message, operator, actual, expected, fallback) {
  if (message instanceof Error) throw message;
  const options = {
    actual,
    expected,
    operator,
    message: message ?? fallback,
    stackStartFn: failWith,
  };
  throw Object.assign(new AssertionError(options), { generatedMessage: message == null });
}

/** @param {string} operator @param {(actual: any, expected: any) => boolean} holds */
function comparing(operator, holds) {
  return (
    /** @type {unknown} */ actual,
    /** @type {unknown} */ expected,
    /** @type {unknown} */ message,
  ) => {
    if (!holds(actual, expected)) failWith(message, operator, actual, expected);
  };
}

/** @param {unknown} value @param {unknown} [message] */
function ok(value, message) {
  if (!value) failWith(message, "==", value, true, "The expression evaluated to a falsy value");
}

/** @param {boolean} shouldMatch */
function matching(shouldMatch) {
  const problem = shouldMatch ? "did not match" : "was expected to not match";
  return (
    /** @type {string} */ text,
    /** @type {RegExp} */ pattern,
    /** @type {unknown} */ message,
  ) => {
    if (typeof text === "string" && pattern.test(text) === shouldMatch) return;
    const fallback = `The input ${problem} the regular expression ${pattern}. Input:\n\n${inspect(text)}\n`;
    failWith(message, shouldMatch ? "match" : "doesNotMatch", text, pattern, fallback);
  };
}

/** @param {any} error @param {any} expected */
function problemWithFields(error, expected) {
  const keys = [
    ...Object.keys(expected),
    ...(expected instanceof Error ? ["name", "message"] : []),
  ];
  const fits = (/** @type {string} */ key) =>
    expected[key] instanceof RegExp && typeof error[key] === "string"
      ? expected[key].test(error[key])
      : key in error && isDeepEqual(error[key], expected[key], true);
  if (Object(error) === error && keys.every(fits)) return undefined;
  const [ours, theirs] = [error, expected].map((side) =>
    Object.fromEntries(keys.map((key) => [key, side?.[key]])),
  );
  return mismatch("Expected values to be strictly deep-equal:", ours, theirs);
}

/**
 * What is wrong with `error`, if anything.
 * @param {any} error @param {any} expected a class, a pattern, a validating function or fields
 */
function problemWith(error, expected) {
  if (expected === undefined) return undefined;
  if (expected instanceof RegExp) {
    if (expected.test(String(error))) return undefined;
    return `The input did not match the regular expression ${expected}. Input:\n\n${inspect(String(error))}\n`;
  }
  if (typeof expected !== "function") return problemWithFields(error, expected);
  if (expected.prototype && error instanceof expected) return undefined;
  if (expected === Error || expected.prototype instanceof Error) {
    const kinds = `an instance of "${expected.name}". Received "${error?.constructor?.name}"`;
    return `The error is expected to be ${kinds}\n\nError message:\n\n${error?.message}`;
  }
  const verdict = expected.call({}, error);
  if (verdict === true) return undefined;
  const subject = `The ${expected.name && `"${expected.name}" `}validation function`;
  return `${subject} is expected to return "true". Received ${inspect(verdict)}\n\nCaught error:\n\n${error}`;
}

/** @param {Function} action @returns {unknown[]} what it threw, or nothing */
function errorsOf(action) {
  expectType("fn", "function", action);
  try {
    action();
    return [];
  } catch (error) {
    return [error];
  }
}

/** @param {any} action a promise, or a function that returns one */
async function rejectionsOf(action) {
  const promise = typeof action === "function" ? action() : action;
  if (typeof promise?.then !== "function") {
    throw wrongType("promiseFn", "of type function or an instance of Promise", promise);
  }
  try {
    await promise;
    return [];
  } catch (error) {
    return [error];
  }
}

/** @param {string} operator @param {unknown[]} errors @param {any} [expected] @param {unknown} [message] */
function expectError(operator, errors, expected, message) {
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  if (errors.length === 0) {
    const kind = `${operator === "throws" ? "exception" : "rejection"}${expected?.name ? ` (${expected.name})` : ""}`;
    failWith(
      `Missing expected ${kind}${message ? `: ${message}` : "."}`,
      operator,
      undefined,
      expected,
    );
  }
  const problem = problemWith(errors[0], expected);
  if (problem) failWith(message, operator, errors[0], expected, problem);
}

/** @param {string} operator @param {any[]} errors @param {any} [expected] @param {unknown} [message] */
function expectNoError(operator, errors, expected, message) {
  if (errors.length === 0) return;
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  if (problemWith(errors[0], expected)) throw errors[0];
  const kind = operator === "doesNotThrow" ? "exception" : "rejection";
  const heading = `Got unwanted ${kind}${message ? `: ${message}` : "."}`;
  failWith(`${heading}\nActual message: "${errors[0]?.message}"`, operator, errors[0], expected);
}

/** @typedef {[expected?: unknown, message?: unknown]} Expectation */

const methods = {
  AssertionError,
  ok,
  equal: comparing("==", isLooselyEqual),
  notEqual: comparing("!=", (a, b) => !isLooselyEqual(a, b)),
  strictEqual: comparing("strictEqual", Object.is),
  notStrictEqual: comparing("notStrictEqual", (a, b) => !Object.is(a, b)),
  deepEqual: comparing("deepEqual", (a, b) => isDeepEqual(a, b, false)),
  notDeepEqual: comparing("notDeepEqual", (a, b) => !isDeepEqual(a, b, false)),
  deepStrictEqual: comparing("deepStrictEqual", (a, b) => isDeepEqual(a, b, true)),
  notDeepStrictEqual: comparing("notDeepStrictEqual", (a, b) => !isDeepEqual(a, b, true)),
  match: matching(true),
  doesNotMatch: matching(false),
  /** @param {unknown} [message] */
  fail: (message) => failWith(message, "fail", undefined, undefined, "Failed"),
  /** @param {any} error */
  ifError(error) {
    if (error == null) return;
    const text = typeof error.message === "string" ? error.message : inspect(error);
    failWith(`ifError got unwanted exception: ${text}`, "ifError", error, null);
  },
  /** @param {Function} action @param {Expectation} rest */
  throws: (action, ...rest) => expectError("throws", errorsOf(action), ...rest),
  /** @param {Function} action @param {Expectation} rest */
  doesNotThrow: (action, ...rest) => expectNoError("doesNotThrow", errorsOf(action), ...rest),
  /** @param {unknown} action @param {Expectation} rest */
  rejects: async (action, ...rest) => expectError("rejects", await rejectionsOf(action), ...rest),
  /** @param {unknown} action @param {Expectation} rest */
  doesNotReject: async (action, ...rest) =>
    expectNoError("doesNotReject", await rejectionsOf(action), ...rest),
};

const strict = Object.assign(ok.bind(undefined), methods, {
  equal: methods.strictEqual,
  notEqual: methods.notStrictEqual,
  deepEqual: methods.deepStrictEqual,
  notDeepEqual: methods.notDeepStrictEqual,
});
Object.assign(lacking(strict, "assert", "CallTracker"), { strict });

module.exports = Object.assign(lacking(ok, "assert", "CallTracker"), methods, { strict });
