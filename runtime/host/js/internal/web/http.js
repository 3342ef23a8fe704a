// An HTTP request with its redirects, for `fetch` and XMLHttpRequest. Each event comes as a task.
const core = require("binding:core");
const curl = require("binding:curl");
const { newParser } = require("binding:http_parser");
const { CODECS } = require("internal/codecs");
const { decodersFor } = require("internal/web/content_coding");
const { Headers, TOKEN } = require("internal/web/headers");
const { URL, percentDecode } = require("internal/web/url");

const MAX_HEAD_SIZE = (core.model === "browser" ? 256 : 16) * 1024;
const MAX_REDIRECTS = 20;
const REDIRECTS = [301, 302, 303, 307, 308];
/** They describe the connection and the framing, which are libcurl's to decide. */
const RESERVED_HEADERS = ["content-length", "expect", "host", "transfer-encoding"];

/**
 * @typedef {object} Outgoing
 * @property {string} method
 * @property {InstanceType<typeof URL>} url
 * @property {InstanceType<typeof Headers>} headers
 * @property {Uint8Array | null} body
 * @property {boolean} [isStreamed] whether the body came from a stream, and may not be sent again
 * @property {string} redirect "follow", "manual" or "error"
 *
 * @typedef {{status: number, statusText: string, headers: InstanceType<typeof Headers>}} Head
 *
 * @typedef {object} Receiver
 * @property {(head: Head & {url: string, redirected: boolean}) => void} head
 * @property {(bytes: Uint8Array) => void} data
 * @property {() => void} end
 * @property {(cause: Error) => void} error
 */

