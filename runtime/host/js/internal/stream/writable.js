// stream.Writable.
const { nextTick } = require("binding:process");
const { exposeFields } = require("internal/classes");
const { codecFor } = require("internal/codecs");
const { coded } = require("internal/failures");
const {
  Stream,
  addAbortSignal,
  attempt,
  limitsOf,
  notImplemented,
  toBuffer,
} = require("internal/stream/base");

/**
 * @typedef {(error?: any) => void} Done
 * @typedef {{chunk: any, encoding: string, size: number, callback?: Done}} Write
 */

/** @param {string} method */
const alreadyDestroyed = (method) =>
  coded(Error, "ERR_STREAM_DESTROYED", `Cannot call ${method} after a stream was destroyed`);

/** The state of a stream's writable side. One `_write` is under way at a time. */
class Writer {
  length = 0;
  corked = 0;
  ending = false;
  finished = false;
  needDrain = false;
  /** @type {Write[]} */
  #queue = [];
  /** @type {Done[]} */
  #endCallbacks = [];
  /** Callbacks that must be made before "finish". */
  #owed = 0;
  #isWriting = false;
  #isDraining = false;
  /** @type {"open" | "finalising" | "final" | "finishing"} */
  #stage = "open";

  /** @param {any} stream @param {any} options */
  constructor(stream, options) {
    this.stream = stream;
    this.life = stream._life;
    const limits = limitsOf(options, "writable");
    this.objectMode = limits.objectMode;
    this.highWaterMark = limits.highWaterMark;
    this.decodeStrings = options.decodeStrings !== false;
    this.defaultEncoding = options.defaultEncoding ?? "utf8";
  }

  /** @param {any} chunk @param {string} encoding @param {Done} [callback] */
  write(chunk, encoding, callback) {
    if (chunk === null)
      throw coded(TypeError, "ERR_STREAM_NULL_VALUES", "May not write null values to stream");
    if (!this.objectMode && (this.decodeStrings || typeof chunk !== "string")) {
      chunk = toBuffer(chunk, encoding);
      encoding = "buffer";
    }
    if (this.ending || this.life.destroyed) {
      const error = this.ending
        ? coded(Error, "ERR_STREAM_WRITE_AFTER_END", "write after end")
        : alreadyDestroyed("write");
      if (callback) nextTick(callback, error);
      this.life.fail(error);
      return false;
    }
    const size = this.objectMode ? 1 : chunk.length;
    this.length += size;
    const hasRoom = this.length < this.highWaterMark;
    this.needDrain ||= !hasRoom;
    this.#owed++;
    this.#queue.push({ chunk, encoding, size, callback });
    this.#drainQueue();
    return hasRoom && !this.life.isOver;
  }

  /** @param {Done} [callback] */
  end(callback) {
    this.corked = 0;
    this.#drainQueue();
    if (callback && this.finished) {
      nextTick(
        callback,
        coded(Error, "ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished"),
      );
    } else if (callback && this.life.isOver) {
      nextTick(callback, this.life.error ?? alreadyDestroyed("end"));
    } else if (callback) {
      this.#endCallbacks.push(callback);
    }
    this.ending = true;
    this.#finishIfDone(true);
  }

  proceed() {
    this.#drainQueue();
    this.#finishIfDone(false);
  }

