// URL. As the standard has it, a setter ignores a value that is not valid.
const { describeClass } = require("internal/classes");
const { encode } = require("internal/web/percent");
const { URLSearchParams, bindParams } = require("internal/web/search_params");
const {
  DEFAULT_PORTS,
  parseHost,
  parsePath,
  parsePort,
  parseQuery,
  parseUrl,
} = require("internal/web/url_parser");

/** @param {unknown} input @param {unknown} [base] */
function tryParse(input, base) {
  if (base === undefined) return parseUrl(`${input}`);
  const baseParts = parseUrl(`${base}`);
  return baseParts && parseUrl(`${input}`, baseParts);
}

/** @param {unknown} input @param {unknown} [base] */
function parse(input, base) {
  const parts = tryParse(input, base);
  if (parts) return parts;
  const details = {
    code: "ERR_INVALID_URL",
    input: `${input}`,
    ...(base !== undefined && { base: `${base}` }),
  };
  throw Object.assign(new TypeError("Invalid URL"), details);
}

class URL {
  #parts;
  #params = new URLSearchParams();

  /** @param {unknown} input @param {unknown} [base] */
  constructor(input, base) {
    this.#parts = parse(input, base);
    this.#updateParams();
  }

  /** @param {unknown} input @param {unknown} [base] */
  static canParse(input, base) {
    return tryParse(input, base) !== undefined;
  }

  /** @param {unknown} input @param {unknown} [base] */
  static parse(input, base) {
    return URL.canParse(input, base) ? new URL(input, base) : null;
  }

  #updateParams() {
    bindParams(this.#params, this.#parts.query ?? "", () => {
      this.#parts.query = this.#params.toString() || null;
    });
  }

  get #takesCredentials() {
    return Boolean(this.#parts.host) && this.#parts.scheme !== "file";
  }

  get href() {
    const { username, password, host, path, query, fragment } = this.#parts;
    const credentials = username || password ? `${username}${password && `:${password}`}@` : "";
    const authority =
      host === null ? (path.startsWith("//") ? "/." : "") : `//${credentials}${this.host}`;
    const end = `${query === null ? "" : `?${query}`}${fragment === null ? "" : `#${fragment}`}`;
    return `${this.protocol}${authority}${path}${end}`;
  }

  set href(value) {
    this.#parts = parse(value);
    this.#updateParams();
  }

  get origin() {
    return DEFAULT_PORTS.get(this.#parts.scheme) ? `${this.protocol}//${this.host}` : "null";
  }

  get protocol() {
    return `${this.#parts.scheme}:`;
  }

  set protocol(value) {
    const [, scheme] = /^([a-z][a-z\d+.-]*)(:|$)/.exec(`${value}`.toLowerCase()) ?? [];
    if (!scheme || DEFAULT_PORTS.has(scheme) !== DEFAULT_PORTS.has(this.#parts.scheme)) return;
    if (this.#parts.host === "" && DEFAULT_PORTS.has(scheme)) return;
    this.#parts = parseUrl(scheme + this.href.slice(this.#parts.scheme.length)) ?? this.#parts;
  }

  get username() {
    return this.#parts.username;
  }

  set username(value) {
    if (this.#takesCredentials) this.#parts.username = encode.userinfo(`${value}`);
  }

  get password() {
    return this.#parts.password;
  }

  set password(value) {
    if (this.#takesCredentials) this.#parts.password = encode.userinfo(`${value}`);
  }

  get host() {
    return this.port ? `${this.hostname}:${this.port}` : this.hostname;
  }

  set host(value) {
    const [, name, port] = /^(\[.*\]|[^:/?#]*)(?::(\d+))?/.exec(`${value}`) ?? [];
    this.hostname = name;
    if (port && parseHost(name, this.#parts.scheme)) this.port = port;
  }

  get hostname() {
    return this.#parts.host ?? "";
  }

  set hostname(value) {
    const host = parseHost(`${value}`.split(/[/?#]/)[0], this.#parts.scheme);
    if (host !== undefined && !this.#parts.isOpaque) this.#parts.host = host;
  }

  get port() {
    return this.#parts.port;
  }

  set port(value) {
    const port = parsePort(`${value}`.replace(/(?<=\d)\D.*/, ""), this.#parts.scheme);
    if (port !== undefined && this.#takesCredentials) this.#parts.port = port;
  }

  get pathname() {
    return this.#parts.path;
  }

  set pathname(value) {
    if (!this.#parts.isOpaque)
      this.#parts.path = parsePath(`${value}`.replace(/^(?=[^/\\])/, "/"), this.#parts.scheme);
  }

  get search() {
    return this.#parts.query ? `?${this.#parts.query}` : "";
  }

  set search(value) {
    const text = `${value}`;
    this.#parts.query = text ? parseQuery(text.replace(/^\?/, ""), this.#parts.scheme) : null;
    this.#updateParams();
  }

  get searchParams() {
    return this.#params;
  }

  get hash() {
    return this.#parts.fragment ? `#${this.#parts.fragment}` : "";
  }

  set hash(value) {
    this.#parts.fragment = `${value}` ? encode.fragment(`${value}`.replace(/^#/, "")) : null;
  }

  toString() {
    return this.href;
  }

  toJSON() {
    return this.href;
  }
}
describeClass(
  URL,
  "href origin protocol username password host hostname port pathname search searchParams hash".split(
    " ",
  ),
);

module.exports = { URL };
