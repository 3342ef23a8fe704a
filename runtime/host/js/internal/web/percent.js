// Percent-encoding, by the sets of the URL Standard.
const { CODECS } = require("internal/codecs");

const { latin1, utf8 } = CODECS;

/** @param {string} extra the printable characters to encode, as for a character class */
function encoder(extra) {
  const pattern = new RegExp(`(?:[^ -~]|[${extra}])+`, "g");
  /** @param {number} byte */
  const escape = (byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  return (/** @type {string} */ text) =>
    text.replace(pattern, (run) => Array.from(utf8.encode(run), escape).join(""));
}

/** Leaves alone a "%" that starts no escape. @param {string} text */
function decodeBytes(text) {
  const bytes = latin1
    .decode(utf8.encode(text))
    .replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  return latin1.encode(bytes);
}

/** @param {string} text */
const decode = (text) =>
  text.includes("%") ? utf8.decode(decodeBytes(text)) : text.toWellFormed();

const encode = {
  opaque: encoder(""),
  fragment: encoder(' "<>`'),
  query: encoder(' "#<>'),
  specialQuery: encoder(" \"#<>'"),
  path: encoder(' "#<>?`{}'),
  userinfo: encoder(' "#<>?`{}/:;=@[\\\\\\]^|'),
  form: encoder("!-)+,/:-@[-^`{-~"),
};

module.exports = { decode, decodeBytes, encode };
