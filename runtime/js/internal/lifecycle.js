// What Node does about errors, rejections and the end of the program. The loop calls these.
// Those for errors return true if a listener took the error.
const core = require("binding:core");
const system = require("binding:process");
const process = require("process");

let exiting = false;

/** @param {number} fallback */
function statusOr(fallback) {
  return Number(process.exitCode ?? fallback);
}

/** Tells the listeners, once. @param {number} idleStatus */
function exit(idleStatus) {
  if (exiting) return;
  exiting = true;
  process.emit("exit", statusOr(idleStatus));
}

/** @param {number} idleStatus */
function beforeExit(idleStatus) {
  process.emit("beforeExit", statusOr(idleStatus));
}

/** @param {number} idleStatus */
function settleStatus(idleStatus) {
  system.setIdleStatus(statusOr(idleStatus));
}

/** @param {unknown} error @param {string} [origin] */
function uncaught(error, origin = "uncaughtException") {
  core.restack(error);
  process.emit("uncaughtExceptionMonitor", error, origin);
  if (process.emit("uncaughtException", error, origin)) return true;
  process.exitCode = 1;
  try {
    exit(1);
  } catch {
    // The first error is the one to show.
  }
  require("internal/report").printUncaught(error);
  system.exit(statusOr(1));
}

/** @param {unknown} reason */
function asError(reason) {
  if (reason instanceof Error) return reason;
  if (typeof reason === "object" && reason !== null && Object.hasOwn(reason, "stack"))
    return reason;
  const shown = typeof reason === "string" ? reason : require("internal/inspect").inspect(reason);
  const error = new Error(`A promise was rejected with the reason "${shown}", and has no handler.`);
  return Object.assign(error, { code: "ERR_UNHANDLED_REJECTION" });
}

/** @param {Promise<unknown>} promise @param {any} reason */
function unhandledRejection(promise, reason) {
  if (process.emit("unhandledRejection", reason, promise)) return true;
  if (core.model !== "node10") return uncaught(asError(reason), "unhandledRejection");
  const shown = reason?.stack ?? require("internal/inspect").inspect(reason);
  process.emitWarning(String(shown), "UnhandledPromiseRejectionWarning");
}

/** @param {Promise<unknown>} promise */
function rejectionHandled(promise) {
  if (process.emit("rejectionHandled", promise)) return;
  process.emitWarning(
    "Promise rejection was handled asynchronously",
    "PromiseRejectionHandledWarning",
  );
}

/** @param {number} delay */
function timeoutOverflow(delay) {
  const message = `${delay} does not fit into a 32-bit signed integer.\nTimeout duration was set to 1.`;
  process.emitWarning(message, "TimeoutOverflowWarning");
}

module.exports = {
  beforeExit,
  exit,
  settleStatus,
  uncaught,
  unhandledRejection,
  rejectionHandled,
  timeoutOverflow,
};
