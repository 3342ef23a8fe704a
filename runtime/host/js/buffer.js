// Node's Buffer.
const { find, isValid } = require("binding:text");
const { INSPECT, defineHidden } = require("internal/classes");
const { CODECS, codecFor, concat, isEncoding, viewOf } = require("internal/codecs");
const { coded, expectInteger, lacking, wrongType, wrongValue } = require("internal/failures");

const MAX_LENGTH = 2 ** 31 - 1;
const SHOWN_BYTES = 50;

/** @param {string} name @param {unknown} value */
function expectBytes(name, value) {
  if (!(value instanceof Uint8Array))
    throw wrongType(name, "an instance of Buffer or Uint8Array", value);
}

/** @param {string | number | Uint8Array} value @param {string} [encoding] */
function patternOf(value, encoding) {
  if (typeof value === "string") return codecFor(encoding).encode(value);
  return value instanceof Uint8Array ? value : Uint8Array.of(value);
}

/** @param {Uint8Array} a @param {Uint8Array} b */
function compare(a, b) {
  expectBytes("buf1", a);
  expectBytes("buf2", b);
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return Math.sign((a[i] ?? -1) - (b[i] ?? -1));
}

/** The instances. Buffer itself is a function, since old code calls it. */
class Bytes extends Uint8Array {
  /** @param {string} [encoding] */
  toString(encoding, start = 0, end = this.length) {
    return codecFor(encoding).decode(viewOf(this).subarray(Math.max(start, 0), Math.max(end, 0)));
  }

  toJSON() {
    return { type: "Buffer", data: Array.from(this) };
  }

  [INSPECT]() {
    const rest = this.length - SHOWN_BYTES;
    const pairs = this.toString("hex", 0, SHOWN_BYTES).match(/../g) ?? [];
    return `<Buffer ${pairs.join(" ")}${rest > 0 ? ` ... ${rest} more byte${rest > 1 ? "s" : ""}` : ""}>`;
  }

  /** @param {number} [start] @param {number} [end] @returns {any} */
  subarray(start, end) {
    return wrap(viewOf(this).subarray(start, end));
  }

  /** Shares the memory, unlike a typed array's. @param {number} [start] @param {number} [end] */
  slice(start, end) {
    return this.subarray(start, end);
  }

  /** @param {Uint8Array} other */
  equals(other) {
    expectBytes("otherBuffer", other);
    return this.length === other.length && compare(this, other) === 0;
  }

  /** @param {Uint8Array} target @param {number[]} ranges the target's start and end, then ours */
  compare(target, ...ranges) {
    return compare(this.subarray(ranges[2], ranges[3]), target.subarray(ranges[0], ranges[1]));
  }

  /** @param {Uint8Array} target */
  copy(target, targetStart = 0, start = 0, end = this.length) {
    expectInteger("targetStart", targetStart);
    expectInteger("sourceStart", start, 0, this.length);
    const room = Math.max(target.length - targetStart, 0);
    const part = viewOf(this).subarray(start, Math.min(end, start + room));
    if (part.length > 0) target.set(part, targetStart);
    return part.length;
  }

  /** @param {string} text @param {...any} rest an offset, a length and an encoding, each optional */
  write(text, ...rest) {
    const codec = codecFor(rest.find((value) => typeof value === "string"));
    const [offset = 0, length = Infinity] = rest.filter((value) => typeof value !== "string");
    expectInteger("offset", offset, 0, this.length);
    const bytes = codec.encode(text).subarray(0, Math.min(length, this.length - offset));
    const splitsCharacters = codec === CODECS.utf8 || codec === CODECS.utf16le;
    const count = bytes.length - (splitsCharacters ? Number(codec.cutOffLength?.(bytes)) : 0);
    this.set(bytes.subarray(0, count), offset);
    return count;
  }

  /** @param {any} value @param {...any} rest a start, an end and an encoding, each optional */
  fill(value, ...rest) {
    const [start = 0, end = this.length] = rest.filter((item) => typeof item !== "string");
    const pattern = patternOf(
      value === "" ? 0 : value,
      rest.find((item) => typeof item === "string"),
    );
    if (pattern.length === 0) throw wrongValue("value", value);
    if (pattern.length === 1) return super.fill(pattern[0], start, end);
    for (let i = Number(start); i < end; i++) this[i] = pattern[(i - start) % pattern.length];
    return this;
  }

  /** @param {any} value @param {any} [from] @param {string} [encoding] */
  indexOf(value, from = 0, encoding = undefined) {
    if (typeof from === "string") [from, encoding] = [0, from];
    const rest = viewOf(this).subarray(from);
    const index = find(rest, patternOf(value, encoding));
    return index < 0 ? -1 : index + this.length - rest.length;
  }

  /** @param {any} value @param {any} [from] @param {string} [encoding] */
  lastIndexOf(value, from = this.length, encoding = undefined) {
    if (typeof from === "string") [from, encoding] = [this.length, from];
    const pattern = patternOf(value, encoding);
    let at = Math.min(from < 0 ? this.length + from : from, this.length - pattern.length);
    while (at >= 0 && !pattern.every((byte, i) => this[at + i] === byte)) at--;
    return Math.max(at, -1);
  }

  /** @param {any} value @param {any} [from] @param {string} [encoding] */
  includes(value, from, encoding) {
    return this.indexOf(value, from, encoding) >= 0;
  }
}

