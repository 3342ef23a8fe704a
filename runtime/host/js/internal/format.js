// `util.format`, which is also how `console` joins its arguments.
const { inspect } = require("internal/inspect");

/** @typedef {import("internal/inspect").Options} Options */

/** Whether `value.toString` is the program's, not the language's. @param {any} value */
function hasOwnText(value) {
  if (Object.hasOwn(value, "toString")) return true;
  let holder = value;
  while (holder && !Object.hasOwn(holder, "toString")) holder = Object.getPrototypeOf(holder);
  const maker = holder?.constructor;
  return (
    Boolean(holder) && (maker?.name === "Buffer" || Reflect.get(globalThis, maker?.name) !== maker)
  );
}

/** @param {unknown} value */
function json(value) {
  try {
    return String(JSON.stringify(value));
  } catch (error) {
    if (error instanceof TypeError && /circular/.test(error.message)) return "[Circular]";
    throw error;
  }
}

/** @param {(value: any) => number} convert */
const numeric = (convert) => (/** @type {unknown} */ value, /** @type {Options} */ options) => {
  if (typeof value === "symbol") return "NaN";
  const keepsBigInt = typeof value === "bigint" && convert !== parseFloat;
  return inspect(keepsBigInt ? value : convert(value), options);
};

/** @type {Record<string, (value: any, options: Options) => string>} */
const SPECIFIERS = {
  s(value, options) {
    if (typeof value === "number" || typeof value === "bigint") return inspect(value);
    if (typeof value !== "object" || value === null || hasOwnText(value)) return String(value);
    return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
  },
  d: numeric(Number),
  i: numeric(parseInt),
  f: numeric(parseFloat),
  j: json,
  o: (value, options) => inspect(value, { ...options, showHidden: true, depth: 4 }),
  O: inspect,
  c: () => "",
};

/** @param {Options} options @param {...unknown} values */
function formatWithOptions(options, ...values) {
  let used = 0;
  const parts = [];
  if (typeof values[0] === "string" && values.length > 1) {
    used = 1;
    const filled = values[0].replace(/%([sdifjoOc%])/g, (whole, letter) => {
      if (letter === "%") return "%";
      return used < values.length ? SPECIFIERS[letter](values[used++], options) : whole;
    });
    parts.push(filled);
  }
  for (const value of values.slice(used)) {
    parts.push(typeof value === "string" ? value : inspect(value, options));
  }
  return parts.join(" ");
}

/** @param {...unknown} values */
const format = (...values) => formatWithOptions({}, ...values);

module.exports = { format, formatWithOptions };
