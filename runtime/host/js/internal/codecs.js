// Text to bytes and back, in each of Node's encodings.
const utf8 = require("binding:text");

/**
 * @typedef {object} Codec
 * @property {string} name
 * @property {(text: string) => Uint8Array<ArrayBuffer>} encode
 * @property {(bytes: Uint8Array) => string} decode
 * @property {(bytes: Uint8Array) => number} [cutOffLength] the last bytes that need more after them
 */

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const BASE64_URL = `${BASE64.slice(0, -2)}-_`;
const SEXTETS = new Int8Array(256).fill(-1);
for (let i = 0; i < 64; i++) SEXTETS[BASE64.charCodeAt(i)] = SEXTETS[BASE64_URL.charCodeAt(i)] = i;

/** @param {Uint8Array | Uint16Array} codes */
function fromCodes(codes) {
  const step = 8192; // a call takes only so many arguments
  let text = "";
  for (let i = 0; i < codes.length; i += step) {
    text += Reflect.apply(String.fromCharCode, null, codes.subarray(i, i + step));
  }
  return text;
}

/** @template {Uint8Array | Uint16Array} T @param {string} text @param {T} codes */
function toCodes(text, codes) {
  for (let i = 0; i < text.length; i++) codes[i] = text.charCodeAt(i);
  return codes;
}

/** @param {Uint8Array} bytes @param {string} alphabet */
function toBase64(bytes, alphabet) {
  const codes = new Uint8Array(Math.ceil((bytes.length * 4) / 3));
  for (let i = 0; i < codes.length; i++) {
    const at = Math.floor((i * 3) / 4);
    const pair = (bytes[at] << 8) | bytes[at + 1];
    codes[i] = alphabet.charCodeAt((pair >> (10 - ((i * 6) % 8))) & 63);
  }
  return fromCodes(codes);
}

/** Takes both alphabets, and skips other characters. @param {string} text */
function fromBase64(text) {
  const bytes = new Uint8Array(Math.floor((text.length * 3) / 4));
  let length = 0;
  for (let i = 0, bits = 0, held = 0; i < text.length && text[i] !== "="; i++) {
    const sextet = SEXTETS[text.charCodeAt(i) & 255];
    if (sextet < 0) continue;
    bits = (bits << 6) | sextet;
    held += 6;
    if (held >= 8) bytes[length++] = bits >> (held -= 8);
  }
  return bytes.slice(0, length);
}

/** Stops at the first pair that is no number. @param {string} text */
function fromHex(text) {
  const end = text.search(/[^\da-f]|$/i);
  return Uint8Array.from({ length: end >> 1 }, (_, i) => parseInt(text.substr(i * 2, 2), 16));
}

/** @param {string} text */
const fromLatin1 = (text) => toCodes(text, new Uint8Array(text.length));

/** @type {Record<string, Codec>} */
const CODECS = {
  utf8: {
    name: "utf8",
    encode: (text) => utf8.encode(text.toWellFormed()),
    decode: utf8.decode,
    cutOffLength: utf8.cutOffLength,
  },
  utf16le: {
    name: "utf16le",
    encode: (text) => new Uint8Array(toCodes(text, new Uint16Array(text.length)).buffer),
    decode: (bytes) =>
      fromCodes(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
    cutOffLength(bytes) {
      const odd = bytes.length % 2;
      const endsInLeadSurrogate = (bytes[bytes.length - odd - 1] & 0xfc) === 0xd8;
      return odd + (endsInLeadSurrogate ? 2 : 0);
    },
  },
  latin1: { name: "latin1", encode: fromLatin1, decode: fromCodes },
  ascii: {
    name: "ascii",
    encode: fromLatin1,
    decode: (bytes) => fromCodes(bytes.map((b) => b & 127)),
  },
  hex: {
    name: "hex",
    encode: fromHex,
    decode: (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""),
  },
  base64: {
    name: "base64",
    encode: fromBase64,
    decode: (bytes) => toBase64(bytes, BASE64).padEnd(Math.ceil(bytes.length / 3) * 4, "="),
    cutOffLength: (bytes) => bytes.length % 3,
  },
  base64url: {
    name: "base64url",
    encode: fromBase64,
    decode: (bytes) => toBase64(bytes, BASE64_URL),
    cutOffLength: (bytes) => bytes.length % 3,
  },
};

const BY_NAME = new Map([
  ...Object.entries(CODECS),
  ["utf-8", CODECS.utf8],
  ["binary", CODECS.latin1],
  ["utf-16le", CODECS.utf16le],
  ["ucs2", CODECS.utf16le],
  ["ucs-2", CODECS.utf16le],
]);

/** @param {unknown} encoding */
const isEncoding = (encoding) =>
  typeof encoding === "string" && BY_NAME.has(encoding.toLowerCase());

/** UTF-8 if none is named. @param {string | null} [encoding] */
function codecFor(encoding) {
  const codec = encoding ? BY_NAME.get(`${encoding}`.toLowerCase()) : CODECS.utf8;
  if (codec) return codec;
  const { coded } = require("internal/failures");
  throw coded(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${encoding}`);
}

/** The bytes of a view or a buffer, not copied. @param {ArrayBufferView | ArrayBufferLike} source */
function viewOf(source) {
  if (!ArrayBuffer.isView(source)) return new Uint8Array(source);
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}

/** @param {Uint8Array[]} chunks */
function concat(chunks, length = chunks.reduce((sum, chunk) => sum + chunk.length, 0)) {
  const joined = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    if (at >= length) break;
    joined.set(at + chunk.length > length ? chunk.subarray(0, length - at) : chunk, at);
    at += chunk.length;
  }
  return joined;
}

module.exports = { CODECS, codecFor, concat, isEncoding, viewOf };
