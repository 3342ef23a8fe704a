// The worker that runs one program, and tells a port what it prints and when it has ended.
import { inspect } from "loupe";

// So that a loop that prints cannot swamp the page.
const MOST_LINES = 2000;
const MOST_CHARACTERS = 10_000;

/** @type {any} */
const scope = self;
const { setTimeout: later, eval: runScript } = scope;
/** @type {MessagePort} */
let port;
let lineCount = 0;
/** The timers that may yet fire. */
const timers = new Set();

/** Unlike a console, loupe gives zero a sign. @param {string} text */
const stylize = (text) => (text === "+0" ? "0" : text);

/** An error has no stack here, since the two programs would differ in that. @param {unknown} value */
const show = (value) => (typeof value === "string" || value instanceof Error ? String(value) : inspect(value, { stylize }));

/** @param {"out" | "error"} stream @param {unknown[]} values */
function print(stream, values) {
  if (++lineCount > MOST_LINES) {
    if (lineCount === MOST_LINES + 1) port.postMessage({ ending: `Stopped after ${MOST_LINES} lines.` });
    return;
  }
  const [first, ...rest] = values.length ? values : [""];
  const fillIn = (/** @type {string} */ mark) => (rest.length ? show(rest.shift()) : mark);
  const head = typeof first === "string" ? first.replace(/%[sdifoO]/g, fillIn) : show(first);
  port.postMessage({ stream, text: [head, ...rest.map(show)].join(" ").slice(0, MOST_CHARACTERS) });
}

// The second wait lets the event for an unhandled rejection come first.
function endIfIdle() {
  later(() => later(() => timers.size || port.postMessage({ ending: "" }), 20));
}

function watchTimers() {
  for (const kind of ["Timeout", "Interval"]) {
    const { [`set${kind}`]: set, [`clear${kind}`]: clear } = scope;
    scope[`set${kind}`] = (/** @type {any} */ callback, /** @type {number} */ delay, /** @type {unknown[]} */ ...args) => {
      const id = set(() => {
        if (kind === "Timeout") forget(id);
        callback(...args);
      }, delay);
      timers.add(id);
      return id;
    };
    scope[`clear${kind}`] = (/** @type {number} */ id) => {
      clear(id);
      forget(id);
    };
  }
}

/** @param {number} id */
function forget(id) {
  if (timers.delete(id) && !timers.size) endIfIdle();
}

/** Only a module can have `import`, `export` or top-level `await`. @param {string} code */
function isScript(code) {
  try {
    return Boolean(new Function(code.replace(/^#!/, "//")));
  } catch {
    return false;
  }
}

/** @param {string} code */
async function run(code) {
  try {
    if (isScript(code)) runScript(code);
    else await import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
  } catch (error) {
    print("error", ["Uncaught", error]);
  }
  endIfIdle();
}

self.onmessage = ({ data, ports }) => {
  [port] = ports;
  self.onmessage = scope.postMessage = null;
  for (const name of ["log", "info", "debug", "dir", "table", "warn", "error"]) {
    scope.console[name] = (/** @type {unknown[]} */ ...values) => print(/warn|error/.test(name) ? "error" : "out", values);
  }
  addEventListener("error", (event) => {
    event.preventDefault();
    print("error", ["Uncaught", event.error ?? event.message]);
  });
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    print("error", ["Unhandled rejection:", event.reason]);
  });
  watchTimers();
  run(data);
};
