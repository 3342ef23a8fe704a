// What readable and writable streams share: set-up, failure and the end of their life.
const { nextTick } = require("binding:process");
const EventEmitter = require("events");
const { AbortError, coded, onAbort, wrongType } = require("internal/failures");

const HOOKS = "construct destroy final flush read transform write writev".split(" ");

/** @typedef {(error?: any) => void} Done */

/** The stages that a stream goes through besides reading and writing. */
class Life {
  isReady = true;
  destroyed = false;
  closed = false;
  closeEmitted = false;
  errorEmitted = false;
  /** @type {any} */
  error = null;

  /** @param {any} stream @param {any} options */
  constructor(stream, { autoDestroy = true, emitClose = true }) {
    this.stream = stream;
    this.autoDestroy = autoDestroy;
    this.emitClose = emitClose;
  }

  get isOver() {
    return this.destroyed || this.error !== null;
  }

  construct() {
    this.isReady = false;
    const ready = (/** @type {unknown} */ error) => {
      this.isReady = true;
      if (this.destroyed) this.#release(this.error ?? error);
      else if (error) this.fail(error);
      else nextTick(() => this.#begin());
    };
    nextTick(() => attempt((done) => this.stream._construct(done), ready));
  }

  #begin() {
    const { _readableState: reader, _writableState: writer } = this.stream;
    if (reader?.needReadable) reader.readAhead();
    writer?.proceed();
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.destroyed) return;
    if (this.autoDestroy) {
      this.stream.destroy(error);
    } else {
      this.error ??= error;
      nextTick(() => this.#emitError(error));
    }
  }

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return;
    this.destroyed = true;
    this.error ??= error || null;
    this.stream._writableState?.abandon();
    if (this.isReady) this.#release(error);
  }

  /** Destroys the stream once each of its sides is through. */
  destroyIfDone() {
    const { _readableState: reader, _writableState: writer } = this.stream;
    if (this.autoDestroy && (reader?.endEmitted ?? true) && (writer?.finished ?? true)) {
      this.stream.destroy();
    }
  }

  /** @param {unknown} reason */
  #release(reason) {
    const released = (/** @type {unknown} */ error) => {
      this.closed = true;
      this.error ??= error || null;
      nextTick(() => {
        if (error) this.#emitError(error);
        this.closeEmitted = true;
        if (this.emitClose) this.stream.emit("close");
      });
    };
    attempt((done) => this.stream._destroy(reason || null, done), released);
  }

  /** @param {unknown} error */
  #emitError(error) {
    if (this.errorEmitted) return;
    this.errorEmitted = true;
    this.stream.emit("error", error);
  }
}

/** Has `done` hear once how `action` ends, by its callback or by throwing.
 * @param {(done: Done) => void} action @param {Done} done */
function attempt(action, done) {
  let isDone = false;
  const once = (/** @type {unknown} */ error) => {
    if (isDone) return;
    isDone = true;
    done(error);
  };
  try {
    action(once);
  } catch (error) {
    once(error);
  }
}

/** The object that the constructors about to run should set up, in place of a new one. @type {unknown} */
let adoptee;

/** @this {unknown} @param {unknown} options */
function Root(options) {
  const stream = adoptee ?? this;
  adoptee = undefined;
  Reflect.apply(EventEmitter, stream, [options]);
  return stream;
}
Root.prototype = EventEmitter.prototype;

/** Lets older code write `Readable.call(this)`, and `Readable()` without `new`.
 * @template {new (options?: any) => object} T @param {T} Type @returns {T} */
function callable(Type) {
  const proxy = new Proxy(Type, {
    apply(_, self, [options]) {
      if (Object.prototype.isPrototypeOf.call(Type.prototype, self)) adoptee = self;
      // What builds on Stream alone brings its own state.
      return adoptee && Type.prototype === Stream.prototype
        ? Root.call(self, options)
        : new Type(options);
    },
  });
  return (Type.prototype.constructor = proxy);
}

class Stream extends /** @type {typeof EventEmitter} */ (/** @type {unknown} */ (Root)) {
  /** @param {any} [options] */
  constructor(options = {}) {
    super(options);
    for (const name of HOOKS) {
      if (typeof options[name] === "function") Reflect.set(this, `_${name}`, options[name]);
    }
    this._life = new Life(this, options);
    if ("_construct" in this) this._life.construct();
  }

  get destroyed() {
    return this._life.destroyed;
  }

  set destroyed(value) {
    this._life.destroyed = value;
  }

  get closed() {
    return this._life.closed;
  }

  get errored() {
    return this._life.error;
  }

  /** @param {unknown} [error] */
  destroy(error) {
    this._life.destroy(error);
    return this;
  }

  /** @param {unknown} error @param {Done} done */
  _destroy(error, done) {
    done(error);
  }
}

/** @param {any} signal @param {any} stream */
function addAbortSignal(signal, stream) {
  const abort = () => stream.destroy(new AbortError(signal));
  if (signal?.aborted) abort();
  else if (signal) stream.once("close", onAbort(signal, abort));
  return stream;
}

/** @param {any} options @param {"readable" | "writable"} side */
function limitsOf(options, side) {
  const objectMode = Boolean(options.objectMode || options[`${side}ObjectMode`]);
  /** @type {number | undefined} */
  const chosen = options.highWaterMark ?? options[`${side}HighWaterMark`];
  return { objectMode, highWaterMark: chosen ?? (objectMode ? 16 : 16 * 1024) };
}

/** @param {unknown} chunk @param {string} [encoding] */
function toBuffer(chunk, encoding) {
  const { Buffer } = require("buffer");
  if (typeof chunk === "string") return Buffer.from(chunk, encoding);
  if (Buffer.isBuffer(chunk)) return chunk;
  if (ArrayBuffer.isView(chunk))
    return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  throw wrongType(
    "chunk",
    "of type string or an instance of Buffer, TypedArray, or DataView",
    chunk,
  );
}

/** @param {string} method */
const notImplemented = (method) =>
  coded(Error, "ERR_METHOD_NOT_IMPLEMENTED", `The ${method}() method is not implemented`);

module.exports = { Stream, addAbortSignal, attempt, callable, limitsOf, notImplemented, toBuffer };
