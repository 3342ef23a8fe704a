// What the functions of `crypto` take and give.
const { newHash } = require("binding:crypto");
const { Buffer } = require("buffer");
const { codecFor, isEncoding, viewOf } = require("internal/codecs");
const { coded, expectType, notProvided, wrongType } = require("internal/failures");

const HASHES = ["md5", "ripemd160", "sha1", "sha224", "sha256", "sha384", "sha512"];
const HASHES_OF_NODE_ONLY = /^(sha3-|sha-?512[-/]|shake|blake2|sm3)/;

/** @param {string} name @param {any} value */
function bytesOf(name, value) {
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return viewOf(value);
  throw wrongType(name, "an instance of ArrayBuffer, Buffer, TypedArray, or DataView", value);
}

/** @param {string} name @param {any} value @param {string} [encoding] */
function dataOf(name, value, encoding) {
  if (ArrayBuffer.isView(value)) return viewOf(value);
  if (typeof value === "string")
    return codecFor(isEncoding(encoding) ? encoding : "utf8").encode(value);
  throw wrongType(name, "of type string or an instance of Buffer, TypedArray, or DataView", value);
}

/** @param {Uint8Array<ArrayBuffer>} bytes @param {string} [encoding] */
const encoded = (bytes, encoding) =>
  isEncoding(encoding) ? codecFor(encoding).decode(bytes) : Buffer.from(bytes.buffer);

/** @param {string} algorithm @param {Uint8Array} [key] for an HMAC */
function newState(algorithm, key) {
  expectType(key ? "hmac" : "algorithm", "string", algorithm);
  const name = algorithm.toLowerCase().replace(/^rsa-|(?<=^sha)2?-(?=\d+$)/, "");
  if (HASHES.includes(name)) return newHash(name.toUpperCase(), key);
  if (HASHES_OF_NODE_ONLY.test(name)) throw notProvided(`the hash ${algorithm}`);
  if (key) throw coded(TypeError, "ERR_CRYPTO_INVALID_DIGEST", `Invalid digest: ${algorithm}`);
  throw new Error("Digest method not supported");
}

module.exports = { HASHES, bytesOf, dataOf, encoded, newState };
