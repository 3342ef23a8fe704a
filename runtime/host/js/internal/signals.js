// The signals that `process` listens for and sends.
const handles = require("binding:handles");
const { signals } = require("binding:system");
const { coded, systemError, wrongType } = require("internal/failures");

/** @type {Map<string, Handle>} */
const watchers = new Map();

/** @param {string | number} signal */
function signalNumber(signal) {
  const number = typeof signal === "number" ? signal : signals[`${signal}`.toUpperCase()];
  if (typeof number === "number") return number;
  throw coded(TypeError, "ERR_UNKNOWN_SIGNAL", `Unknown signal: ${signal}`);
}

/** Waiting for a signal does not keep the program alive. @param {string} name */
function watch(name) {
  if (!Object.hasOwn(signals, name) || watchers.has(name)) return;
  const handle = handles.watchSignal(signals[name]);
  if (typeof handle === "number") throw systemError(handle, "uv_signal_start");
  handle.setReferenced(false);
  handle.setListener(() => require("process").emit(name, name, signals[name]));
  watchers.set(name, handle);
}

/** The signal has its default effect again. @param {string} name */
function unwatch(name) {
  watchers.get(name)?.close();
  watchers.delete(name);
}

/** @param {any} pid @param {string | number} [signal] */
function kill(pid, signal = "SIGTERM") {
  if (Number(pid ?? NaN) !== (pid | 0)) throw wrongType("pid", "of type number", pid);
  const status = handles.kill(Number(pid), signalNumber(signal));
  if (status < 0) throw systemError(status, "kill");
  return true;
}

module.exports = { kill, signalNumber, unwatch, watch };
