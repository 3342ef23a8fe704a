// Quoting, colouring and measuring of the text that `inspect` prints.

/** @type {Record<string, string>} */
const ESCAPES = { "\b": "\\b", "\t": "\\t", "\n": "\\n", "\f": "\\f", "\r": "\\r", "\\": "\\\\" };
const NEEDS_ESCAPE = /[\p{Cc}\p{Cs}\\]/gu;
// eslint-disable-next-line no-control-regex
const TERMINAL_CODE = /\x1b\[[\d;?]*[A-Za-z]/g;
const ZERO_WIDTH = /[\p{Cc}\p{Cf}\p{Me}\p{Mn}]/u;
const DOUBLE_WIDTH =
  /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6b\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u;

/** The terminal codes that turn each style on and off. @type {Record<string, number[]>} */
const STYLES = {
  bigint: [33, 39],
  boolean: [33, 39],
  date: [35, 39],
  null: [1, 22],
  number: [33, 39],
  regexp: [31, 39],
  special: [36, 39],
  string: [32, 39],
  symbol: [32, 39],
  undefined: [90, 39],
};

/** @param {string} text @param {string} style */
function colour(text, style) {
  const codes = STYLES[style];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}

/** @param {string} text */
const uncolour = (text) => (text.includes("\x1b") ? text.replace(TERMINAL_CODE, "") : text);

/** @param {string} text */
function escape(text) {
  return text.replace(NEEDS_ESCAPE, (character) => {
    const code = character.charCodeAt(0);
    const hex = code.toString(16).padStart(2, "0");
    return ESCAPES[character] ?? (code > 0xff ? `\\u${hex}` : `\\x${hex.toUpperCase()}`);
  });
}

/** Picks the quotation mark that needs no escape, if there is one. @param {string} text */
function quote(text) {
  const escaped = escape(text);
  if (!text.includes("'")) return `'${escaped}'`;
  if (!text.includes('"')) return `"${escaped}"`;
  if (!text.includes("`") && !text.includes("${")) return `\`${escaped}\``;
  return `'${escaped.replaceAll("'", "\\'")}'`;
}

/** How many columns of a terminal `text` takes. @param {string} text */
function widthOf(text) {
  if (!/[^ -~]/.test(text)) return text.length;
  let width = 0;
  for (const character of uncolour(text).normalize()) {
    if (!ZERO_WIDTH.test(character)) width += DOUBLE_WIDTH.test(character) ? 2 : 1;
  }
  return width;
}

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

module.exports = { colour, counted, escape, quote, uncolour, widthOf };
