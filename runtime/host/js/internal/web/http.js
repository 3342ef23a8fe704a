// An HTTP request with its redirects, for `fetch` and XMLHttpRequest. Each event comes as a task.
const core = require("binding:core");
const curl = require("binding:curl");
const { CODECS } = require("internal/codecs");
const { systemError } = require("internal/failures");
const { Headers, TOKEN } = require("internal/web/headers");
const { URL, percentDecode } = require("internal/web/url");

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
  return `${method}`.replace(/^(delete|get|head|options|post|put)$/i, (name) => name.toUpperCase());
}

/** "Name:" has libcurl leave out a header of its own, and "Name;" send an empty one. @param {Outgoing} request */
function headerBlock({ headers, body }) {
  const given = [...headers.entries()].filter(([name]) => !RESERVED_HEADERS.includes(name));
  const lines = [
    ...given.map(([name, value]) => (value ? `${name}: ${value}` : `${name};`)),
    "expect:",
  ];
  if (body && !headers.has("content-type")) lines.push("content-type:");
  if (!headers.has("user-agent")) lines.push("user-agent: unwait");
  return CODECS.latin1.encode(lines.map((line) => `${line}\0`).join(""));
}

/** @param {Uint8Array} bytes @returns {Head} */
function parseHead(bytes) {
  const [first, ...lines] = CODECS.latin1.decode(bytes).split(/\r?\n/);
  const [, status, statusText = ""] = /^\S+ +(\d+) ?(.*)/.exec(first) ?? [];
  const headers = new Headers();
  for (const line of lines) {
    const [, name, value] = /^([^:]+):([^\0\r]*)/.exec(line) ?? [];
    if (name && TOKEN.test(name)) headers.append(name, value);
  }
  return { status: Number(status), statusText, headers };
}

/** @param {[string, number]} failure @param {InstanceType<typeof URL>} url */
function causeOf([description, errno], { hostname, port, protocol }) {
  if (errno === 0) return new Error(description);
  const { connectError, lookupError } = require("internal/endpoints");
  if (systemError(errno, "").code.startsWith("EAI_")) return lookupError(errno, hostname);
  return connectError(errno, hostname, Number(port) || (protocol === "https:" ? 443 : 80));
}

/** @param {Outgoing} request @param {Head} head @returns {Outgoing} */
function redirected(request, { status, headers: answer }) {
  const location = CODECS.utf8.decode(CODECS.latin1.encode(`${answer.get("location")}`));
  const url = new URL(location, request.url);
  if (!/^https?:$/.test(url.protocol)) throw new Error("URL scheme must be a HTTP(S) scheme");
  const headers = new Headers(request.headers);
  if (url.origin !== request.url.origin) {
    for (const name of ["authorization", "cookie", "proxy-authorization"]) headers.delete(name);
  }
  const becomesGet =
    status === 303 ? request.method !== "HEAD" : status <= 302 && request.method === "POST";
  if (!becomesGet) return { ...request, url, headers };
  for (const name of ["encoding", "language", "location", "type"])
    headers.delete(`content-${name}`);
  return { ...request, url, headers, method: "GET", body: null };
}

class Exchange {
  /** libcurl's transfer; what others have posted is ignored. @type {{id?: number} | undefined} */
  #current;
  #redirects = 0;
  #hasHead = false;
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
      const body =
        request.body ?? (method === "POST" || method === "PUT" ? new Uint8Array(0) : null);
      transfer.id = curl.start([method, href], headerBlock({ ...request, body }), body, listener);
    } else {
      core.post(core.POLL, listener, "error", ["unknown scheme", 0]);
    }
  }

  /** @param {Outgoing} request @param {string} event @param {any} value */
  #hear(request, event, value) {
    if (event === "data") this.#receiver.data(value);
    else if (event === "head" && !this.#hasHead) this.#takeHead(request, parseHead(value));
    else if (event === "error") this.#fail(causeOf(value, request.url));
    else if (event === "end" && this.#hasHead) this.#receiver.end();
    else if (event === "end") this.#fail(new Error("the server sent no response"));
  }

  /** @param {Outgoing} request @param {Head} head */
  #takeHead(request, head) {
    if (head.status < 200) return;
    const isRedirect = REDIRECTS.includes(head.status) && head.headers.has("location");
    if (!isRedirect || request.redirect === "manual") {
      this.#hasHead = true;
      this.#receiver.head({
        ...head,
        url: request.url.href.split("#")[0],
        redirected: this.#redirects > 0,
      });
      return;
    }
    this.cancel();
    try {
      if (request.redirect === "error") throw new Error("unexpected redirect");
      if (++this.#redirects > MAX_REDIRECTS) throw new Error("redirect count exceeded");
      this.#send(redirected(request, head));
    } catch (/** @type {any} */ error) {
      this.#fail(error);
    }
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
  const head = `HTTP/1.1 200 OK\ncontent-type: ${type || "text/plain;charset=US-ASCII"}`;
  core.post(core.POLL, listener, "head", CODECS.latin1.encode(head));
  const bytes = percentDecode(text);
  const body = base64 ? CODECS.base64.encode(CODECS.latin1.decode(bytes)) : bytes;
  core.post(core.POLL, listener, "data", body);
  core.post(core.POLL, listener, "end");
}

module.exports = { Exchange, methodOf };