/** @param {unknown} method */
function methodOf(method) {
  if (!TOKEN.test(`${method}`)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  if (/^(connect|trace|track)$/i.test(`${method}`))
    throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return `${method}`.replace(/^(delete|get|head|options|post|put)$/i, (name) => name.toUpperCase());
}

/** "Name:" has libcurl leave out a header of its own, and "Name;" send an empty one. @param {Outgoing} request */
function headerBlock({ url, headers, body }) {
  const given = [...headers.entries()].filter(([name]) => !RESERVED_HEADERS.includes(name));
  const lines = [
    ...given.map(([name, value]) => (value ? `${name}: ${value}` : `${name};`)),
    "expect:",
  ];
  if (body && !headers.has("content-type")) lines.push("content-type:");
  if (!headers.has("user-agent")) lines.push("user-agent: unwait");
  // A range of a compressed body could not be decoded.
  const codings = url.protocol === "https:" ? "br, gzip, deflate" : "gzip, deflate";
  if (!headers.has("accept-encoding"))
    lines.push(`accept-encoding: ${headers.has("range") ? "identity" : codings}`);
  return CODECS.latin1.encode(lines.map((line) => `${line}\0`).join(""));
}

/** libcurl takes heads that Node refuses, such as one with two lengths.
 * @param {Uint8Array} bytes @returns {Head} */
function parseHead(bytes) {
  // Unlike Node's `http`, its `fetch` bears with a field whose name has a space.
  const text = CODECS.latin1.decode(bytes).replace(/\n[^\s:]+ [^:\n]*:.*\r/g, "");
  const parser = newParser(false, MAX_HEAD_SIZE);
  const { head, status, code, reason } = parser.parse(CODECS.latin1.encode(text), true);
  if (code || head === undefined) throw require("internal/web/causes").protocolError(code, reason);
  const [statusText, ...fields] = head.split("\n");
  const headers = new Headers();
  for (let i = 0; i < fields.length; i += 2) headers.append(fields[i], fields[i + 1]);
  return { status, statusText, headers };
}

/** @param {Outgoing} request @param {Head} head @returns {Outgoing} */
function redirected(request, { status, headers: answer }) {
  const location = CODECS.utf8.decode(CODECS.latin1.encode(`${answer.get("location")}`));
  const url = new URL(location, request.url);
  if (!/^https?:$/.test(url.protocol)) throw new Error("URL scheme must be a HTTP(S) scheme");
  if (url.username || url.password)
    throw new Error('cross origin not allowed for request mode "cors"');
  if (request.isStreamed && status !== 303)
    throw new Error("a body that came from a stream cannot be sent again");
  const headers = new Headers(request.headers);
  if (url.origin !== request.url.origin) {
    for (const name of ["authorization", "cookie", "proxy-authorization"]) headers.delete(name);
  }
  const becomesGet =
    status === 303 ? request.method !== "HEAD" : status <= 302 && request.method === "POST";
  if (!becomesGet) return { ...request, url, headers };
  for (const name of ["encoding", "language", "location", "type"])
    headers.delete(`content-${name}`);
  return { ...request, url, headers, method: "GET", body: null, isStreamed: false };
}

class Exchange {
  /** libcurl's transfer; what others have posted is ignored. @type {{id?: number} | undefined} */
  #current;
  #redirects = 0;
  /** @type {Head | undefined} */
  #head;
  /** @type {ReturnType<typeof decodersFor> | undefined} */
  #decode;
  /** The body's pieces that the receiver has yet to get. @type {Iterator<Uint8Array>[]} */
  #backlog = [];
  #isPaused = false;
  #hasArrived = false;
  #receiver;

  /** @param {Outgoing} request @param {Receiver} receiver */
  constructor(request, receiver) {
    this.#receiver = receiver;
    this.#send(request);
  }

  cancel() {
    if (this.#current?.id) curl.cancel(this.#current.id);
    this.#current = undefined;
  }

  /** Holds the body back, and in the end the server too. @param {boolean} isPaused */
  setPaused(isPaused) {
    if (this.#isPaused === isPaused) return;
    this.#isPaused = isPaused;
    this.#deliver();
    if (this.#current?.id) curl.setPaused(this.#current.id, this.#isPaused);
  }

  /** @param {Outgoing} request */
  #send(request) {
    const transfer = (this.#current = /** @type {{id?: number}} */ ({}));
    /** @param {string} event @param {any} [value] */
    const listener = (event, value) =>
      this.#current === transfer && this.#hear(request, event, value);
    const { method, url } = request;
    const href = url.href.split("#")[0];
    if (url.protocol === "data:" && href.includes(",")) {
      serveData(href, listener);
    } else if (/^https?:$/.test(url.protocol)) {
      if (url.protocol === "https:") require("internal/web/authorities");
      const body =
        request.body ?? (method === "POST" || method === "PUT" ? new Uint8Array(0) : null);
      transfer.id = curl.start([method, href], headerBlock({ ...request, body }), body, listener);
    } else {
      core.post(core.POLL, listener, "error", ["other", "unknown scheme"]);
    }
  }

  /** @param {Outgoing} request @param {string} event @param {any} value */
  #hear(request, event, value) {
    if (event === "head") {
      if (!this.#head) this.#takeHead(request, value);
    } else if (event === "error" || !this.#decode) {
      const failure = event === "error" ? value : ["closed"];
      this.#fail(require("internal/web/causes").causeOf(failure, request.url, this.#head?.headers));
    } else {
      if (event === "data") this.#backlog.push(this.#decode(value));
      else this.#hasArrived = true;
      this.#deliver();
    }
  }

  #deliver() {
    while (this.#current && !this.#isPaused && this.#backlog.length > 0) {
      let piece;
      try {
        piece = this.#backlog[0].next();
      } catch (/** @type {any} */ error) {
        return this.#fail(error);
      }
      if (piece.done) this.#backlog.shift();
      else this.#receiver.data(piece.value);
    }
    if (!this.#current || !this.#hasArrived || this.#backlog.length > 0) return;
    this.#current = undefined;
    this.#receiver.end();
  }

  /** @param {Outgoing} request @param {Uint8Array} bytes */
  #takeHead(request, bytes) {
    let head;
    try {
      head = parseHead(bytes);
      if (head.status < 200) return;
      const isRedirect = REDIRECTS.includes(head.status) && head.headers.has("location");
      if (isRedirect && request.redirect !== "manual") return this.#follow(request, head);
      this.#decode = decodersFor(head.headers.get("content-encoding"));
    } catch (/** @type {any} */ error) {
      return this.#fail(error);
    }
    this.#head = head;
    const url = request.url.href.split("#")[0];
    this.#receiver.head({ ...head, url, redirected: this.#redirects > 0 });
  }

  /** @param {Outgoing} request @param {Head} head */
  #follow(request, head) {
    this.cancel();
    if (request.redirect === "error") throw new Error("unexpected redirect");
    if (++this.#redirects > MAX_REDIRECTS) throw new Error("redirect count exceeded");
    this.#send(redirected(request, head));
  }

  /** @param {Error} cause */
  #fail(cause) {
    this.cancel();
    this.#receiver.error(cause);
  }
}

/** Answers a `data:` URL as a server would. @param {string} href @param {Function} listener */
function serveData(href, listener) {
  const [, type, base64, text] = /^data:(.*?)(; *base64)?,(.*)/i.exec(href) ?? [];
  const head = `HTTP/1.1 200 OK\r\ncontent-type: ${type || "text/plain;charset=US-ASCII"}\r\n\r\n`;
  core.post(core.POLL, listener, "head", CODECS.latin1.encode(head));
  const bytes = percentDecode(text);
  const body = base64 ? CODECS.base64.encode(CODECS.latin1.decode(bytes)) : bytes;
  core.post(core.POLL, listener, "data", body);
  core.post(core.POLL, listener, "end");
}

module.exports = { Exchange, methodOf };
