// Blob.
const { describeClass } = require("internal/classes");
const { CODECS, concat, viewOf } = require("internal/codecs");
const { wrongType } = require("internal/failures");

/** Not a copy. @type {(blob: Blob) => Uint8Array<ArrayBuffer>} */
let bytesOfBlob;

/** @param {any} part */
function bytesOfPart(part) {
  if (part instanceof Blob) return bytesOfBlob(part);
  if (ArrayBuffer.isView(part) || part instanceof ArrayBuffer) return viewOf(part);
  return CODECS.utf8.encode(`${part}`);
}

class Blob {
  #bytes;
  #type;

  /** @param {any} [parts] */
  constructor(parts = [], { type = "" } = {}) {
    if (typeof parts !== "object" || !parts?.[Symbol.iterator])
      throw wrongType("sources", "a sequence", parts);
    this.#bytes = concat(Array.from(parts, bytesOfPart));
    this.#type = /[^ -~]/.test(type) ? "" : `${type}`.toLowerCase();
  }

  get size() {
    return this.#bytes.length;
  }

  get type() {
    return this.#type;
  }

  /** @param {number} [start] @param {number} [end] @param {string} [type] */
  slice(start, end, type) {
    return new Blob([this.#bytes.subarray(start, end)], { type });
  }

  async bytes() {
    return this.#bytes.slice();
  }

  async arrayBuffer() {
    return this.#bytes.slice().buffer;
  }

  async text() {
    return new (require("internal/web/encoding").TextDecoder)().decode(this.#bytes);
  }

  stream() {
    const { ReadableStream } = require("internal/web/readable_stream");
    return ReadableStream.from(this.size > 0 ? [this.#bytes.slice()] : []);
  }

  static {
    bytesOfBlob = (blob) => blob.#bytes;
  }
}
describeClass(Blob, ["size", "type"]);

module.exports = { Blob, bytesOfBlob };
