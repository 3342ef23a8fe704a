// Streams on files.
const { nextTick } = require("binding:process");
const { concat } = require("internal/codecs");
const { expectInteger } = require("internal/failures");
const { optionsOf, pathOf } = require("internal/fs/arguments");
const { onDescriptors, onPaths, writeAll } = require("internal/fs/files");
const { runAsync } = require("internal/fs/run");
const { Readable, Writable } = require("stream");

/** @typedef {(error?: any) => void} Done */

/** The file under a stream. It is not closed while a call on it is under way. */
class OpenFile {
  #isBusy = false;
  /** @type {(() => void) | undefined} */
  #whenIdle;

  /** @param {any} stream @param {unknown} path @param {any} options */
  constructor(stream, path, options) {
    this.stream = stream;
    this.options = options;
    stream.fd = options.fd?.fd ?? options.fd ?? null;
    if (stream.fd === null) stream.path = path instanceof Uint8Array ? path : pathOf(path);
    if (options.start !== undefined) expectInteger("start", options.start);
  }

  /** @param {Done} done */
  open(done) {
    const { stream, options } = this;
    if (stream.fd !== null) return done();
    const opened = (/** @type {number} */ fd) => {
      stream.fd = fd;
      done();
      stream.emit("open", fd);
      stream.emit("ready");
    };
    runAsync(onPaths.open(stream.path, options.flags, options.mode), opened, done);
  }

  /** Where the next call goes. @param {number} progress */
  position(progress) {
    return this.options.start === undefined ? -1 : this.options.start + progress;
  }

  /** @param {Generator<any, any, any>} steps @param {(value: any) => void} resolve @param {Done} reject */
  run(steps, resolve, reject) {
    const settling = (/** @type {Done} */ settle) => (/** @type {unknown} */ outcome) => {
      this.#isBusy = false;
      this.#whenIdle?.();
      settle(outcome);
    };
    runAsync(steps, settling(resolve), settling(reject));
    this.#isBusy = true;
  }

  /** @param {unknown} error @param {Done} done */
  close(error, done) {
    if (this.#isBusy) {
      this.#whenIdle = () => this.close(error, done);
      return;
    }
    const { fd } = this.stream;
    this.stream.fd = null;
    const [closed, failed] = [
      () => done(error),
      (/** @type {unknown} */ problem) => done(error ?? problem),
    ];
    if (fd === null) closed();
    else if (this.options.fd?.close) this.options.fd.close().then(closed, failed);
    else runAsync(onDescriptors.close(fd), closed, failed);
  }
}

/** @param {any} options */
const streamOptions = ({ autoClose = true, emitClose, highWaterMark, signal }) => {
  return { autoDestroy: autoClose, emitClose, highWaterMark, signal };
};

/** @param {any} stream @param {Done} [callback] */
function callOnClose(stream, callback) {
  if (callback && stream.closed) nextTick(callback);
  else if (callback) stream.once("close", callback);
}

class ReadStream extends Readable {
  /** @type {number | null} */
  fd = null;
  bytesRead = 0;
  #file;

  /** @param {unknown} path @param {unknown} [given] */
  constructor(path, given) {
    const options = { highWaterMark: 64 * 1024, ...optionsOf(given) };
    super({ ...streamOptions(options), encoding: options.encoding });
    this.#file = new OpenFile(this, path, options);
  }

  /** @param {Done} done */
  _construct(done) {
    this.#file.open(done);
  }

  /** @param {number} size */
  _read(size) {
    const { start = 0, end = Infinity } = this.#file.options;
    const wanted = Math.min(size, end + 1 - start - this.bytesRead);
    if (wanted <= 0) return void this.push(null);
    const steps = onDescriptors.read(this.fd, new Uint8Array(wanted), {
      position: this.#file.position(this.bytesRead),
    });
    const onRead = (/** @type {any} */ { bytesRead, buffer }) => {
      this.bytesRead += bytesRead;
      this.push(bytesRead === 0 ? null : bytesRead < wanted ? buffer.slice(0, bytesRead) : buffer);
    };
    this.#file.run(steps, onRead, (error) => this.destroy(error));
  }

  /** @param {unknown} error @param {Done} done */
  _destroy(error, done) {
    this.#file.close(error, done);
  }

  /** @param {Done} [callback] */
  close(callback) {
    callOnClose(this, callback);
    this.destroy();
  }
}

class WriteStream extends Writable {
  /** @type {number | null} */
  fd = null;
  bytesWritten = 0;
  #file;

  /** @param {unknown} path @param {unknown} [given] */
  constructor(path, given) {
    const options = { ...optionsOf(given) };
    options.flags ??= "w";
    super({ ...streamOptions(options), defaultEncoding: options.encoding });
    this.#file = new OpenFile(this, path, options);
  }

  /** @param {Done} done */
  _construct(done) {
    this.#file.open(done);
  }

  /** @param {{chunk: Uint8Array}[]} writes @param {Done} done */
  _writev(writes, done) {
    const bytes = writes.length === 1 ? writes[0].chunk : concat(writes.map(({ chunk }) => chunk));
    const onWritten = () => {
      this.bytesWritten += bytes.length;
      done();
    };
    this.#file.run(
      writeAll(Number(this.fd), bytes, undefined, this.#file.position(this.bytesWritten)),
      onWritten,
      done,
    );
  }

  /** @param {unknown} error @param {Done} done */
  _destroy(error, done) {
    this.#file.close(error, done);
  }

  /** @param {Done} [callback] */
  close(callback) {
    callOnClose(this, callback);
    this.end(() => this.destroy());
  }
}

module.exports = { ReadStream, WriteStream };
