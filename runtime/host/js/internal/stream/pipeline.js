// stream.pipeline: joins streams, iterables and generator functions, and fails them together.
const { nextTick } = require("binding:process");
const { AbortError, coded, onAbort } = require("internal/failures");
const { finished, isStream } = require("internal/stream/finished");
const { isStandardOutput } = require("internal/stream/readable");
const { AbortController } = require("internal/web/abort");

/** @typedef {(error?: any) => void} Done */

/** @param {AsyncIterable<unknown>} source @param {any} destination @param {boolean} passesEnd */
async function pump(source, destination, passesEnd) {
  let wake = () => {};
  const onChange = () => wake();
  destination.on("drain", onChange).on("close", onChange);
  try {
    for await (const chunk of source) {
      const isFull = !destination.write(chunk) && !destination.destroyed;
      if (isFull) await new Promise((resolve) => (wake = () => resolve(undefined)));
      if (destination.destroyed) return;
    }
    if (passesEnd) destination.end();
  } finally {
    destination.off("drain", onChange).off("close", onChange);
  }
}

class Pipeline {
  /** @type {any[]} */
  #streams = [];
  #controller = new AbortController();
  #waitingFor = 0;
  /** @type {any} */
  #error;
  /** @type {unknown} */
  #result;
  #callback;
  #ignoreSignal;

  /**
   * @param {any[]} stages @param {{signal?: any, end?: boolean}} options
   * @param {(error: unknown, result: unknown) => void} callback
   */
  constructor(stages, { signal, end = true }, callback) {
    if (stages.length === 1 && Array.isArray(stages[0])) [stages] = stages;
    if (stages.length < 2)
      throw coded(TypeError, "ERR_MISSING_ARGS", 'The "streams" argument must be specified');
    const abort = () => this.#fail(new AbortError(signal));
    this.#callback = callback;
    this.#ignoreSignal = onAbort(signal, abort);
    const isBuilt = this.#expect();
    stages.reduce((source, stage, index) => {
      const isLast = index === stages.length - 1;
      if (typeof stage === "function") return this.#call(stage, source, isLast);
      if (isStream(stage) && (end || !isLast)) this.#watch(stage, !isLast, index > 0);
      if (index > 0) this.#join(source, stage, (end || !isLast) && !isStandardOutput(stage));
      return stage;
    }, undefined);
    if (signal?.aborted) abort();
    isBuilt();
  }

  /** @returns {Done} */
  #expect() {
    this.#waitingFor++;
    return (error) => {
      if (error) this.#fail(error);
      if (--this.#waitingFor > 0) return;
      this.#ignoreSignal();
      nextTick(this.#callback, this.#error, this.#result);
    };
  }

  /** @param {any} error */
  #fail(error) {
    if (!this.#error || this.#error.code === "ERR_STREAM_PREMATURE_CLOSE") this.#error = error;
    for (const stream of this.#streams.splice(0)) stream.destroy(error);
    this.#controller.abort();
  }

  /** @param {any} stream @param {boolean} readable @param {boolean} writable */
  #watch(stream, readable, writable) {
    const done = this.#expect();
    this.#streams.push(stream);
    finished(stream, { readable, writable }, (error) => {
      // A later stage that stops iterating aborts the stream; how that stage ends is what counts.
      const isLeftEarly = error instanceof AbortError && !("cause" in error) && readable;
      done(isLeftEarly ? undefined : error);
    });
  }

  /** @param {Function} stage @param {unknown} source @param {boolean} isLast */
  #call(stage, source, isLast) {
    const options = { signal: this.#controller.signal };
    const output = source === undefined ? stage(options) : stage(source, options);
    if (!isLast) return output;
    const done = this.#expect();
    const outcome = output?.[Symbol.asyncIterator] ? discardAll(output) : Promise.resolve(output);
    outcome.then((result) => {
      this.#result = result;
      done();
    }, done);
  }

  /** @param {any} source @param {any} destination @param {boolean} end */
  #join(source, destination, end) {
    if (isStream(source)) {
      source.pipe(destination, { end });
    } else {
      const done = this.#expect();
      pump(source, destination, end).then(() => done(), done);
    }
  }
}

/** @param {AsyncIterable<unknown>} source */
async function discardAll(source) {
  const iterator = source[Symbol.asyncIterator]();
  while (!(await iterator.next()).done);
}

module.exports = { Pipeline };
