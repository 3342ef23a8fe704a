// Checks the arguments of `fs`, and brings them to the forms that the system calls take.
const { constants } = require("binding:fs");
const { decodeName } = require("binding:text");
const { codecFor, isEncoding, viewOf } = require("internal/codecs");
const { expectInteger, wrongType, wrongValue } = require("internal/failures");

const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND, O_SYNC } = constants;

/** Bytes that are not UTF-8 are kept, as `decodeName` has them. @param {any} path @returns {string} */
function pathOf(path, name = "path") {
  if (path instanceof Uint8Array) path = decodeName(path);
  else if (typeof path === "string") path = path.toWellFormed();
  else if (path?.href && path.protocol) path = require("url").fileURLToPath(path);
  if (typeof path !== "string")
    throw wrongType(name, "of type string or an instance of Buffer or URL", path);
  if (path.includes("\0")) {
    throw wrongValue(name, path, "must be a string, Uint8Array, or URL without null bytes");
  }
  return path;
}

/** @param {any} fd */
function descriptorOf(fd) {
  expectInteger("fd", fd, 0, 2 ** 31 - 1);
  return fd;
}

/** @param {string | number} flags such as "wx+" */
function flagsOf(flags) {
  if (typeof flags === "number") return flags;
  if (!/^(rs?|sr|wx?|xw|a[xs]?|[xs]a)\+?$/.test(flags)) throw wrongValue("flags", flags);
  const bit = (/** @type {string} */ letter, /** @type {number} */ value) =>
    flags.includes(letter) ? value : 0;
  const access = bit("+", O_RDWR) || (flags.includes("r") ? O_RDONLY : O_WRONLY);
  return (
    access |
    bit("w", O_CREAT | O_TRUNC) |
    bit("a", O_CREAT | O_APPEND) |
    bit("x", O_EXCL) |
    bit("s", O_SYNC)
  );
}

/** @param {any} mode a number, or octal digits */
function modeOf(mode) {
  if (typeof mode === "string" && /^[0-7]+$/.test(mode)) return parseInt(mode, 8);
  expectInteger("mode", mode, 0, 2 ** 32 - 1);
  return mode;
}

/** @param {any} options or just an encoding @returns {any} */
function optionsOf(options) {
  if (typeof options === "string") options = { encoding: options };
  options ??= {};
  if (typeof options !== "object")
    throw wrongType("options", "one of type string or object", options);
  const { encoding } = options;
  if (encoding && encoding !== "buffer" && !isEncoding(encoding)) {
    throw wrongValue("encoding", encoding, "is invalid encoding");
  }
  return options;
}

/** @param {unknown} data @param {string} [encoding] */
function bytesOf(data, encoding, name = "data") {
  if (typeof data === "string") return codecFor(encoding).encode(data);
  if (ArrayBuffer.isView(data)) return viewOf(data);
  throw wrongType(name, "of type string or an instance of Buffer, TypedArray, or DataView", data);
}

/** -1 stands for wherever the descriptor is. @param {unknown} position */
function positionOf(position) {
  const number =
    typeof position === "bigint" || typeof position === "number" ? Number(position) : -1;
  expectInteger("position", number, -1);
  return number;
}

/**
 * The part of a buffer to read into or write from, and the place in the file.
 * @param {Uint8Array} bytes @param {any[]} rest an offset, a length and a position, or an object of them
 * @returns {[Uint8Array, number]}
 */
function rangeOf(bytes, [first, ...others]) {
  const given =
    typeof first === "object" && first
      ? first
      : { offset: first, length: others[0], position: others[1] };
  const offset = given.offset ?? 0;
  expectInteger("offset", offset, 0, bytes.length);
  const length = given.length ?? bytes.length - offset;
  expectInteger("length", length, 0, bytes.length - offset);
  return [bytes.subarray(offset, offset + length), positionOf(given.position)];
}

module.exports = { bytesOf, descriptorOf, flagsOf, modeOf, optionsOf, pathOf, positionOf, rangeOf };
