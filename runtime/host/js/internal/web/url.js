// URL and URLSearchParams: the package whatwg-url, with Node's errors and Node's way of printing.
const { INSPECT, defineHidden, describeClass } = require("internal/classes");
const { URL: StandardURL, URLSearchParams, percentDecodeString } = require("internal/whatwg-url");

/** @param {unknown} input @param {unknown} [base] */
function invalidUrl(input, base) {
  const details = { input: `${input}`, ...(base !== undefined && { base: `${base}` }) };
  return Object.assign(new TypeError("Invalid URL"), { code: "ERR_INVALID_URL" }, details);
}

class URL extends StandardURL {
  /** @param {unknown} input @param {unknown} [base] */
  constructor(input, base) {
    const texts = base === undefined ? [`${input}`] : [`${input}`, `${base}`];
    try {
      super(...texts);
    } catch {
      throw invalidUrl(texts[0], texts[1]);
    }
  }

  /** @param {unknown} input @param {unknown} [base] */
  static parse(input, base) {
    try {
      return new URL(input, base);
    } catch (/** @type {any} */ error) {
      if (error?.code === "ERR_INVALID_URL") return null;
      throw error;
    }
  }
}

// As on Node, the members are on URL's own prototype.
/** @type {any} */
const members = Object.getOwnPropertyDescriptors(StandardURL.prototype);
const { href, searchParams } = members;
delete members.constructor;
Object.defineProperties(URL.prototype, {
  ...members,
  href: {
    ...href,
    set(value) {
      href.set.call(this, new URL(value).href);
    },
  },
  searchParams: {
    ...searchParams,
    get() {
      const params = searchParams.get.call(this);
      // The package keeps them under a symbol, which must not make equal URLs differ.
      for (const key of Object.getOwnPropertySymbols(this)) {
        Object.defineProperty(this, key, { enumerable: false });
      }
      return params;
    },
  },
});
describeClass(
  URL,
  "href origin protocol username password host hostname port pathname search searchParams hash".split(
    " ",
  ),
);

/** @this {Iterable<string[]>} @param {number} _depth @param {object} options @param {Function} inspect */
function showParams(_depth, options, inspect) {
  const entries = [...this].map((pair) => pair.map((text) => inspect(text, options)).join(" => "));
  if (entries.length === 0) return "URLSearchParams {}";
  const isLong = entries.join(", ").length > 80;
  return `URLSearchParams {${isLong ? "\n  " : " "}${entries.join(isLong ? ",\n  " : ", ")} }`;
}
defineHidden(URLSearchParams.prototype, INSPECT, showParams);

module.exports = { URL, URLSearchParams, percentDecode: percentDecodeString };
