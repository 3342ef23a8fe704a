// IncomingMessage, and the reading of such messages from a socket.
const { newParser } = require("binding:http_parser");
const { nextTick } = require("binding:process");
const { Buffer } = require("buffer");
const { Readable } = require("stream");

const MAX_HEADER_SIZE = 16 * 1024;

/** Of these, only the first counts. */
const SINGLE_FIELDS = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since
  if-unmodified-since last-modified location max-forwards proxy-authorization referer retry-after
  server user-agent`.split(/\s+/),
);

/** @param {string[]} raw names and values in turn @returns {Record<string, string[]>} */
function distinct(raw) {
  const fields = Object.create(null);
  for (let i = 0; i < raw.length; i += 2) (fields[raw[i].toLowerCase()] ??= []).push(raw[i + 1]);
  return fields;
}

/** @param {string[]} raw @returns {Record<string, any>} */
function joined(raw) {
  /** @type {Record<string, any>} */
  const fields = {};
  for (let i = 0; i < raw.length; i += 2) {
    const name = raw[i].toLowerCase();
    const value = raw[i + 1];
    if (name === "set-cookie") (fields[name] ??= []).push(value);
    else if (!Object.hasOwn(fields, name)) fields[name] = value;
    else if (!SINGLE_FIELDS.has(name)) fields[name] += (name === "cookie" ? "; " : ", ") + value;
  }
  return fields;
}

/** @param {string} message */
const resetError = (message) => Object.assign(new Error(message), { code: "ECONNRESET" });

class IncomingMessage extends Readable {
  aborted = false;
  complete = false;
  httpVersion = "";
  httpVersionMajor = 0;
  httpVersionMinor = 0;
  /** @type {string | null} */
  method = null;
  url = "";
  /** @type {number | null} */
  statusCode = null;
  /** @type {string | null} */
  statusMessage = null;
  /** @type {string[]} */
  rawHeaders = [];
  /** @type {Record<string, any>} */
  headers = {};
  /** @type {string[]} */
  rawTrailers = [];
  trailers = {};
  upgrade = false;
  /** Whether the program has begun to read it. */
  _consuming = false;

  /** @param {any} socket */
  constructor(socket) {
    super();
    this.socket = socket;
    this._readableState.readingMore = true; // or the stream would call `_read` of its own accord
  }

  get connection() {
    return this.socket;
  }

  get headersDistinct() {
    return distinct(this.rawHeaders);
  }

  get trailersDistinct() {
    return distinct(this.rawTrailers);
  }

  /** @param {number} milliseconds @param {() => void} [callback] */
  setTimeout(milliseconds, callback) {
    if (callback) this.on("timeout", callback);
    this.socket.setTimeout(milliseconds);
    return this;
  }

  _read() {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    if (!this.complete) this.socket.resume();
  }

  /** @param {unknown} error @param {(error: unknown) => void} done */
  _destroy(error, done) {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit("aborted");
      this.socket?.destroy(error);
    }
    nextTick(done, this.listenerCount("error") > 0 ? error : null);
  }
}

/**
 * @typedef {object} Recipient
 * @property {() => void} [begin] the first byte of a message has come
 * @property {(message: IncomingMessage, parsed: Parsed, rest: Uint8Array) => void} head `rest` is what
 *   follows the message, should it be an upgrade
 * @property {(message: IncomingMessage) => void} complete
 * @property {(error: Error) => void} error
 */

/** Turns what a socket receives into messages, and pauses it while their bodies are not read. */
class MessageReader {
  /** Set it before the response to a HEAD. */
  skipsBody = false;
  /** The one whose body is under way. @type {IncomingMessage | undefined} */
  #message;
  #isStopped = false;
  #parser;
  #socket;
  #recipient;
  #options;

  /** @param {any} socket @param {Recipient} recipient
   * @param {{ofRequests: boolean, maxHeaderSize?: number, Message?: typeof IncomingMessage}} options */
  constructor(socket, recipient, options) {
    this.#parser = newParser(options.ofRequests, options.maxHeaderSize || MAX_HEADER_SIZE);
    this.#socket = socket;
    this.#recipient = recipient;
    this.#options = options;
  }

  /** @param {Uint8Array} bytes */
  feed(bytes) {
    while (bytes.length > 0 && !this.#isStopped) {
      const parsed = this.#parser.parse(bytes, this.skipsBody);
      bytes = bytes.subarray(parsed.used);
      this.#take(parsed, bytes);
    }
  }

  /** The peer has sent all that it will. */
  finish() {
    if (!this.#isStopped) this.#take(this.#parser.finish(), Buffer.alloc(0));
  }

  stop() {
    this.#isStopped = true;
  }

  /** @param {Parsed} parsed @param {Uint8Array} rest */
  #take(parsed, rest) {
    const { begins, head, body, trailers, code, reason } = parsed;
    if (begins) this.#recipient.begin?.();
    if (head !== undefined) {
      const message = (this.#message = this.#messageFrom(head, parsed));
      this.#recipient.head(message, parsed, rest);
    }
    const message = this.#message;
    if (body && message && !message.push(Buffer.from(body.buffer))) this.#socket.pause();
    if (trailers !== undefined && message) {
      this.#message = undefined;
      message.rawTrailers = fieldsOf(trailers).slice(1);
      message.trailers = joined(message.rawTrailers);
      message.complete = true;
      message.push(null);
      if (!this.#isStopped) this.#recipient.complete(message);
    }
    if (!code || this.#isStopped) return;
    this.stop();
    this.#recipient.error(Object.assign(new Error(`Parse Error: ${reason}`), { code, reason }));
  }

  /** @param {string} head @param {Parsed} parsed */
  #messageFrom(head, { method, status, major, minor, upgrades }) {
    const { ofRequests, Message = IncomingMessage } = this.#options;
    const [first, ...rawHeaders] = fieldsOf(head);
    return Object.assign(
      new Message(this.#socket),
      ofRequests ? { method, url: first } : { statusCode: status, statusMessage: first },
      { httpVersion: `${major}.${minor}`, httpVersionMajor: major, httpVersionMinor: minor },
      { rawHeaders, headers: joined(rawHeaders), upgrade: upgrades },
    );
  }
}

/** @param {string} lines */
const fieldsOf = (lines) => lines.replace(/(?<![ \t])[ \t]+(?=\n|$)/g, "").split("\n");

module.exports = { IncomingMessage, MAX_HEADER_SIZE, MessageReader, resetError };