/** @param {Uint8Array} buffer @param {number} offset @param {number} size */
function fieldAt(buffer, offset, size) {
  if (buffer.length < size) {
    throw coded(
      RangeError,
      "ERR_BUFFER_OUT_OF_BOUNDS",
      "Attempt to access memory outside buffer bounds",
    );
  }
  expectInteger("offset", offset, 0, buffer.length - size, "and");
  return /** @type {any} */ (new DataView(buffer.buffer, buffer.byteOffset + offset, size));
}

/** Defines readUInt16LE, writeUInt16BE and the like. @param {string} type as DataView spells it */
function defineNumberMethods(type) {
  const bits = Number(type.replace(/\D+/, ""));
  const min = type.startsWith("Int") ? -(2 ** (bits - 1)) : 0;
  const names = { Float32: ["Float"], Float64: ["Double"] }[type] ?? [
    type,
    type.replace("Ui", "UI"),
  ];
  for (const order of bits === 8 ? [""] : ["LE", "BE"]) {
    /** @this {Uint8Array} */
    function read(offset = 0) {
      return fieldAt(this, offset, bits / 8)[`get${type}`](0, order === "LE");
    }
    /** @this {Uint8Array} @param {number} value */
    function write(value, offset = 0) {
      if (/^(Ui|I)/.test(type))
        expectInteger("value", Math.trunc(value) || 0, min, min + 2 ** bits - 1, "and");
      fieldAt(this, offset, bits / 8)[`set${type}`](0, value, order === "LE");
      return offset + bits / 8;
    }
    for (const name of names) {
      defineHidden(Bytes.prototype, `read${name}${order}`, read);
      defineHidden(Bytes.prototype, `write${name}${order}`, write);
    }
  }
}
"Int8 Uint8 Int16 Uint16 Int32 Uint32 BigInt64 BigUint64 Float32 Float64"
  .split(" ")
  .forEach(defineNumberMethods);

/** A Buffer on the same memory. @param {Uint8Array<any>} view */
const wrap = (view) => new Bytes(view.buffer, view.byteOffset, view.length);

/** @param {any} value @param {any} [encodingOrOffset] @param {number} [length] @returns {Bytes} */
function from(value, encodingOrOffset, length) {
  if (typeof value === "string" || value instanceof String) {
    const encoding = typeof encodingOrOffset === "string" ? encodingOrOffset : "utf8";
    return wrap(codecFor(encoding).encode(`${value}`));
  }
  if (value instanceof ArrayBuffer || value instanceof SharedArrayBuffer) {
    return wrap(new Uint8Array(value, encodingOrOffset, length));
  }
  if (typeof value === "object" && typeof value?.length === "number") return new Bytes(value);
  if (value?.type === "Buffer" && Array.isArray(value.data)) return new Bytes(value.data);
  const expected =
    "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object";
  throw wrongType("first argument", expected, value);
}

/** @param {number} size @param {unknown} [fill] @param {string} [encoding] */
function alloc(size, fill, encoding) {
  expectInteger("size", typeof size === "number" ? Math.floor(size) : size, 0, MAX_LENGTH);
  const buffer = new Bytes(size);
  return fill ? buffer.fill(fill, 0, buffer.length, encoding) : buffer;
}

/** @param {any} value @param {any} [encodingOrOffset] @param {number} [length] */
function Buffer(value, encodingOrOffset, length) {
  return typeof value === "number" ? alloc(value) : from(value, encodingOrOffset, length);
}
Object.defineProperty(Buffer, "prototype", { value: Bytes.prototype });
Object.setPrototypeOf(Buffer, Uint8Array);
defineHidden(Bytes.prototype, "constructor", Buffer);
lacking(
  Bytes.prototype,
  "Buffer.prototype",
  `swap16 swap32 swap64 readIntLE readIntBE readUIntLE
  readUIntBE readUintLE readUintBE
  writeIntLE writeIntBE writeUIntLE writeUIntBE writeUintLE writeUintBE`,
);
lacking(Buffer, "Buffer", "copyBytesFrom");

const statics = {
  from,
  alloc,
  allocUnsafe: (/** @type {number} */ size) => alloc(size),
  allocUnsafeSlow: (/** @type {number} */ size) => alloc(size),
  compare,
  isEncoding,
  isBuffer: (/** @type {unknown} */ value) => value instanceof Bytes,
  /** @param {string | {byteLength: number}} value @param {string} [encoding] */
  byteLength: (value, encoding) =>
    typeof value === "string" ? codecFor(encoding).encode(value).length : value.byteLength,
  /** @param {Uint8Array[]} list @param {number} [length] */
  concat(list, length) {
    if (!Array.isArray(list)) throw wrongType("list", "an instance of Array", list);
    list.forEach((item, index) => expectBytes(`list[${index}]`, item));
    return wrap(concat(list, length));
  },
};

module.exports = {
  Buffer: Object.assign(Buffer, statics),
  get Blob() {
    return require("internal/web/blob").Blob;
  },
  constants: { MAX_LENGTH },
  kMaxLength: MAX_LENGTH,
  isUtf8: (/** @type {ArrayBufferView} */ bytes) => isValid(viewOf(bytes)),
  atob: (/** @type {string} */ text) => require("internal/web/encoding").atob(text),
  btoa: (/** @type {string} */ text) => require("internal/web/encoding").btoa(text),
};
lacking(module.exports, "buffer", "File SlowBuffer isAscii resolveObjectURL transcode");
