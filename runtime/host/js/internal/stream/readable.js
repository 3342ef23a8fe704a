// stream.Readable.
const { nextTick } = require("binding:process");
const { exposeFields } = require("internal/classes");
const { AbortError, coded, lacking, wrongType } = require("internal/failures");
const { Stream, addAbortSignal, notImplemented, toBuffer } = require("internal/stream/base");
const { finished } = require("internal/stream/finished");
const { Reader } = require("internal/stream/reader");
const { StringDecoder } = require("string_decoder");

/** Standard output and error, which outlive whatever is piped into them. @param {any} stream */
const isStandardOutput = (stream) => !stream._life && (stream.fd === 1 || stream.fd === 2);

/** Returns a function that undoes it.
 * @param {Readable} source @param {any} destination @param {boolean} passesEnd */
function connect(source, destination, passesEnd) {
  const { blockedBy } = source._readableState;
  const unpipe = () => source.unpipe(destination);
  const onEnd = () => (passesEnd ? destination.end() : unpipe());
  const onData = (/** @type {unknown} */ chunk) => {
    if (destination.write(chunk) !== false || !source._readableState.pipes.has(destination)) return;
    blockedBy.add(destination);
    source.pause();
  };
  const onDrain = () => blockedBy.delete(destination) && blockedBy.size === 0 && source.resume();
  const onError = (/** @type {unknown} */ error) => {
    unpipe();
    if (destination.listenerCount("error") === 0) destination.emit("error", error);
  };
  const listeners = Object.entries({
    drain: onDrain,
    error: onError,
    close: unpipe,
    finish: unpipe,
  });
  for (const [name, listener] of listeners) destination.prependListener(name, listener);
  if (source._readableState.endEmitted) nextTick(onEnd);
  source.once("end", onEnd).on("data", onData);
  return () => {
    for (const [name, listener] of listeners) destination.removeListener(name, listener);
    source.removeListener("end", onEnd).removeListener("data", onData);
    onDrain();
  };
}

/** @param {Readable} stream */
async function* chunksOf(stream, { destroyOnReturn = true } = {}) {
  let wake = () => {};
  let isOver = false;
  let failure;
  const onReadable = () => wake();
  stream.on("readable", onReadable);
  const stopWatching = finished(stream, { writable: false }, (error) => {
    isOver = true;
    failure = error;
    wake();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (failure) throw failure;
      else if (isOver) return;
      else await new Promise((resolve) => (wake = () => resolve(undefined)));
    }
  } finally {
    if (failure || (destroyOnReturn && (!isOver || stream._life.autoDestroy))) {
      stream.destroy(isOver ? undefined : new AbortError());
    } else {
      stream.removeListener("readable", onReadable);
      stopWatching();
    }
  }
}

/** Reads from an iterator for as long as the stream takes more.
 * @param {Readable} stream @param {any} iterator @param {boolean} isAsync @param {() => void} onFull */
async function pull(stream, iterator, isAsync, onFull) {
  try {
    for (;;) {
      const step = isAsync ? await iterator.next() : iterator.next();
      if (step.done) return void stream.push(null);
      const value = typeof step.value?.then === "function" ? await step.value : step.value;
      if (value === null)
        throw coded(TypeError, "ERR_STREAM_NULL_VALUES", "May not write null values to stream");
      if (!stream.push(value)) return onFull();
    }
  } catch (error) {
    stream.destroy(error);
  }
}

/** @param {any} iterator @param {unknown} error */
async function closeIterator(iterator, error) {
  if (error && iterator.throw && (await iterator.throw(error)).done) return;
  if (iterator.return) await (await iterator.return()).value;
}

class Readable extends Stream {
  /** @param {any} [options] */
  constructor(options = {}) {
    super(options);
    this._readableState = new Reader(this, options);
    if (options.encoding) this.setEncoding(options.encoding);
    addAbortSignal(options.signal, this);
  }

  /** @param {any} source @param {object} [options] */
  static from(source, options) {
    if (typeof source === "string" || source instanceof Uint8Array) source = [source];
    const isAsync = Boolean(source?.[Symbol.asyncIterator]);
    const iterator = source?.[isAsync ? Symbol.asyncIterator : Symbol.iterator]?.();
    if (!iterator) throw wrongType("iterable", "an instance of Iterable", source);
    const stream = new Readable({ objectMode: true, highWaterMark: 1, ...options });
    let isPulling = false;
    stream._read = () => {
      if (isPulling) return;
      isPulling = true;
      pull(stream, iterator, isAsync, () => (isPulling = false));
    };
    stream._destroy = (error, done) => {
      closeIterator(iterator, error).then(
        () => nextTick(done, error),
        (failure) => nextTick(done, failure || error),
      );
    };
    return stream;
  }

