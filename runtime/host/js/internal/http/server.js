// http.Server and ServerResponse.
const { newAlarm } = require("binding:handles");
const { nextTick } = require("binding:process");
const { CODECS } = require("internal/codecs");
const { coded, lacking } = require("internal/failures");
const { MessageReader, resetError } = require("internal/http/incoming");
const { NOT_FIELD_TEXT, OutgoingMessage, pairsOf } = require("internal/http/outgoing");
const { STATUS_CODES } = require("internal/http/status_codes");
const net = require("net");

/** With this many requests waiting for their answers, a connection is not read. */
const MAX_PIPELINED = 32;
/** A connection is kept this much longer than the client is told, so that they do not race. */
const KEEP_ALIVE_MARGIN_MS = 1000;
/** @type {Record<string, number>} */
const STATUS_OF_FAULT = { ERR_HTTP_REQUEST_TIMEOUT: 408, HPE_HEADER_OVERFLOW: 431 };

class ServerResponse extends OutgoingMessage {
  statusCode = 200;
  /** @type {string | undefined} */
  statusMessage;
  sendDate = true;
  _keepAliveTimeout = 0;

  /** @param {any} request */
  constructor(request) {
    super();
    this.req = request;
    this._hasBody = request.method !== "HEAD";
    if (request.httpVersion === "1.0") this.useChunkedEncodingByDefault = false;
  }

  /** @param {number} status @param {any} [reason] @param {any} [headers] */
  writeHead(status, reason, headers) {
    this._expectUnsent("write");
    if (!((status | 0) >= 100 && (status | 0) <= 999))
      throw coded(RangeError, "ERR_HTTP_INVALID_STATUS_CODE", `Invalid status code: ${status}`);
    this.statusCode = status | 0;
    if (typeof reason === "string") this.statusMessage = reason;
    else headers ??= reason;
    this.statusMessage ||= STATUS_CODES[this.statusCode] ?? "unknown";
    if (NOT_FIELD_TEXT.test(this.statusMessage))
      throw coded(TypeError, "ERR_INVALID_CHAR", "Invalid character in statusMessage");
    const given = new Set();
    for (const [name, value] of pairsOf(headers)) {
      const key = `${name}`.toLowerCase();
      this[given.has(key) ? "appendHeader" : "setHeader"](name, value);
      given.add(key);
    }
    if (this.statusCode < 200 || [204, 304].includes(this.statusCode)) this._hasBody = false;
    const seconds = Math.floor(this._keepAliveTimeout / 1000);
    const firstLine = `HTTP/1.1 ${this.statusCode} ${this.statusMessage}`;
    this._storeHeader(firstLine, this._keepAliveTimeout ? `timeout=${seconds}` : undefined);
    return this;
  }

  _implicitHeader() {
    this.writeHead(this.statusCode);
  }

  /** @param {() => void} [callback] */
  writeContinue(callback) {
    this._writeRaw(CODECS.latin1.encode("HTTP/1.1 100 Continue\r\n\r\n"), callback);
  }
}
lacking(ServerResponse.prototype, "ServerResponse.prototype", "writeEarlyHints writeProcessing");

