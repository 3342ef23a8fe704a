// Decodes chunks of bytes without splitting a character.
const { codecFor, concat, viewOf } = require("internal/codecs");

class StringDecoder {
  #codec;
  #held = new Uint8Array(0);

  /** @param {string} [encoding] */
  constructor(encoding) {
    this.#codec = codecFor(encoding);
    this.encoding = this.#codec.name;
  }

  /** @param {ArrayBufferView | string} chunk */
  write(chunk) {
    if (typeof chunk === "string") return chunk;
    const bytes = this.#held.length > 0 ? concat([this.#held, viewOf(chunk)]) : viewOf(chunk);
    const end = bytes.length - (this.#codec.cutOffLength?.(bytes) ?? 0);
    this.#held = bytes.slice(end);
    return this.#codec.decode(bytes.subarray(0, end));
  }

  /** @param {ArrayBufferView | string} [chunk] */
  end(chunk = "") {
    const text = this.write(chunk) + this.#codec.decode(this.#held);
    this.#held = new Uint8Array(0);
    return text;
  }
}

module.exports = { StringDecoder };
