// The web's ReadableStream, with the default reader only.
const { describeClass } = require("internal/classes");
const { lacking } = require("internal/failures");

/** A stream's queue, and its dealings with the underlying source. */
class Channel {
  /** @type {"readable" | "closed" | "errored"} */
  state = "readable";
  isLocked = false;
  isDisturbed = false;
  /** @type {{value: unknown, size: number}[]} */
  #chunks = [];
  #queuedSize = 0;
  /** @type {PromiseWithResolvers<IteratorResult<any, undefined>>[]} */
  #reads = [];
  #isClosing = false;
  #isPulling = true; // until `start` is through
  #wantsPull = false;
  #done = Promise.withResolvers();
  #source;
  #limit;
  #sizeOf;
  #controller;

  /** @param {any} source @param {number} limit @param {(chunk: any) => number} sizeOf */
  constructor(source, limit, sizeOf) {
    this.#sizeOf = sizeOf;
    this.#source = source;
    this.#limit = limit;
    this.closed = this.#done.promise;
    this.closed.catch(() => {});
    const room = () =>
      this.state === "errored" ? null : this.state === "closed" ? 0 : limit - this.#queuedSize;
    this.#controller = {
      enqueue: (/** @type {unknown} */ chunk) => this.#enqueue(chunk),
      close: () => this.#close(),
      error: (/** @type {unknown} */ error) => this.#fail(error),
      get desiredSize() {
        return room();
      },
    };
    this.#wantsPull = true;
    this.#afterSource(source.start?.(this.#controller));
  }

  /** @param {unknown} outcome of `start` or `pull` */
  #afterSource(outcome) {
    const goOn = () => {
      this.#isPulling = false;
      if (this.#wantsPull) this.#pull();
    };
    Promise.resolve(outcome).then(goOn, (error) => this.#fail(error));
  }

  #pull() {
    const hasRoom = this.#reads.length > 0 || this.#queuedSize < this.#limit;
    const isWanted = hasRoom && this.state === "readable" && !this.#isClosing;
    this.#wantsPull = isWanted && this.#isPulling;
    if (!isWanted || this.#isPulling) return;
    this.#isPulling = true;
    this.#afterSource(Promise.try(() => this.#source.pull?.(this.#controller)));
  }

  #expectOpen() {
    if (this.#isClosing || this.state !== "readable")
      throw new TypeError("Invalid state: Controller is already closed");
  }

  /** @param {unknown} value */
  #enqueue(value) {
    this.#expectOpen();
    if (this.#reads.length > 0) {
      this.#reads.shift()?.resolve({ value, done: false });
    } else {
      const size = Number(this.#sizeOf(value));
      this.#chunks.push({ value, size });
      this.#queuedSize += size;
    }
    this.#pull();
  }

  #close() {
    this.#expectOpen();
    this.#isClosing = true;
    if (this.#chunks.length === 0) this.#finish();
  }

  #finish() {
    this.state = "closed";
    this.#chunks = [];
    this.#done.resolve(undefined);
    for (const read of this.#reads.splice(0)) read.resolve({ value: undefined, done: true });
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.state !== "readable") return;
    this.state = "errored";
    this.error = error;
    this.#chunks = [];
    this.#done.reject(error);
    this.rejectReads(error);
  }

  /** @param {unknown} error */
  rejectReads(error) {
    for (const read of this.#reads.splice(0)) read.reject(error);
  }

  /** @returns {Promise<IteratorResult<any, undefined>>} */
  read() {
    this.isDisturbed = true;
    if (this.state === "errored") return Promise.reject(this.error);
    if (this.state === "closed") return Promise.resolve({ value: undefined, done: true });
    /** @type {PromiseWithResolvers<IteratorResult<any, undefined>>} */
    const read = Promise.withResolvers();
    const chunk = this.#chunks.shift();
    this.#queuedSize -= chunk?.size ?? 0;
    if (chunk) read.resolve({ value: chunk.value, done: false });
    else this.#reads.push(read);
    if (this.#isClosing && this.#chunks.length === 0) this.#finish();
    else this.#pull();
    return read.promise;
  }

  /** @param {unknown} reason */
  async cancel(reason) {
    this.isDisturbed = true;
    if (this.state === "errored") throw this.error;
    if (this.state === "closed") return;
    this.#finish();
    await this.#source.cancel?.(reason);
  }
}

const lockedError = () => new TypeError("Invalid state: ReadableStream is locked");

class ReadableStreamDefaultReader {
  /** Held, because `fetch` gives up a body whose stream is collected. @type {ReadableStream | undefined} */
  #stream;

  /** @param {ReadableStream} stream */
  constructor(stream) {
    const channel = channelOf(stream);
    if (channel.isLocked) throw lockedError();
    channel.isLocked = true;
    this.#stream = stream;
    this.closed = channel.closed;
  }

  get #channel() {
    return this.#stream && channelOf(this.#stream);
  }

  read() {
    return this.#channel?.read() ?? Promise.reject(releasedError());
  }

  /** @param {unknown} [reason] */
  cancel(reason) {
    return this.#channel?.cancel(reason) ?? Promise.reject(releasedError());
  }

  releaseLock() {
    if (!this.#channel) return;
    this.#channel.rejectReads(releasedError());
    this.#channel.isLocked = false;
    this.#stream = undefined;
  }
}

const releasedError = () => new TypeError("Invalid state: The reader is not attached to a stream");

/** @type {(stream: ReadableStream) => Channel} */
let channelOf;

class ReadableStream {
  #channel;

  /** @param {object} [source] @param {{highWaterMark?: number, size?: (chunk: any) => number}} [strategy] */
  constructor(source = {}, { highWaterMark = 1, size = () => 1 } = {}) {
    this.#channel = new Channel(source, highWaterMark, size);
  }

  /** @param {any} iterable */
  static from(iterable) {
    const iterator = (iterable[Symbol.asyncIterator] ?? iterable[Symbol.iterator]).call(iterable);
    /** @param {any} controller */
    async function pull(controller) {
      const { value, done } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(await value);
    }
    const cancel = (/** @type {unknown} */ reason) => iterator.return?.(reason);
    return new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
  }

  get locked() {
    return this.#channel.isLocked;
  }

  getReader() {
    return new ReadableStreamDefaultReader(this);
  }

  /** @param {unknown} [reason] */
  cancel(reason) {
    return this.locked ? Promise.reject(lockedError()) : this.#channel.cancel(reason);
  }

  tee() {
    const reader = this.getReader();
    /** The controllers of the branches that are not cancelled. @type {Map<number, any>} */
    const branches = new Map();
    /** @type {Promise<void> | undefined} */
    let reading;
    const copyNext = async () => {
      const { value, done } = await reader.read();
      reading = undefined;
      for (const controller of branches.values()) controller[done ? "close" : "enqueue"](value);
    };
    return [0, 1].map(
      (index) =>
        new ReadableStream({
          start: (/** @type {unknown} */ controller) => void branches.set(index, controller),
          pull: () => (reading ??= copyNext()),
          cancel: (/** @type {unknown} */ reason) =>
            branches.delete(index) && branches.size === 0 && reader.cancel(reason),
        }),
    );
  }

  async *values({ preventCancel = false } = {}) {
    const reader = this.getReader();
    try {
      for (let step; !(step = await reader.read()).done;) yield step.value;
    } finally {
      if (!preventCancel && this.#channel.state === "readable") await reader.cancel();
      reader.releaseLock();
    }
  }

  [Symbol.asyncIterator]() {
    return this.values();
  }

  static {
    channelOf = (stream) => stream.#channel;
  }
}
describeClass(ReadableStream, (stream) => ({
  locked: stream.locked,
  state: channelOf(stream).state,
  supportsBYOB: false,
}));
lacking(ReadableStream.prototype, "ReadableStream.prototype", "pipeThrough pipeTo");

/** @param {ReadableStream} stream */
const isDisturbed = (stream) => channelOf(stream).isDisturbed;

module.exports = { ReadableStream, isDisturbed };