/** One client's requests, which are answered in the order in which they came. */
class Connection {
  /** Those that are not finished. The first has the socket. @type {ServerResponse[]} */
  #responses = [];
  /** @type {"idle" | "head" | "body"} */
  #receiving = "head";
  #alarm = newAlarm(() => this.#timeOut());
  #listeners = Object.entries({
    data: (/** @type {Uint8Array} */ bytes) => this.#reader.feed(bytes),
    end: () => this.#end(),
    error: (/** @type {Error} */ error) => this.error(error),
    timeout: () => this.#reportIdleSocket(),
    close: () => this.#abort(),
  });
  #server;
  #reader;
  #forget;

  /** @param {Server} server @param {any} socket @param {() => void} forget */
  constructor(server, socket, forget) {
    const { maxHeaderSize, IncomingMessage: Message } = server._options;
    this.socket = socket;
    this.#server = server;
    this.#forget = forget;
    this.#reader = new MessageReader(socket, this, { ofRequests: true, maxHeaderSize, Message });
    for (const [name, listener] of this.#listeners) socket.on(name, listener);
    if (server.timeout) socket.setTimeout(server.timeout);
    this.begin();
  }

  get isIdle() {
    return this.#receiving === "idle" && this.#responses.length === 0;
  }

  begin() {
    this.#receiving = "head";
    this.#alarm.setAlarm(this.#server.headersTimeout);
  }

  /** @param {any} request @param {Parsed} parsed @param {Uint8Array} rest */
  head(request, { keepsAlive, trailers }, rest) {
    const server = this.#server;
    this.#receiving = "body";
    if (trailers === undefined) this.#alarm.setAlarm(server.requestTimeout);
    const event = request.method === "CONNECT" ? "connect" : "upgrade";
    request.upgrade &&= event === "connect" || server.listenerCount(event) > 0;
    if (request.upgrade) {
      this.#detach();
      this.socket.readableFlowing = null;
      if (!server.emit(event, request, this.socket, rest)) this.socket.destroy();
      return;
    }
    /** @type {ServerResponse} */
    const response = new (server._options.ServerResponse ?? ServerResponse)(request);
    response.shouldKeepAlive = keepsAlive;
    response._keepAliveTimeout = server.keepAliveTimeout;
    response.on("finish", () => this.#finish(response));
    if (this.#responses.push(response) === 1) response.assignSocket(this.socket);
    this.#dispatch(request, response);
  }

  /** @param {any} request @param {ServerResponse} response */
  #dispatch(request, response) {
    const server = this.#server;
    const { host, expect } = request.headers;
    const isModern = request.httpVersion === "1.1";
    if (isModern && host === undefined && server._options.requireHostHeader !== false) {
      response.writeHead(400, { Connection: "close" }).end();
    } else if (!isModern || expect === undefined) {
      server.emit("request", request, response);
    } else if (!/\b100-continue\b/i.test(expect)) {
      if (!server.emit("checkExpectation", request, response)) response.writeHead(417).end();
    } else if (!server.emit("checkContinue", request, response)) {
      response.writeContinue();
      server.emit("request", request, response);
    }
  }

  complete() {
    this.#receiving = "idle";
    this.#awaitNext();
    if (this.#responses.at(-1)?.shouldKeepAlive === false) this.#reader.stop();
  }

  #awaitNext() {
    const { keepAliveTimeout } = this.#server;
    this.#alarm.setAlarm(this.isIdle && keepAliveTimeout ? keepAliveTimeout + KEEP_ALIVE_MARGIN_MS : 0);
    this.socket[this.#responses.length < MAX_PIPELINED ? "resume" : "pause"]();
  }

  /** @param {ServerResponse} response */
  #finish(response) {
    if (!response.req._consuming) response.req.resume();
    this.#responses.shift();
    response.socket = null;
    nextTick(() => response._close());
    if (!response.shouldKeepAlive) return this.socket.destroySoon();
    this.#responses[0]?.assignSocket(this.socket);
    if (this.#receiving === "idle") this.#awaitNext();
    else if (this.#receiving === "head") this.socket.resume();
  }

  /** @param {Error & {code?: string}} error */
  error(error) {
    const { socket } = this;
    socket.removeListener("error", this.#listeners[2][1]).on("error", () => {});
    if (this.#server.emit("clientError", error, socket)) return;
    const status = STATUS_OF_FAULT[`${error.code}`] ?? 400;
    if (socket.writable && !this.#responses[0]?.headersSent)
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    socket.destroy(error);
  }

  #timeOut() {
    if (this.isIdle) this.socket.destroy();
    else if (this.#receiving !== "idle")
      this.error(coded(Error, "ERR_HTTP_REQUEST_TIMEOUT", "Request timeout"));
  }

  #reportIdleSocket() {
    const [response] = this.#responses;
    const concerned = [response?.req.complete ? undefined : response?.req, response, this.#server];
    if (!concerned.map((each) => each?.emit("timeout", this.socket)).includes(true))
      this.socket.destroy();
  }

  #end() {
    this.#reader.finish();
    this.socket.end();
  }

  #abort() {
    this.#detach();
    for (const response of this.#responses.splice(0)) {
      response.req.destroy(resetError("aborted"));
      response._close();
    }
  }

  #detach() {
    for (const [name, listener] of this.#listeners) this.socket.removeListener(name, listener);
    this.#reader.stop();
    this.#alarm.close();
    this.#forget();
  }
}

class Server extends net.Server {
  timeout = 0;
  /** @type {Set<Connection>} */
  #connections = new Set();

  /** @param {any} [options] @param {(...args: any[]) => unknown} [listener] */
  constructor(options, listener) {
    if (typeof options === "function") [options, listener] = [{}, options];
    super({ noDelay: true, ...options, allowHalfOpen: true });
    this._options = options ?? {};
    this.keepAliveTimeout = options?.keepAliveTimeout ?? 5000;
    this.requestTimeout = options?.requestTimeout ?? 300_000;
    this.headersTimeout = options?.headersTimeout ?? Math.min(60_000, this.requestTimeout);
    if (listener) this.on("request", listener);
    this.on("connection", (socket) => {
      /** @type {Connection} */
      const connection = new Connection(this, socket, () => this.#connections.delete(connection));
      this.#connections.add(connection);
    });
  }

  /** @param {(error?: Error) => void} [callback] */
  close(callback) {
    this.closeIdleConnections();
    return super.close(callback);
  }

  closeAllConnections() {
    for (const { socket } of this.#connections) socket.destroy();
  }

  closeIdleConnections() {
    for (const { socket, isIdle } of this.#connections) if (isIdle) socket.destroy();
  }

  /** @param {number} milliseconds @param {() => void} [callback] */
  setTimeout(milliseconds, callback) {
    this.timeout = milliseconds;
    if (callback) this.on("timeout", callback);
    return this;
  }
}

module.exports = { Server, ServerResponse };
