// Nearly every program loads this, so whatever takes more than a string is loaded when needed.
const core = require("binding:core");

const STDOUT = 1;
const STDERR = 2;

let indentation = "";
/** @type {Map<string, number>} */
const counts = new Map();
/** @type {Map<string, number>} */
const startTimes = new Map();
/** @type {boolean[]} */
const colourByDescriptor = [];

/** @param {number} fd */
function hasColours(fd) {
  return (colourByDescriptor[fd] ??= core.isTerminal(fd) && wantsColours(require("process").env));
}

/** @param {Record<string, string>} env */
const wantsColours = (env) => !env.NO_COLOR && env.TERM !== "dumb";

/** Whether `inspect` would only convert it. 0 might be -0. @param {unknown} value */
const printsAsIs = (value) =>
  value == null || typeof value === "boolean" || (typeof value === "number" && value !== 0);

/** @param {number} fd @param {unknown[]} values */
function format(fd, values) {
  const colors = hasColours(fd);
  let text = "";
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    const isPlain =
      typeof value === "string"
        ? i > 0 || values.length === 1 || !value.includes("%")
        : !colors && printsAsIs(value);
    if (!isPlain) return require("internal/format").formatWithOptions({ colors }, ...values);
    text += i > 0 ? ` ${value}` : value;
  }
  return text;
}

/** @param {number} fd @param {...unknown} values */
function print(fd, ...values) {
  const text = format(fd, values);
  const line = `${indentation ? indentation + text.replaceAll("\n", `\n${indentation}`) : text}\n`;
  // `process` sets these once the program has its streams, whose `write` it may have replaced.
  const stream = /** @type {any} */ (console)[fd === STDOUT ? "_stdout" : "_stderr"];
  if (stream) stream._log(line);
  else if (!core.write(fd, line)) loseReader(fd, line);
}

/** A page could never hear of it, and would go on printing. @param {number} fd @param {string} line */
function loseReader(fd, line) {
  if (core.model !== "browser") require("process")[fd === STDOUT ? "stdout" : "stderr"]._log(line);
  else if (fd === STDOUT) require("binding:process").exit(0);
}

/** @param {string} message */
function warnOfMisuse(message) {
  if (core.model === "browser") print(STDERR, message);
  else require("process").emitWarning(message);
}

/** @param {number} milliseconds */
function duration(milliseconds) {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(3)}s`;
  const seconds = ((milliseconds % 60_000) / 1000).toFixed(3).padStart(6, "0");
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 60) return `${minutes}:${seconds} (m:ss.mmm)`;
  const pastHour = String(minutes % 60).padStart(2, "0");
  return `${Math.floor(minutes / 60)}:${pastHour}:${seconds} (h:mm:ss.mmm)`;
}

/** @param {string} method @param {string} label @param {unknown[]} values */
function printElapsed(method, label, values) {
  const start = startTimes.get(label);
  if (start === undefined) warnOfMisuse(`No such label '${label}' for console.${method}()`);
  else console.log("%s: %s", label, duration(core.now() - start), ...values);
}

/** @typedef {(...values: any[]) => void} Method */

/** @type {Record<string, Method>} */
const console = {
  log: (...values) => print(STDOUT, ...values),
  info: (...values) => print(STDOUT, ...values),
  debug: (...values) => print(STDOUT, ...values),
  warn: (...values) => print(STDERR, ...values),
  error: (...values) => print(STDERR, ...values),
  dir(value, options) {
    const defaults = { customInspect: false, colors: hasColours(STDOUT) };
    print(STDOUT, require("internal/inspect").inspect(value, { ...defaults, ...options }));
  },
  table(data, fields) {
    if (typeof data !== "object" || data === null) console.log(data);
    else console.log(require("internal/table").drawTable(data, fields, hasColours(STDOUT)));
  },
  trace(...values) {
    const trace = { name: "Trace", message: format(STDERR, values), stack: "" };
    Error.captureStackTrace(trace, console.trace);
    console.error(trace.stack);
  },
  assert(condition, ...values) {
    if (condition) return;
    const heading = values.length > 0 ? `Assertion failed: ${values[0]}` : "Assertion failed";
    console.warn(heading, ...values.slice(1));
  },
  group(...values) {
    if (values.length > 0) console.log(...values);
    indentation += "  ";
  },
  groupEnd() {
    indentation = indentation.slice(2);
  },
  count(label = "default") {
    const count = (counts.get(`${label}`) ?? 0) + 1;
    counts.set(`${label}`, count);
    console.log(`${label}: ${count}`);
  },
  countReset(label = "default") {
    if (!counts.delete(`${label}`)) warnOfMisuse(`Count for '${label}' does not exist`);
  },
  time(label = "default") {
    if (startTimes.has(`${label}`))
      warnOfMisuse(`Label '${label}' already exists for console.time()`);
    else startTimes.set(`${label}`, core.now());
  },
  timeLog: (label = "default", ...values) => printElapsed("timeLog", `${label}`, values),
  timeEnd(label = "default") {
    printElapsed("timeEnd", `${label}`, []);
    startTimes.delete(`${label}`);
  },
  clear() {
    if (core.isTerminal(STDOUT)) core.write(STDOUT, "\x1b[1;1H\x1b[0J");
  },
};
console.groupCollapsed = console.group;
console.dirxml = console.log;
// These speak only to a debugger.
console.profile = console.profileEnd = console.timeStamp = () => {};

module.exports = console;
