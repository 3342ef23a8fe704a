// URLSearchParams.
const { INSPECT, PairList, defineHidden, mixIn } = require("internal/classes");
const { decode, encode } = require("internal/web/percent");

/** @param {string} query @returns {string[][]} */
function parse(query) {
  return query
    .split("&")
    .filter(Boolean)
    .map((field) => {
      const [name, ...value] = field.replaceAll("+", " ").split("=");
      return [decode(name), decode(value.join("="))];
    });
}

/** @param {any} init @returns {string[][]} */
function pairsOf(init) {
  if (Object(init) !== init) return parse(`${init}`.replace(/^\?/, ""));
  return Array.from(
    init[Symbol.iterator] ? init : Object.entries(init),
    (/** @type {any} */ pair) => {
      const items = Array.from(pair, (item) => `${item}`.toWellFormed());
      if (items.length !== 2)
        throw new TypeError("Each query pair must be an iterable [name, value] tuple");
      return items;
    },
  );
}

/** Ties parameters to a URL: sets them from its query, and names who hears of changes.
 * @type {(params: URLSearchParams, query: string, onChange: () => void) => void} */
let bindParams;

class URLSearchParams {
  #pairs;
  #onChange = () => {};

  /** @param {unknown} init */
  constructor(init = "") {
    this.#pairs = pairsOf(init);
  }

  get size() {
    return this.#pairs.length;
  }

  /** @param {unknown} name @param {unknown} value */
  append(name, value) {
    this.#pairs.push([`${name}`, `${value}`]);
    this.#onChange();
  }

  /** @param {unknown} name @param {unknown} [value] */
  delete(name, value) {
    this.#pairs = this.#pairs.filter((pair) => !isMatch(pair, name, value));
    this.#onChange();
  }

  /** @param {unknown} name */
  get(name) {
    return this.getAll(name)[0] ?? null;
  }

  /** @param {unknown} name */
  getAll(name) {
    return this.#pairs.filter((pair) => isMatch(pair, name)).map((pair) => pair[1]);
  }

  /** @param {unknown} name @param {unknown} [value] */
  has(name, value) {
    return this.#pairs.some((pair) => isMatch(pair, name, value));
  }

  /** @param {unknown} name @param {unknown} value */
  set(name, value) {
    const first = this.#pairs.find((pair) => isMatch(pair, name));
    if (!first) return this.append(name, value);
    first[1] = `${value}`;
    this.#pairs = this.#pairs.filter((pair) => pair === first || !isMatch(pair, name));
    this.#onChange();
  }

  sort() {
    this.#pairs.sort(([a], [b]) => Number(a > b) - Number(a < b));
    this.#onChange();
  }

  *entries() {
    for (let i = 0; i < this.#pairs.length; i++) yield [...this.#pairs[i]];
  }

  toString() {
    return this.#pairs
      .map((pair) => pair.map(encode.form).join("="))
      .join("&")
      .replaceAll(" ", "+");
  }

  /** @param {number} _depth @param {object} options @param {Function} inspect */
  [INSPECT](_depth, options, inspect) {
    const entries = this.#pairs.map((pair) =>
      pair.map((text) => inspect(text, options)).join(" => "),
    );
    if (entries.length === 0) return "URLSearchParams {}";
    const isLong = entries.join(", ").length > 80;
    return `URLSearchParams {${isLong ? "\n  " : " "}${entries.join(isLong ? ",\n  " : ", ")} }`;
  }

  static {
    bindParams = (params, query, onChange) => {
      params.#pairs = parse(query);
      params.#onChange = onChange;
    };
  }
}
defineHidden(URLSearchParams.prototype, Symbol.toStringTag, "URLSearchParams");
mixIn(URLSearchParams.prototype, PairList);

/** @param {string[]} pair @param {unknown} name @param {unknown} [value] */
const isMatch = (pair, name, value) =>
  pair[0] === `${name}` && (value === undefined || pair[1] === `${value}`);

module.exports = { URLSearchParams, bindParams };