  /** @param {any} stream @param {object} [options] */
  static fromWeb(stream, options) {
    return Readable.from(stream, { objectMode: false, ...options });
  }

  /** @param {number} _size */
  _read(_size) {
    throw notImplemented("_read");
  }

  /** @param {number} [size] @returns {any} */
  read(size) {
    return this._readableState.read(Number.isFinite(size) ? Math.trunc(Number(size)) : undefined);
  }

  /** @param {unknown} chunk @param {string} [encoding] @returns {boolean} */
  push(chunk, encoding) {
    return this._readableState.push(chunk, encoding);
  }

  /** @param {any} chunk @param {string} [encoding] */
  unshift(chunk, encoding) {
    const reader = this._readableState;
    const decoded = (/** @type {any} */ bytes) =>
      reader.decoder ? bytes.toString(reader.decoder.encoding) : bytes;
    if (chunk === null) reader.push(null);
    else reader.add(reader.objectMode ? chunk : decoded(toBuffer(chunk, encoding)), "unshift");
  }

  /** @param {string} encoding */
  setEncoding(encoding) {
    const reader = this._readableState;
    const decoder = (reader.decoder = new StringDecoder(encoding));
    const text = reader.buffer.map((chunk) => decoder.write(chunk)).join("");
    reader.buffer = text ? [text] : [];
    reader.length = reader.objectMode ? reader.buffer.length : text.length;
    return this;
  }

  /** @param {string | symbol} name @param {(...values: any[]) => any} listener */
  on(name, listener) {
    super.on(name, listener);
    const reader = this._readableState;
    if (name === "data" && reader.flowing !== false) this.resume();
    if (name === "readable" && !reader.endEmitted && this.listenerCount(name) === 1)
      reader.startAnnouncing();
    return this;
  }

  /** @param {string | symbol} name @param {(...values: any[]) => any} listener */
  removeListener(name, listener) {
    super.removeListener(name, listener);
    if (name !== "readable") return this;
    nextTick(() => {
      if (this.listenerCount("data") > 0) this.resume();
      else if (this.listenerCount("readable") === 0) this._readableState.flowing ||= null;
    });
    return this;
  }

  resume() {
    this._readableState.resume();
    return this;
  }

  pause() {
    if (this.isPaused()) return this;
    this._readableState.flowing = false;
    this.emit("pause");
    return this;
  }

  /** @returns {boolean} */
  isPaused() {
    return this._readableState.flowing === false;
  }

  /** @param {any} destination */
  pipe(destination, { end = true } = {}) {
    const disconnect = connect(this, destination, end && !isStandardOutput(destination));
    this._readableState.pipes.set(destination, disconnect);
    destination.emit("pipe", this);
    this.resume();
    return destination;
  }

  /** @param {any} [only] */
  unpipe(only) {
    const { pipes } = this._readableState;
    for (const [destination, disconnect] of pipes) {
      if (only && destination !== only) continue;
      pipes.delete(destination);
      disconnect();
      if (pipes.size === 0) this.pause();
      destination.emit("unpipe", this);
    }
    return this;
  }

  /** @param {{destroyOnReturn?: boolean}} [options] */
  iterator(options) {
    return chunksOf(this, options);
  }

  [Symbol.asyncIterator]() {
    return chunksOf(this);
  }

  toArray() {
    return Array.fromAsync(this);
  }

  /** @returns {boolean} */
  get readable() {
    return !this._life.isOver && !this._readableState.endEmitted;
  }
}

exposeFields(Readable, "_readableState", {
  readableEnded: "endEmitted",
  readableFlowing: "flowing",
  readableHighWaterMark: "highWaterMark",
  readableLength: "length",
  readableObjectMode: "objectMode",
});
Object.assign(Readable.prototype, {
  addListener: Readable.prototype.on,
  off: Readable.prototype.removeListener,
});
lacking(Readable, "Readable", "toWeb wrap");
lacking(
  Readable.prototype,
  "Readable.prototype",
  "compose drop every filter find flatMap forEach map reduce some take wrap",
);

module.exports = { Readable, isStandardOutput };
