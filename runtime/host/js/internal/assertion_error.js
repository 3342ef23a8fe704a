// What a failed assertion says.
const { isObject } = require("internal/equality");
const { inspect } = require("internal/inspect");

/** One entry a line, in a fixed order, so that two values can be compared by lines.
 * @param {unknown} value */
function spelled(value) {
  const isError = value instanceof Error;
  const shown = isError ? Object.assign(withoutStack(value), value) : value;
  const limits = { depth: 1000, maxArrayLength: null, breakLength: Infinity };
  return inspect(shown, {
    ...limits,
    compact: false,
    customInspect: false,
    sorted: true,
    getters: true,
  });
}

/** @param {Error} error */
const withoutStack = (error) =>
  Object.create(Object.getPrototypeOf(error), { message: { value: error.message } });

/** Marks the lines between a common start and a common end. @param {string[]} ours @param {string[]} theirs */
function difference(ours, theirs) {
  /** @param {string | undefined} a @param {string | undefined} b */
  const isSame = (a, b) => a?.replace(/,$/, "") === b?.replace(/,$/, "");
  let tail = 0;
  while (tail < Math.min(ours.length, theirs.length) && ours.at(-1 - tail) === theirs.at(-1 - tail))
    tail++;
  const lines = [];
  const removed = [];
  for (let i = 0; i < Math.max(ours.length, theirs.length) - tail; i++) {
    const [a, b] = [ours, theirs].map((side) => (i < side.length - tail ? side[i] : undefined));
    if (a !== undefined && b !== undefined && isSame(a, b)) {
      lines.push(...removed.splice(0), `  ${a.length < b.length ? b : a}`);
      continue;
    }
    if (a !== undefined) lines.push(`+ ${a}`);
    if (b !== undefined) removed.push(`- ${b}`);
  }
  return [...lines, ...removed, ...ours.slice(ours.length - tail).map((line) => `  ${line}`)].join(
    "\n",
  );
}

/** @param {string} heading @param {unknown} actual @param {unknown} expected */
function mismatch(heading, actual, expected) {
  const [ours, theirs] = [spelled(actual), spelled(expected)];
  if (ours === theirs)
    return `Values have same structure but are not reference-equal:\n\n${ours}\n`;
  const isShort = ours.length + theirs.length <= 12 && !isObject(actual) && !isObject(expected);
  if (isShort) return `${heading}\n\n${ours} !== ${theirs}\n`;
  return `${heading}\n+ actual - expected\n\n${difference(ours.split("\n"), theirs.split("\n"))}`;
}

/** @param {string} heading @param {unknown} value */
function unwantedMatch(heading, value) {
  const text = spelled(value);
  return `${heading}${text.length > 5 ? "\n\n" : " "}${text}${text.includes("\n") ? "\n" : ""}`;
}

/** @type {Record<string, (actual: unknown, expected: unknown) => string>} */
const MESSAGES = {
  strictEqual(a, b) {
    const areObjects = isObject(a) && isObject(b);
    const heading = areObjects
      ? 'Expected "actual" to be reference-equal to "expected":'
      : "Expected values to be strictly equal:";
    return mismatch(heading, a, b);
  },
  deepStrictEqual: (a, b) => mismatch("Expected values to be strictly deep-equal:", a, b),
  deepEqual: (a, b) =>
    `Expected values to be loosely deep-equal:\n\n${spelled(a)}\n\nshould loosely deep-equal\n\n${spelled(b)}`,
  notStrictEqual: (a) =>
    unwantedMatch(
      isObject(a)
        ? 'Expected "actual" not to be reference-equal to "expected":'
        : 'Expected "actual" to be strictly unequal to:',
      a,
    ),
  notDeepStrictEqual: (a) =>
    unwantedMatch('Expected "actual" not to be strictly deep-equal to:', a),
  notDeepEqual: (a) => `Expected "actual" not to be loosely deep-equal to:\n\n${spelled(a)}`,
};

class AssertionError extends Error {
  /**
   * @param {{actual?: unknown, expected?: unknown, operator?: string, message?: unknown,
   *   stackStartFn?: Function}} options
   */
  constructor({ actual, expected, operator = "", message, stackStartFn }) {
    const generate = MESSAGES[operator] ?? ((a, b) => `${spelled(a)} ${operator} ${spelled(b)}`);
    super(message == null ? generate(actual, expected) : String(message));
    this.generatedMessage = message == null;
    this.code = "ERR_ASSERTION";
    this.actual = actual;
    this.expected = expected;
    this.operator = operator;
    Object.defineProperty(this, "name", {
      value: `AssertionError [${this.code}]`,
      writable: true,
      configurable: true,
    });
    Error.captureStackTrace(this, stackStartFn ?? AssertionError);
    void this.stack; // which fixes its header
    this.name = "AssertionError";
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}

module.exports = { AssertionError, mismatch };