  /** Fails what has not been written. */
  abandon() {
    nextTick(() => this.#failWaiting());
  }

  #failWaiting() {
    if (this.#isWriting) return;
    for (const { size, callback } of this.#queue.splice(0)) {
      this.length -= size;
      callback?.(this.life.error ?? alreadyDestroyed("write"));
    }
    for (const callback of this.#endCallbacks.splice(0))
      callback(this.life.error ?? alreadyDestroyed("end"));
  }

  #drainQueue() {
    if (this.#isDraining) return;
    const { life, stream } = this;
    this.#isDraining = true;
    try {
      while (
        this.#queue.length > 0 &&
        !this.#isWriting &&
        !this.corked &&
        life.isReady &&
        !life.isOver
      ) {
        this.#start(this.#queue.splice(0, stream._writev ? Infinity : 1));
      }
    } finally {
      this.#isDraining = false;
    }
  }

  /** @param {Write[]} writes */
  #start(writes) {
    let isSync = true;
    let isDone = false;
    /** @type {Done} */
    const done = (error) => {
      if (isDone)
        return this.life.fail(
          coded(Error, "ERR_MULTIPLE_CALLBACK", "Callback called multiple times"),
        );
      isDone = true;
      this.#isWriting = false;
      for (const { size } of writes) this.length -= size;
      if (error) this.life.error ??= error;
      if (isSync) return nextTick(() => this.#afterWrite(writes, error));
      this.#drainQueue();
      this.#afterWrite(writes, error);
    };
    this.#isWriting = true;
    if (writes.length === 1) this.stream._write(writes[0].chunk, writes[0].encoding, done);
    else
      this.stream._writev(
        writes.map(({ chunk, encoding }) => ({ chunk, encoding })),
        done,
      );
    isSync = false;
  }

  /** @param {Write[]} writes @param {unknown} error */
  #afterWrite(writes, error) {
    if (this.needDrain && this.length === 0 && !this.ending && !this.life.isOver) {
      this.needDrain = false;
      this.stream.emit("drain");
    }
    this.#owed -= writes.length;
    for (const { callback } of writes) callback?.(error ?? null);
    if (this.life.isOver) this.#failWaiting();
    if (error) this.life.fail(error);
    else this.#finishIfDone(false);
  }

  /** @param {boolean} isSync whether the program's call of `end` is still on the stack */
  #finishIfDone(isSync) {
    const isIdle = this.length === 0 && this.#queue.length === 0 && !this.#isWriting;
    if (!this.ending || !isIdle || this.life.isOver || !this.life.isReady) return;
    if (this.#stage === "open") this.#finalise();
    if (this.#stage !== "final" || this.#owed > 0) return;
    this.#stage = "finishing";
    if (isSync) nextTick(() => this.#finish());
    else this.#finish();
  }

  #finalise() {
    if (!this.stream._final) {
      this.#stage = "final";
      this.stream.emit("prefinish");
      return;
    }
    this.#stage = "finalising";
    attempt(
      (done) => this.stream._final(done),
      (error) => {
        if (error) return this.life.fail(error);
        if (this.life.destroyed) return;
        this.stream.emit("prefinish");
        nextTick(() => this.#finish());
      },
    );
  }

  #finish() {
    if (this.life.error) return;
    this.finished = true;
    for (const callback of this.#endCallbacks.splice(0)) callback(null);
    this.stream.emit("finish");
    this.life.destroyIfDone();
  }
}

class Writable extends Stream {
  /** @param {any} [options] */
  constructor(options = {}) {
    super(options);
    this._writableState = new Writer(this, options);
    addAbortSignal(options.signal, this);
  }

  /** A Duplex counts too. @param {any} value */
  static [Symbol.hasInstance](value) {
    if (this.prototype === Writable.prototype) return value?._writableState instanceof Writer;
    return Function.prototype[Symbol.hasInstance].call(this, value);
  }

  /** @this {any} @param {any} chunk @param {string} encoding @param {Done} done */
  _write(chunk, encoding, done) {
    if (!this._writev) throw notImplemented("_write");
    this._writev([{ chunk, encoding }], done);
  }

  /** @param {unknown} chunk @param {any} [encoding] @param {Done} [callback] @returns {boolean} */
  write(chunk, encoding, callback) {
    if (typeof encoding === "function") [encoding, callback] = [undefined, encoding];
    return this._writableState.write(
      chunk,
      encoding || this._writableState.defaultEncoding,
      callback,
    );
  }

  /** @param {...any} args a chunk, its encoding and a callback, each optional */
  end(...args) {
    const index = args.findIndex((value) => typeof value === "function");
    const [callback] = index < 0 ? [] : args.splice(index);
    if (args[0] != null) this.write(args[0], args[1]);
    this._writableState.end(callback);
    return this;
  }

  cork() {
    this._writableState.corked++;
  }

  uncork() {
    if (this._writableState.corked > 0 && --this._writableState.corked === 0)
      this._writableState.proceed();
  }

  /** @param {string} encoding */
  setDefaultEncoding(encoding) {
    this._writableState.defaultEncoding = codecFor(encoding).name;
    return this;
  }

  /** @returns {boolean} */
  get writable() {
    return !this._life.isOver && !this._writableState.ending;
  }
}

exposeFields(Writable, "_writableState", {
  writableCorked: "corked",
  writableEnded: "ending",
  writableFinished: "finished",
  writableHighWaterMark: "highWaterMark",
  writableLength: "length",
  writableNeedDrain: "needDrain",
  writableObjectMode: "objectMode",
});

module.exports = { Writable, Writer };
