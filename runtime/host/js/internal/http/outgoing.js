// OutgoingMessage: the headers and the framing that a client's request and a server's response share.
const { nextTick } = require("binding:process");
const { Buffer } = require("buffer");
const { CODECS, concat } = require("internal/codecs");
const { coded, expectType, wrongType } = require("internal/failures");
const { TOKEN } = require("internal/web/headers");
const { Writable } = require("stream");

const NOT_FIELD_TEXT = /[^\t\x20-\x7e\x80-\xff]/;
const CRLF = Uint8Array.of(13, 10);
const NOTHING = new Uint8Array(0);

/** @param {string} name */
function validateHeaderName(name, label = "Header name") {
  if (typeof name === "string" && TOKEN.test(name)) return;
  throw coded(TypeError, "ERR_INVALID_HTTP_TOKEN", `${label} must be a valid HTTP token ["${name}"]`);
}

/** @param {string} name @param {unknown} value */
function validateHeaderValue(name, value) {
  if (value === undefined) {
    const message = `Invalid value "undefined" for header "${name}"`;
    throw coded(TypeError, "ERR_HTTP_INVALID_HEADER_VALUE", message);
  }
  if (NOT_FIELD_TEXT.test(`${value}`))
    throw coded(TypeError, "ERR_INVALID_CHAR", `Invalid character in header content ["${name}"]`);
}

/** @param {any} fields an object, a list of pairs, or names and values in turn @returns {[string, any][]} */
function pairsOf(fields) {
  if (!Array.isArray(fields)) return Object.entries(fields ?? {});
  if (Array.isArray(fields[0])) return fields;
  return Array.from({ length: Math.ceil(fields.length / 2) }, (_, i) => [fields[2 * i], fields[2 * i + 1]]);
}

/** Checks them as it writes them, since a list may have changed since it was set. @param {Iterable<[string, any]>} pairs */
function linesOf(pairs) {
  let lines = "";
  for (const [name, value] of pairs) {
    validateHeaderName(name);
    const isList = Array.isArray(value) && name.toLowerCase() !== "cookie";
    for (const each of isList ? value : [Array.isArray(value) ? value.join("; ") : value]) {
      validateHeaderValue(name, each);
      lines += `${name}: ${each}\r\n`;
    }
  }
  return lines;
}

class OutgoingMessage extends Writable {
  /** @type {any} */
  socket = null;
  sendDate = false;
  shouldKeepAlive = true;
  chunkedEncoding = false;
  /** Set once the head is fixed. @type {string | null} */
  _header = null;
  _hasBody = true;
  /** Whether a body of unknown length can be sent without closing the connection after it. */
  useChunkedEncodingByDefault = true;
  /** By names in lower case. @type {Map<string, [string, any]>} */
  #fields = new Map();
  /** What is removed is not added by default either. @type {Set<string>} */
  #removed = new Set();
  /** Of the body, if all of it is given to `end`. @type {number | undefined} */
  #length;
  #isHeadWritten = false;
  /** Set in time for the last piece to leave in one packet with the end. */
  #isEnding = false;
  #isEndWritten = false;
  #trailers = "";
  /** What waits for a socket. @type {[Uint8Array, (() => void) | undefined][]} */
  #unsent = [];

  constructor() {
    super({ autoDestroy: false, emitClose: false });
  }

  get connection() {
    return this.socket;
  }

  get finished() {
    return this.writableEnded;
  }

  get headersSent() {
    return this._header !== null;
  }

  /** @param {string} action */
  _expectUnsent(action) {
    if (this._header === null) return;
    const message = `Cannot ${action} headers after they are sent to the client`;
    throw coded(Error, "ERR_HTTP_HEADERS_SENT", message);
  }

  /** @param {string} name @param {unknown} value */
  setHeader(name, value) {
    this._expectUnsent("set");
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this.#fields.set(name.toLowerCase(), [name, value]);
    return this;
  }

  /** @param {any} headers a Headers or a Map */
  setHeaders(headers) {
    for (const name of new Set(headers.keys())) {
      const cookies = name === "set-cookie" ? headers.getSetCookie?.() : undefined;
      this.setHeader(name, cookies ?? headers.get(name));
    }
    return this;
  }

