// The page: the global object as an event target, frames, and the errors that nothing caught.
const core = require("binding:core");
const {
  Event,
  EventTarget,
  LISTENED,
  defineHandler,
  eventClass,
  fire,
} = require("internal/web/event_target");

const ErrorEvent = eventClass("ErrorEvent", {
  message: "",
  filename: "",
  lineno: 0,
  colno: 0,
  error: undefined,
});
const PromiseRejectionEvent = eventClass("PromiseRejectionEvent", {
  promise: undefined,
  reason: undefined,
});
const IDLE_PERIOD = 50;

/** @type {any} */
const window = globalThis;

/** `onerror` takes the fields of the event, and returns true to prevent the default.
 * @param {Function} handler @param {object} target @param {any} event */
const callErrorHandler = (handler, target, { message, filename, lineno, colno, error }) =>
  handler.call(target, message, filename, lineno, colno, error) === true;

for (const type of ["error", "load", "message", "rejectionhandled", "unhandledrejection"]) {
  const earlier = window[`on${type}`]; // assigned before this module was needed
  defineHandler(window, type, type === "error" ? callErrorHandler : undefined);
  window[`on${type}`] = earlier;
}

let isLoadPosted = false;

/** The page loads in a task after the script, but only if anything listens. @param {string} type */
function noteListener(type) {
  if (isLoadPosted || (type !== "load" && type !== "DOMContentLoaded")) return;
  isLoadPosted = true;
  core.post(core.POLL, () => {
    const { document } = require("internal/dom/nodes");
    document.readyState = "interactive";
    fire(document, new Event("DOMContentLoaded", { bubbles: true }), true);
    document.readyState = "complete";
    fire(window, new Event("load"), true);
  });
}
Object.defineProperty(window, LISTENED, { value: noteListener });
if (window.onload) noteListener("load");

/** @param {unknown} error */
const print = (error) => require("internal/report").printUncaught(error);

let isReporting = false;

/** @param {any} error */
function uncaught(error) {
  if (isReporting) return print(error); // thrown by a listener of "error"
  core.restack(error);
  const [, filename, line = 0, column = 0] =
    /\n +at (?:.*\()?(\/.*):(\d+):(\d+)/.exec(error?.stack) ?? [];
  const message = `Uncaught ${error instanceof Error || Object(error) !== error ? String(error) : "#<Object>"}`;
  const init = {
    cancelable: true,
    message,
    filename,
    lineno: Number(line),
    colno: Number(column),
    error,
  };
  isReporting = true;
  const isUnhandled = fire(window, new ErrorEvent("error", init), false);
  isReporting = false;
  return isUnhandled ? print(error) : true;
}

/** @param {unknown} promise @param {unknown} reason */
function unhandledRejection(promise, reason) {
  const event = new PromiseRejectionEvent("unhandledrejection", {
    cancelable: true,
    promise,
    reason,
  });
  return fire(window, event, true) ? print(reason) : true;
}

/** @param {unknown} promise @param {unknown} reason */
function rejectionHandled(promise, reason) {
  fire(window, new PromiseRejectionEvent("rejectionhandled", { promise, reason }), true);
}

/** @type {Set<number>} */
const frameRequests = new Set();
let lastRequest = 0;
/** What the callbacks requested for the coming frame share. @type {{time?: number}} */
let comingFrame = {};

/** @param {(time: number) => void} callback */
function requestAnimationFrame(callback) {
  if (typeof callback !== "function") throw new TypeError("requestAnimationFrame needs a function");
  if (comingFrame.time !== undefined) comingFrame = {};
  const frame = comingFrame;
  const id = ++lastRequest;
  frameRequests.add(id);
  core.post(core.FRAME, () => {
    frame.time ??= core.now();
    if (frameRequests.delete(id)) callback(frame.time);
  });
  return id;
}

/** The page counts as idle after a frame.
 * @param {(deadline: {didTimeout: boolean, timeRemaining(): number}) => void} callback */
function requestIdleCallback(callback) {
  const id = ++lastRequest;
  frameRequests.add(id);
  core.post(core.FRAME, core.post, core.POLL, () => {
    const end = core.now() + IDLE_PERIOD;
    const timeRemaining = () => Math.max(end - core.now(), 0);
    if (frameRequests.delete(id)) callback({ didTimeout: false, timeRemaining });
  });
  return id;
}

/** @param {number} id */
const cancelRequest = (id) => void frameRequests.delete(id);

/** @param {unknown} message @param {unknown} [originOrOptions] @param {unknown[]} [transfer] */
function postMessage(message, originOrOptions, transfer) {
  const event = require("internal/web/messages").messageEvent(
    message,
    transfer ?? originOrOptions,
    window,
  );
  core.post(core.POLL, fire, window, event, true);
}

module.exports = {
  ErrorEvent,
  PromiseRejectionEvent,
  addEventListener: EventTarget.prototype.addEventListener.bind(window),
  alert: (/** @type {unknown} */ message = "") => core.write(1, `${message}\n`),
  cancelAnimationFrame: cancelRequest,
  cancelIdleCallback: cancelRequest,
  dispatchEvent: EventTarget.prototype.dispatchEvent.bind(window),
  noteListener,
  postMessage,
  rejectionHandled,
  removeEventListener: EventTarget.prototype.removeEventListener.bind(window),
  reportError: uncaught,
  requestAnimationFrame,
  requestIdleCallback,
  self: window,
  uncaught,
  unhandledRejection,
  window,
};
