// Telling when a stream is over.
const { nextTick } = require("binding:process");
const { AbortError, coded, onAbort, wrongType } = require("internal/failures");

/** @typedef {import("internal/stream/base").Done} Done */

/** Ours, or one from a package that keeps the same state. @param {any} value */
const isStream = (value) => Boolean(value?._readableState || value?._writableState);

/**
 * Calls back once the chosen sides of a stream are through and it has closed, or when it fails.
 * Returns a function that removes the listeners.
 * @param {any} stream @param {any} options @param {Done} callback
 */
function finished(stream, options, callback = options) {
  if (!isStream(stream)) throw wrongType("stream", "an instance of Stream", stream);
  const life = stream._life ?? {};
  const { _readableState: reader, _writableState: writer } = stream;
  const { readable = true, writable = true, signal } = typeof options === "object" ? options : {};
  const isThrough = () =>
    (!readable || (reader?.endEmitted ?? true)) && (!writable || (writer?.finished ?? true));
  const willClose =
    life.autoDestroy && life.emitClose && (readable || !reader) && (writable || !writer);
  let isSettled = false;

  /** @type {Done} */
  function settle(error) {
    if (isSettled) return;
    isSettled = true;
    ignoreSignal();
    callback.call(stream, error);
  }
  const onSideDone = () => !willClose && isThrough() && settle();
  const premature = () => coded(Error, "ERR_STREAM_PREMATURE_CLOSE", "Premature close");
  const onClose = () => settle(life.error ?? (isThrough() ? undefined : premature()));
  const listeners = Object.entries({
    end: onSideDone,
    finish: onSideDone,
    error: settle,
    close: onClose,
  });
  const abort = () => settle(new AbortError(signal));
  const ignoreSignal = onAbort(signal, abort);

  for (const [name, listener] of listeners) stream.on(name, listener);
  if (signal?.aborted) nextTick(abort);
  else if (life.closed || life.errorEmitted || (!willClose && isThrough())) nextTick(onClose);
  return () => {
    isSettled = true;
    ignoreSignal();
    for (const [name, listener] of listeners) stream.removeListener(name, listener);
  };
}

module.exports = { finished, isStream };
