// Node's `querystring`, which the legacy URL parser needs.
const { CODECS } = require("internal/codecs");

/** What is not a valid escape stays as it is. @param {string} text */
const unescape = (text) =>
  text.replace(/(%[\da-f]{2})+/gi, (run) => CODECS.utf8.decode(CODECS.hex.encode(run.replaceAll("%", ""))));

/** @param {unknown} text @param {string} [separator] @param {string} [equals] @param {any} [options] */
function parse(text, separator, equals, { maxKeys = 1000, decodeURIComponent: decode = unescape } = {}) {
  const query = Object.create(null);
  if (typeof text !== "string") return query;
  equals ||= "=";
  for (const pair of text.split(separator || "&", maxKeys || undefined).filter(Boolean)) {
    const [first, ...rest] = pair.replaceAll("+", "%20").split(equals);
    const [name, value] = [decode(first), decode(rest.join(equals))];
    if (Array.isArray(query[name])) query[name].push(value);
    else query[name] = name in query ? [query[name], value] : value;
  }
  return query;
}

/** @param {unknown} value */
const textOf = (value) =>
  ["string", "bigint", "boolean"].includes(typeof value) || Number.isFinite(value) ? `${value}` : "";

/** @param {unknown} query @param {string} [separator] @param {string} [equals] @param {any} [options] */
function stringify(query, separator, equals, { encodeURIComponent: encode = encodeURIComponent } = {}) {
  if (typeof query !== "object" || query === null) return "";
  return Object.entries(query)
    .flatMap(([name, values]) =>
      [values].flat().map((value) => encode(name) + (equals || "=") + encode(textOf(value))),
    )
    .join(separator || "&");
}

module.exports = { decode: parse, encode: stringify, escape: encodeURIComponent, parse, stringify, unescape };
