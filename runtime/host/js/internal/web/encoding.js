// TextEncoder, TextDecoder, atob and btoa.
const { cutOffLength, isValid } = require("binding:text");
const { CODECS, concat, viewOf } = require("internal/codecs");
const { coded } = require("internal/failures");

const { base64, latin1, utf8, utf16le } = CODECS;

class TextEncoder {
  get encoding() {
    return "utf-8";
  }

  encode(text = "") {
    return utf8.encode(`${text}`);
  }

  /** @param {string} text @param {Uint8Array} target */
  encodeInto(text, target) {
    const fitting = utf8.encode(text).subarray(0, target.length);
    const whole = fitting.subarray(0, fitting.length - cutOffLength(fitting));
    target.set(whole);
    return { read: utf8.decode(whole).length, written: whole.length };
  }
}

class TextDecoder {
  #codec;
  #held = new Uint8Array(0);
  #isAtStart = true;

  constructor(label = "utf-8", { fatal = false, ignoreBOM = false } = {}) {
    const [, bits] = /^\s*utf-?(8|16)(?:le)?\s*$/i.exec(label) ?? [];
    if (!bits)
      throw coded(
        RangeError,
        "ERR_ENCODING_NOT_SUPPORTED",
        `The "${label}" encoding is not supported`,
      );
    this.#codec = bits === "8" ? utf8 : utf16le;
    this.encoding = bits === "8" ? "utf-8" : "utf-16le";
    this.fatal = Boolean(fatal);
    this.ignoreBOM = Boolean(ignoreBOM);
  }

  /** @param {ArrayBufferView | ArrayBuffer} input */
  decode(input = new Uint8Array(0), { stream = false } = {}) {
    const all = this.#held.length > 0 ? concat([this.#held, viewOf(input)]) : viewOf(input);
    const bytes = all.subarray(
      0,
      all.length - (stream ? Number(this.#codec.cutOffLength?.(all)) : 0),
    );
    this.#held = all.slice(bytes.length);
    const text = this.#wellFormed(bytes);
    const skipsMark = this.#isAtStart && !this.ignoreBOM && text[0] === "\ufeff";
    this.#isAtStart = !stream || (this.#isAtStart && text === "");
    return skipsMark ? text.slice(1) : text;
  }

  /** @param {Uint8Array} bytes */
  #wellFormed(bytes) {
    const isUtf8 = this.#codec === utf8;
    const text = this.#codec.decode(bytes) + (!isUtf8 && bytes.length % 2 ? "\ud800" : "");
    if (this.fatal && !(isUtf8 ? isValid(bytes) : text.isWellFormed())) {
      const message = `The encoded data was not valid for encoding ${this.encoding}`;
      throw Object.assign(new TypeError(message), { code: "ERR_ENCODING_INVALID_ENCODED_DATA" });
    }
    return text.toWellFormed();
  }
}

function invalidCharacter() {
  const { DOMException } = require("internal/web/dom_exception");
  return new DOMException("Invalid character", "InvalidCharacterError");
}

/** @param {string} text */
function btoa(text) {
  if (/[\u0100-\uffff]/.test(text)) throw invalidCharacter();
  return base64.decode(latin1.encode(`${text}`));
}

/** @param {string} text */
function atob(text) {
  const padded = `${text}`.replace(/[\t\n\f\r ]/g, "");
  const digits = padded.length % 4 === 0 ? padded.replace(/==?$/, "") : padded;
  if (digits.length % 4 === 1 || /[^A-Za-z\d+/]/.test(digits)) throw invalidCharacter();
  return latin1.decode(base64.encode(digits));
}

module.exports = { TextDecoder, TextEncoder, atob, btoa };
