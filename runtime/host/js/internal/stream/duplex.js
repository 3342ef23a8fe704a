// Streams with both sides.
const { mixIn } = require("internal/classes");
const { lacking } = require("internal/failures");
const { notImplemented } = require("internal/stream/base");
const { Readable } = require("internal/stream/readable");
const { Writable, Writer } = require("internal/stream/writable");

/** @typedef {(error?: any, chunk?: unknown) => void} Done */

/** Readable, as a type that also has what `mixIn` adds.
 * @type {new (options: object) => InstanceType<typeof Readable> & InstanceType<typeof Writable>} */
const Base = /** @type {any} */ (Readable);

class Duplex extends Base {
  /** @param {any} [options] */
  constructor(options = {}) {
    super(options);
    this._writableState = new Writer(this, options);
    this.allowHalfOpen = options.allowHalfOpen !== false;
    if (options.readable === false)
      Object.assign(this._readableState, { ended: true, endEmitted: true });
    if (options.writable === false)
      Object.assign(this._writableState, { ending: true, finished: true });
  }
}
mixIn(Duplex.prototype, Writable);
lacking(Duplex, "Duplex", "from fromWeb");

class Transform extends Duplex {
  /** Lets the next write in, once the reader has made room. @type {Done | undefined} */
  #release;

  /** @param {any} [options] */
  constructor(options) {
    super(options);
    this._readableState.emitAtOnce();
    // A `_final` of the program's own comes first.
    this.once("prefinish", () => this._final !== Transform.prototype._final && this.#flush());
  }

  /** @param {unknown} _chunk @param {string} _encoding @param {Done} _done */
  _transform(_chunk, _encoding, _done) {
    throw notImplemented("_transform");
  }

  /** @param {unknown} chunk @param {string} encoding @param {Done} done */
  _write(chunk, encoding, done) {
    const reader = this._readableState;
    const before = reader.length;
    this._transform(chunk, encoding, (error, result) => {
      if (error) return done(error);
      if (result != null) this.push(result);
      const isFull = reader.length > before && reader.length >= reader.highWaterMark;
      if (isFull && !this._writableState.ending) this.#release = done;
      else done();
    });
  }

  _read() {
    const release = this.#release;
    this.#release = undefined;
    release?.();
  }

  /** @param {Done} done */
  _final(done) {
    this.#flush(done);
  }

  /** @param {Done} done */
  #flush(done = (error) => error && this.destroy(error)) {
    /** @type {Done} */
    const flushed = (error, result) => {
      if (error) return done(error);
      if (result != null) this.push(result);
      this.push(null);
      done();
    };
    if ("_flush" in this && typeof this._flush === "function") this._flush(flushed);
    else flushed();
  }
}

class PassThrough extends Transform {
  /** @param {unknown} chunk @param {string} _encoding @param {Done} done */
  _transform(chunk, _encoding, done) {
    done(null, chunk);
  }
}

module.exports = { Duplex, PassThrough, Transform };
