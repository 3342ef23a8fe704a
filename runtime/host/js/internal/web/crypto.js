// The global `crypto`: random values, and `subtle.digest`.
const binding = require("binding:crypto");
const core = require("binding:core");
const { describeClass } = require("internal/classes");
const { CODECS, viewOf } = require("internal/codecs");
const { bytesOf, newState } = require("internal/crypto/inputs");
const { lacking } = require("internal/failures");
const { DOMException } = require("internal/web/dom_exception");

const MAX_RANDOM_BYTES = 65536;

class SubtleCrypto {
  /** @param {any} algorithm @param {unknown} data */
  async digest(algorithm, data) {
    const name = `${algorithm?.name ?? algorithm}`;
    if (!/^sha-(1|256|384|512)$/i.test(name))
      throw new DOMException("Unrecognized algorithm name", "NotSupportedError");
    const state = newState(name);
    state.update(bytesOf("data", data));
    return await new Promise((resolve) => core.post(core.POLL, resolve, state.digest().buffer));
  }
}
describeClass(SubtleCrypto);
lacking(
  SubtleCrypto.prototype,
  "crypto.subtle",
  "decrypt deriveBits deriveKey encrypt exportKey generateKey importKey sign unwrapKey verify wrapKey",
);

class Crypto {
  subtle = new SubtleCrypto();

  /** @param {any} array */
  getRandomValues(array) {
    if (!ArrayBuffer.isView(array) || !/int/i.test(Reflect.get(array, Symbol.toStringTag))) {
      const message = "The data argument must be an integer-type TypedArray";
      throw new DOMException(message, "TypeMismatchError");
    }
    if (array.byteLength > MAX_RANDOM_BYTES)
      throw new DOMException("The requested length exceeds 65,536 bytes", "QuotaExceededError");
    binding.fillRandomly(viewOf(array));
    return array;
  }

  randomUUID() {
    const bytes = new Uint8Array(16);
    binding.fillRandomly(bytes);
    bytes[6] = (bytes[6] & 0x0f) | 0x40; // version 4
    bytes[8] = (bytes[8] & 0x3f) | 0x80; // the variant of RFC 9562
    return CODECS.hex.decode(bytes).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  }
}
describeClass(Crypto);

module.exports = { crypto: new Crypto() };
