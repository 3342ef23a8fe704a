// Headers.
const { PairList, describeClass, mixIn } = require("internal/classes");

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

/** @param {unknown} name */
function keyOf(name) {
  if (!TOKEN.test(`${name}`)) throw new TypeError(`"${name}" is an invalid header name.`);
  return `${name}`.toLowerCase();
}

/** @param {unknown} value */
function checked(value) {
  const text = `${value}`.replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, "");
  if (/[\0\n\r\u0100-\uffff]/.test(text))
    throw new TypeError(`"${text}" is an invalid header value.`);
  return text;
}

class Headers {
  /** @type {Map<string, string[]>} */
  #values = new Map();

  /** @param {any} init */
  constructor(init = {}) {
    for (const [name, value] of init[Symbol.iterator] ? init : Object.entries(init))
      this.append(name, value);
  }

  /** @param {unknown} name @param {unknown} value */
  append(name, value) {
    this.#values.set(keyOf(name), [...(this.#values.get(keyOf(name)) ?? []), checked(value)]);
  }

  /** @param {unknown} name @param {unknown} value */
  set(name, value) {
    this.#values.set(keyOf(name), [checked(value)]);
  }

  /** @param {unknown} name */
  delete(name) {
    this.#values.delete(keyOf(name));
  }

  /** @param {unknown} name */
  get(name) {
    return this.#values.get(keyOf(name))?.join(keyOf(name) === "cookie" ? "; " : ", ") ?? null;
  }

  /** @param {unknown} name */
  has(name) {
    return this.#values.has(keyOf(name));
  }

  getSetCookie() {
    return [...(this.#values.get("set-cookie") ?? [])];
  }

  *entries() {
    for (const name of [...this.#values.keys()].sort()) {
      for (const value of name === "set-cookie" ? this.getSetCookie() : [this.get(name)])
        yield [name, `${value}`];
    }
  }
}
mixIn(Headers.prototype, PairList);
describeClass(Headers, Object.fromEntries);

module.exports = { Headers, TOKEN };
