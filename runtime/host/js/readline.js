// Node's `readline`: lines from a stream. A terminal does its own line editing.
const core = require("binding:core");
const { nextTick } = require("binding:process");
const EventEmitter = require("events");
const { on } = require("internal/await_events");
const { promisifyAs } = require("internal/classes");
const { AbortError, coded, lacking, onAbort } = require("internal/failures");
const { StringDecoder } = require("string_decoder");

class Interface extends EventEmitter {
  closed = false;
  #decoder = new StringDecoder();
  #partial = "";
  #endedInReturn = false;
  /** @type {((line: string) => void) | undefined} */
  #onAnswer;
  #prompt;
  #detach;

  /** @param {any} options or the input @param {any} [destination] */
  constructor(options, destination) {
    super();
    const {
      input,
      output,
      prompt = "> ",
      signal,
    } = options.input ? options : { input: options, output: destination };
    this.input = input;
    this.output = output;
    this.#prompt = prompt;
    const listeners = Object.entries({
      data: (/** @type {Uint8Array} */ chunk) => this.write(chunk),
      end: () => this.#end(),
      error: (/** @type {unknown} */ error) => this.emit("error", error),
    });
    for (const [name, listener] of listeners) input.on(name, listener);
    if (signal?.aborted) nextTick(() => this.close());
    const ignoreSignal = onAbort(signal, () => this.close());
    this.#detach = () => {
      for (const [name, listener] of listeners) input.removeListener(name, listener);
      ignoreSignal();
    };
    input.resume();
  }

  /** Takes text as if it came from the input. @param {Uint8Array | string} chunk */
  write(chunk) {
    const text = this.#decoder.write(chunk);
    if (!text) return;
    const lines = text.slice(Number(this.#endedInReturn && text[0] === "\n")).split(/\r\n?|\n/);
    this.#endedInReturn = text.endsWith("\r");
    lines[0] = this.#partial + lines[0];
    this.#partial = lines.pop() ?? "";
    for (const line of lines) {
      const onAnswer = this.#onAnswer;
      this.#onAnswer = undefined;
      if (onAnswer) onAnswer(line);
      else this.emit("line", line);
    }
  }

  #end() {
    const last = this.#partial + this.#decoder.end();
    if (last) this.emit("line", last);
    this.close();
  }

  /** @param {string} query @param {any} [options] @param {(answer: string) => void} callback */
  question(query, options, callback = options) {
    if (this.closed) throw coded(Error, "ERR_USE_AFTER_CLOSE", "readline was closed");
    if (options?.signal?.aborted) return;
    const ignoreSignal = onAbort(options?.signal, () => (this.#onAnswer = undefined));
    if (this.input.fd === 0) core.noteQuestion(callback);
    this.#onAnswer ??= (answer) => {
      ignoreSignal();
      callback(answer);
    };
    this.resume().output?.write(query);
  }

  prompt() {
    this.resume().output?.write(this.#prompt);
  }

  getPrompt() {
    return this.#prompt;
  }

  /** @param {string} prompt */
  setPrompt(prompt) {
    this.#prompt = prompt;
  }

  pause() {
    if (!this.input.isPaused()) this.input.pause();
    return this;
  }

  resume() {
    if (!this.closed) this.input.resume();
    return this;
  }

  close() {
    if (this.closed) return;
    this.closed = true;
    this.pause().#detach();
    this.emit("close");
  }

  /** The input is paused while the loop's body is behind, so a large file takes little memory. */
  [Symbol.asyncIterator]() {
    const flow = { pause: () => this.pause(), resume: () => this.resume() };
    return on(this, "line", { close: ["close"] }, ([line]) => line, flow);
  }
}

class PromisesInterface extends Interface {
  /** @param {string} query @param {{signal?: any}} [options] */
  question(query, { signal } = {}) {
    return new Promise((resolve, reject) => {
      if (signal?.aborted) throw new AbortError(signal);
      const ignoreSignal = onAbort(signal, () => reject(new AbortError(signal)));
      super.question(query, { signal }, (answer) => {
        ignoreSignal();
        resolve(answer);
      });
    });
  }
}
promisifyAs(Interface.prototype.question, PromisesInterface.prototype.question);
lacking(Interface.prototype, "Interface.prototype", "getCursorPos");

/** @param {typeof Interface} Type */
const exportsFor = (Type) => ({
  Interface: Type,
  createInterface: (/** @type {any} */ options, /** @type {any} */ output) =>
    new Type(options, output),
});

const promises = lacking(exportsFor(PromisesInterface), "readline/promises", "Readline");

module.exports = { ...exportsFor(Interface), promises };
lacking(
  module.exports,
  "readline",
  "clearLine clearScreenDown cursorTo emitKeypressEvents moveCursor",
);
