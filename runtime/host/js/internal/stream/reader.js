// The state of a stream's readable side: when to ask its source, and when to tell its listeners.
const { nextTick } = require("binding:process");
const { Buffer } = require("buffer");
const { coded } = require("internal/failures");
const { limitsOf, toBuffer } = require("internal/stream/base");

class Reader {
  /** @type {any[]} */
  buffer = [];
  length = 0;
  /** Null until somebody reads or pauses. @type {boolean | null} */
  flowing = null;
  ended = false;
  endEmitted = false;
  /** Whether the next data should cause a "readable" event. */
  needReadable = false;
  /** @type {InstanceType<typeof import("string_decoder").StringDecoder> | null} */
  decoder = null;
  /** How to disconnect each destination. @type {Map<any, () => void>} */
  pipes = new Map();
  /** The destinations that are full. */
  blockedBy = new Set();
  /** `_read` was called, and has not pushed yet. */
  #isReading = false;
  /** Inside `_read`, or before its first call. A push must not emit then. */
  #isSync = true;
  #isAnnounced = false;
  #willReadAhead = false;
  #willFlow = false;

  /** @param {any} stream @param {any} options */
  constructor(stream, options) {
    this.stream = stream;
    this.life = stream._life;
    const limits = limitsOf(options, "readable");
    this.objectMode = limits.objectMode;
    this.highWaterMark = limits.highWaterMark;
  }

  /** Returns whether there is room for more. @param {any} chunk @param {string} [encoding] */
  push(chunk, encoding) {
    this.#isReading = false;
    if (chunk === null) {
      this.#end();
      return false;
    }
    if (this.ended)
      this.life.fail(coded(Error, "ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF"));
    if (this.life.isOver) return false;
    try {
      if (!this.objectMode) chunk = toBuffer(chunk ?? "", encoding);
    } catch (error) {
      this.life.fail(error);
      return false;
    }
    this.add(this.decoder ? this.decoder.write(chunk) : chunk, "push");
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  /** @param {any} chunk @param {"push" | "unshift"} where */
  add(chunk, where) {
    const size = this.objectMode ? 1 : chunk.length;
    const passesThrough = this.flowing && this.length === 0 && !this.#isSync;
    if (size > 0 && passesThrough && this.stream.listenerCount("data") > 0) {
      this.stream.emit("data", chunk);
    } else if (size > 0) {
      this.length += size;
      this.buffer[where](chunk);
      if (this.needReadable) this.#announce();
    }
    this.readAhead();
  }

  /** @param {number} [size] */
  read(size) {
    if (size !== undefined && size > this.highWaterMark)
      this.highWaterMark = 2 ** Math.ceil(Math.log2(size));
    if (size !== 0) this.#isAnnounced = false;
    const isFull = this.length >= Math.max(this.highWaterMark, 1);
    if (size === 0 && this.needReadable && (isFull || this.ended)) {
      if (this.length === 0) this.#emitEndSoon();
      else this.#announce();
      return null;
    }
    const left = this.length - this.#available(size);
    if (this.needReadable || this.length === 0 || left < this.highWaterMark) this.#askSource();

    const count = this.#available(size);
    const chunk = count > 0 ? this.#take(count) : null;
    if (chunk === null) this.needReadable = this.length <= this.highWaterMark;
    if (this.length === 0 && !this.ended) this.needReadable = true;
    if (this.length === 0 && this.ended && (size !== count || count === 0)) this.#emitEndSoon();
    if (chunk !== null && !this.life.errorEmitted && !this.life.closeEmitted)
      this.stream.emit("data", chunk);
    return chunk;
  }

  /** How much a read of `size` gets now. @param {number} [size] */
  #available(size) {
    if (this.length === 0 || (size !== undefined && size <= 0)) return 0;
    if (this.objectMode) return 1;
    if (size === undefined) return this.flowing ? this.buffer[0].length : this.length;
    return size <= this.length || this.ended ? Math.min(size, this.length) : 0;
  }

  /** @param {number} count */
  #take(count) {
    this.length -= count;
    if (this.objectMode || this.buffer[0].length === count) return this.buffer.shift();
    let end = 0;
    for (let size = 0; size < count;) size += this.buffer[end++].length;
    const parts = this.buffer.splice(0, end);
    const joined = end === 1 ? parts[0] : this.decoder ? parts.join("") : Buffer.concat(parts);
    if (joined.length > count) this.buffer.unshift(joined.slice(count));
    return joined.slice(0, count);
  }

  #askSource() {
    if (this.ended || this.#isReading || this.life.isOver || !this.life.isReady) return;
    this.#isReading = this.#isSync = true;
    if (this.length === 0) this.needReadable = true;
    try {
      this.stream._read(this.highWaterMark);
    } catch (error) {
      this.life.fail(error);
    }
    this.#isSync = false;
  }

  /** Fills the buffer, from the next tick on. */
  readAhead() {
    if (this.#willReadAhead || !this.life.isReady) return;
    this.#willReadAhead = true;
    nextTick(() => {
      const wantsMore = () =>
        this.length < this.highWaterMark || (this.flowing && this.length === 0);
      for (
        let before = -1;
        before !== this.length && !this.ended && !this.#isReading && wantsMore();
      ) {
        before = this.length;
        this.stream.read(0);
      }
      this.#willReadAhead = false;
    });
  }

  #announce() {
    this.needReadable = false;
    if (this.#isAnnounced) return;
    this.#isAnnounced = true;
    nextTick(() => this.#emitReadable());
  }

  #emitReadable() {
    if (!this.life.isOver && (this.length > 0 || this.ended)) {
      this.stream.emit("readable");
      this.#isAnnounced = false;
    }
    this.needReadable = !this.flowing && !this.ended && this.length <= this.highWaterMark;
    this.#flow();
  }

  /** The first "readable" listener has come, which takes the stream out of flowing mode. */
  startAnnouncing() {
    this.needReadable = true;
    this.flowing = this.#isAnnounced = false;
    if (this.length > 0) this.#announce();
    else if (!this.#isReading) nextTick(() => this.stream.read(0));
  }

  resume() {
    if (this.flowing) return;
    this.flowing = this.stream.listenerCount("readable") === 0;
    if (this.#willFlow) return;
    this.#willFlow = true;
    nextTick(() => {
      if (!this.#isReading) this.stream.read(0);
      this.#willFlow = false;
      this.stream.emit("resume");
      this.#flow();
      if (this.flowing && !this.#isReading) this.stream.read(0);
    });
  }

  /** For a stream whose pushes never come from within a `read`. */
  emitAtOnce() {
    this.#isSync = false;
  }

  #flow() {
    while (this.flowing && this.stream.read() !== null);
  }

  #end() {
    if (this.ended) return;
    const rest = this.decoder?.end();
    if (rest) {
      this.buffer.push(rest);
      this.length += this.objectMode ? 1 : rest.length;
    }
    this.ended = true;
    if (this.#isSync) {
      this.#announce();
    } else {
      this.needReadable = false;
      this.#isAnnounced = true;
      this.#emitReadable();
    }
  }

  #emitEndSoon() {
    if (this.endEmitted) return;
    const { stream, life } = this;
    nextTick(() => {
      if (this.endEmitted || this.length > 0 || life.error || life.closeEmitted) return;
      this.endEmitted = true;
      stream.emit("end");
      if (stream.writable && stream.allowHalfOpen === false)
        nextTick(() => stream.writable && stream.end());
      else life.destroyIfDone();
    });
  }
}

module.exports = { Reader };