  /** @param {string} name @param {unknown} value */
  appendHeader(name, value) {
    this._expectUnsent("append");
    validateHeaderValue(name, value);
    const [firstName, earlier] = this.#field(name) ?? [];
    return firstName ? this.setHeader(firstName, [earlier, value].flat()) : this.setHeader(name, value);
  }

  /** @param {string} name */
  #field(name) {
    expectType("name", "string", name);
    return this.#fields.get(name.toLowerCase());
  }

  /** @param {string} name */
  getHeader(name) {
    return this.#field(name)?.[1];
  }

  /** @param {string} name */
  hasHeader(name) {
    return this.#field(name) !== undefined;
  }

  /** @param {string} name */
  removeHeader(name) {
    expectType("name", "string", name);
    this._expectUnsent("remove");
    this.#fields.delete(name.toLowerCase());
    this.#removed.add(name.toLowerCase());
  }

  getHeaders() {
    const headers = Object.create(null);
    for (const [key, [, value]] of this.#fields) headers[key] = value;
    return headers;
  }

  getHeaderNames() {
    return [...this.#fields.keys()];
  }

  getRawHeaderNames() {
    return Array.from(this.#fields.values(), ([name]) => name);
  }

  /** @param {object} trailers */
  addTrailers(trailers) {
    this.#trailers = linesOf(pairsOf(trailers));
  }

  /** Fixes the head. @param {string} firstLine @param {string} [keepAlive] the value of that header */
  _storeHeader(firstLine, keepAlive) {
    const lacks = (/** @type {string} */ key) => !this.#fields.has(key) && !this.#removed.has(key);
    let head = `${firstLine}\r\n${linesOf(this.#fields.values())}`;
    if (this.sendDate && lacks("date")) head += `Date: ${new Date().toUTCString()}\r\n`;
    const framing = this.#chooseFraming();
    if (this.hasHeader("connection")) {
      this.shouldKeepAlive = !/\bclose\b/i.test(this.getHeader("connection"));
    } else if (lacks("connection")) {
      head += `Connection: ${this.shouldKeepAlive && framing !== undefined ? "keep-alive" : "close"}\r\n`;
      if (this.shouldKeepAlive && framing !== undefined && keepAlive && lacks("keep-alive"))
        head += `Keep-Alive: ${keepAlive}\r\n`;
    }
    this.shouldKeepAlive &&= framing !== undefined;
    this._header = `${head}${framing ?? ""}\r\n`;
  }

  /** The line to add, if any, that tells where the body ends. Undefined if only closing can. */
  #chooseFraming() {
    const coding = this.getHeader("transfer-encoding");
    this.chunkedEncoding = this._hasBody && /\bchunked\b/i.test(coding ?? "");
    if (!this._hasBody || coding !== undefined || this.hasHeader("content-length")) return "";
    if (!this.useChunkedEncodingByDefault) return this._withoutFraming();
    const isCounted = !this.hasHeader("trailer") && !this.#removed.has("content-length");
    if (this.#length !== undefined && isCounted) return `Content-Length: ${this.#length}\r\n`;
    if (this.#removed.has("transfer-encoding")) return undefined;
    this.chunkedEncoding = true;
    return "Transfer-Encoding: chunked\r\n";
  }

  /** @returns {string | undefined} */
  _withoutFraming() {
    return undefined;
  }

  /** A subclass fixes the head here. */
  _implicitHeader() {}

  flushHeaders() {
    this.#send(NOTHING, false);
  }

  /** @param {number} milliseconds @param {() => void} [callback] */
  setTimeout(milliseconds, callback) {
    if (callback) this.on("timeout", callback);
    return this._withSocket((socket) => socket.setTimeout(milliseconds));
  }

  /** @param {(socket: any) => void} action */
  _withSocket(action) {
    if (this.socket) action(this.socket);
    else this.once("socket", action);
    return this;
  }

  /** @param {any} socket */
  assignSocket(socket) {
    this.socket = socket;
    this.emit("socket", socket);
    for (const [bytes, done] of this.#unsent.splice(0)) this.#transmit(bytes, done);
  }

  /** @param {unknown} chunk @param {any[]} rest */
  write(chunk, ...rest) {
    if (this.writableEnded) return this.#refuseLateWrite(rest.at(-1));
    if (this._header === null) this._implicitHeader();
    return super.write(chunk, ...rest);
  }

  /** A Writable would fail as a whole, and lose what is still on its way. @param {unknown} callback */
  #refuseLateWrite(callback) {
    const error = coded(Error, "ERR_STREAM_WRITE_AFTER_END", "write after end");
    if (typeof callback === "function") nextTick(callback, error);
    if (!this.destroyed) nextTick(() => this.emit("error", error));
    return false;
  }

  /** @param {any} [chunk] @param {any} [encoding] @param {any} [callback] */
  end(chunk, encoding, callback) {
    if (typeof chunk === "function") [chunk, callback] = [undefined, chunk];
    if (typeof encoding === "function") [encoding, callback] = [undefined, encoding];
    if (this.writableEnded) {
      if (chunk) this.#refuseLateWrite(callback);
      else super.end(callback);
      return this;
    }
    if (typeof callback === "function") this.once("finish", callback);
    if (typeof chunk === "string") chunk &&= Buffer.from(chunk, encoding);
    if (chunk && !(chunk instanceof Uint8Array))
      throw wrongType("chunk", "of type string or an instance of Buffer or Uint8Array", chunk);
    if (this._header === null) {
      this.#length = chunk ? chunk.length : 0;
      this._implicitHeader();
    }
    this.#isEnding = true;
    super.end(chunk || undefined);
    return this;
  }

  /** @param {{chunk: Uint8Array}[]} pieces @param {() => void} done */
  _writev(pieces, done) {
    this._write(concat(pieces.map(({ chunk }) => chunk)), "", done);
  }

  /** @param {Uint8Array} chunk @param {string} _encoding @param {() => void} done */
  _write(chunk, _encoding, done) {
    this.#send(chunk, this.#isEnding && this.writableLength === chunk.length, done);
  }

  /** @param {() => void} done */
  _final(done) {
    if (this.#isEndWritten) done();
    else this.#send(NOTHING, true, done);
  }

  /** @param {Uint8Array} body @param {boolean} isLast @param {() => void} [done] */
  #send(body, isLast, done) {
    if (this._header === null) this._implicitHeader();
    const { encode } = CODECS.latin1;
    /** @type {Uint8Array[]} */
    const parts = this.#isHeadWritten ? [] : [encode(`${this._header}`)];
    if (this.chunkedEncoding) {
      if (body.length > 0) parts.push(encode(`${body.length.toString(16)}\r\n`), body, CRLF);
      if (isLast) parts.push(encode(`0\r\n${this.#trailers}\r\n`));
    } else if (this._hasBody) {
      parts.push(body);
    }
    this.#isHeadWritten = true;
    this.#isEndWritten ||= isLast;
    this._writeRaw(concat(parts), done);
  }

  /** @param {Uint8Array} bytes @param {() => void} [done] */
  _writeRaw(bytes, done) {
    if (this.socket) this.#transmit(bytes, done);
    else this.#unsent.push([bytes, done]);
  }

  /** @param {Uint8Array} bytes @param {(error?: unknown) => void} [done] */
  #transmit(bytes, done) {
    if (!this.socket.writable) return;
    this.socket.write(bytes, (/** @type {unknown} */ error) => {
      if (error) this.destroyed = true; // so that only the socket emits the error
      done?.(error);
    });
  }

  /** The exchange is over, or its connection is. */
  _close() {
    if (this.closed) return;
    Object.assign(this._writableState, { destroyed: true, closed: true, closeEmitted: true });
    this.emit("close");
  }

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    return this._withSocket((socket) => socket.destroy(error));
  }
}

module.exports = {
  NOT_FIELD_TEXT,
  OutgoingMessage,
  pairsOf,
  validateHeaderName,
  validateHeaderValue,
};
