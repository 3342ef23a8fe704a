// http.ClientRequest.
const { nextTick } = require("binding:process");
const { AsyncResource } = require("async_hooks");
const { Buffer } = require("buffer");
const { AbortError, coded, onAbort } = require("internal/failures");
const { Agent } = require("internal/http/agent");
const { MessageReader, resetError } = require("internal/http/incoming");
const { OutgoingMessage, pairsOf, validateHeaderName } = require("internal/http/outgoing");

const USUALLY_WITHOUT_BODY = ["CONNECT", "DELETE", "GET", "HEAD", "OPTIONS", "TRACE"];
/** A connection is given up this much earlier than the server says that it will. */
const KEEP_ALIVE_MARGIN_MS = 1000;

/** The arguments of `request`, whichever way they are written. @param {any[]} args @returns {[any, any]} */
function requestArguments(args) {
  const callback = args.find((each) => typeof each === "function");
  const [first, second] = args.filter((each) => each !== callback);
  const isUrl = typeof first === "string" || first?.[Symbol.toStringTag] === "URL";
  if (!isUrl) return [{ ...first }, callback];
  const { URL, urlToHttpOptions } = require("url");
  return [{ ...urlToHttpOptions(new URL(first)), ...second }, callback];
}

/** @param {any} options */
function agentFor({ agent, createConnection }) {
  if (agent) return agent;
  if (agent !== false && !createConnection) return require("http").globalAgent;
  return Object.assign(new Agent(), createConnection && { createConnection });
}

class ClientRequest extends OutgoingMessage {
  aborted = false;
  reusedSocket = false;
  /** @type {any} */
  res = null;
  /** The events of a socket that was kept would come in the context of its first request. */
  #context = new AsyncResource("HTTPCLIENTREQUEST");
  #hasFailed = false;
  #stopListening = () => {};

  /** @param {any[]} args */
  constructor(...args) {
    super();
    const [options, callback] = requestArguments(args);
    this.agent = agentFor(options);
    this.protocol = options.protocol || "http:";
    this.host = options.hostname || options.host || "localhost";
    this.path = options.path || "/";
    validateHeaderName(options.method || "GET", "Method");
    this.method = (options.method || "GET").toUpperCase();
    if (this.protocol !== "http:") {
      const message = `Protocol "${this.protocol}" not supported. Expected "http:"`;
      throw coded(TypeError, "ERR_INVALID_PROTOCOL", message);
    }
    this.#expectEscapedPath();
    const port = options.port || options.defaultPort || 80;
    this._options = { ...options, host: this.host, port, path: options.socketPath };
    this.shouldKeepAlive = this.agent.keepAlive || Number.isFinite(this.agent.maxSockets);
    this.useChunkedEncodingByDefault = !USUALLY_WITHOUT_BODY.includes(this.method);
    this.#setFirstHeaders(this._options);
    if (callback) this.once("response", callback);
    if (options.timeout) this.setTimeout(options.timeout);
    const { signal } = options;
    const abort = () => void this.destroy(new AbortError(signal));
    if (signal) this.once("close", onAbort(signal, abort));
    if (signal?.aborted) abort();
    if (this.hasHeader("expect")) this.flushHeaders();
    this.agent.addRequest(this, this._options);
  }

  #expectEscapedPath() {
    if (!/[^\x21-\xff]/.test(this.path)) return;
    throw coded(TypeError, "ERR_UNESCAPED_CHARACTERS", "Request path contains unescaped characters");
  }

  /** @param {any} options */
  #setFirstHeaders({ headers, host, port, auth, setHost = true }) {
    const add = Array.isArray(headers) ? this.appendHeader : this.setHeader;
    for (const [name, value] of pairsOf(headers)) add.call(this, name, value);
    if (setHost && !this.hasHeader("host")) {
      const name = /^[^[].*:.*:|^::/.test(host) ? `[${host}]` : host;
      this.setHeader("Host", Number(port) === 80 ? name : `${name}:${port}`);
    }
    if (auth && !this.hasHeader("authorization"))
      this.setHeader("Authorization", `Basic ${Buffer.from(auth).toString("base64")}`);
  }

  _implicitHeader() {
    this.#expectEscapedPath();
    this._storeHeader(`${this.method} ${this.path} HTTP/1.1`);
  }

  /** A request that names no length has no body. */
  _withoutFraming() {
    return "";
  }

  /** @param {any} socket */
  onSocket(socket) {
    /** @type {InstanceType<typeof MessageReader>} */
    const reader = new MessageReader(
      socket,
      {
        head: (response, parsed, rest) => this.#takeHead(response, parsed, rest),
        complete: (response) => response === this.res && reader.stop(),
        error: (error) => socket.destroy(error),
      },
      { ofRequests: false, maxHeaderSize: this._options.maxHeaderSize },
    );
    reader.skipsBody = this.method === "HEAD" || this.method === "CONNECT";
    const listeners = Object.entries({
      data: (/** @type {Uint8Array} */ bytes) => reader.feed(bytes),
      end: () => this.#end(socket, reader),
      error: (/** @type {Error} */ error) => this.#fail(error),
      timeout: () => [this, this.res].forEach((each) => each?.emit("timeout")),
      close: () => this.#abort(),
    }).map(([name, listener]) => [name, this.#context.bind(listener)]);
    for (const [name, listener] of listeners) socket.on(name, listener);
    this.#stopListening = () => {
      reader.stop();
      for (const [name, listener] of listeners) socket.removeListener(name, listener);
    };
    nextTick(this.#context.bind(() => (this.destroyed ? socket.destroy() : this.assignSocket(socket))));
  }

  /** @param {any} response @param {Parsed} parsed @param {Uint8Array} rest */
  #takeHead(response, { status, keepsAlive }, rest) {
    const { socket } = this;
    if (this.method === "CONNECT" || (status === 101 && response.upgrade)) {
      this.#stopListening();
      socket.readableFlowing = null;
      socket.emit("agentRemove");
      if (!this.emit(status === 101 ? "upgrade" : "connect", response, socket, rest)) socket.destroy();
      this._close();
    } else if (status < 200) {
      if (status === 100) this.emit("continue");
      this.emit("information", response);
    } else {
      this.res = Object.assign(response, { req: this });
      this.shouldKeepAlive &&= keepsAlive;
      response.on("end", () => (this.writableFinished ? this.#release() : this.once("finish", this.#release)));
      if (!this.shouldKeepAlive) response.on("end", () => socket.destroySoon());
      if (!this.emit("response", response)) response.resume();
    }
  }

  /** Both messages are through, so the socket can serve another request. */
  #release() {
    const { socket } = this;
    const [, seconds = Infinity] = /^timeout=(\d+)/.exec(this.res.headers["keep-alive"]) ?? [];
    const limit = Number(seconds) * 1000 - KEEP_ALIVE_MARGIN_MS;
    if (!this.shouldKeepAlive || this.destroyed || socket.destroyed) return;
    if (limit <= 0) return void socket.destroySoon();
    this.destroyed = true;
    nextTick(() => {
      this.#stopListening();
      this._close();
      socket.emit("free", limit);
    });
  }

  /** @param {any} socket @param {InstanceType<typeof MessageReader>} reader */
  #end(socket, reader) {
    if (!this.res) this.#fail(resetError("socket hang up"));
    else if (!/\bchunked\b/i.test(this.res.headers["transfer-encoding"]) && !this.res.headers["content-length"])
      reader.finish();
    socket.destroy();
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.#hasFailed) return;
    this.#hasFailed = true;
    this.emit("error", error);
  }

  /** The socket has closed. */
  #abort() {
    this.#stopListening();
    if (!this.res) this.#fail(resetError("socket hang up"));
    else if (!this.res.complete) this.res.destroy(resetError("aborted"));
    this._close();
  }

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    if (this.socket) {
      this.res?.removeAllListeners("data").resume();
      this.socket.destroy(error);
    } else {
      nextTick(() => {
        if (error || !this.aborted) this.#fail(error ?? resetError("socket hang up"));
        this.#hasFailed = true;
        this._close();
      });
    }
    return this;
  }

  abort() {
    if (!this.aborted) nextTick(() => this.emit("abort"));
    this.aborted = true;
    this.destroy();
  }

  /** @param {boolean} [isOn] */
  setNoDelay(isOn) {
    this._withSocket((socket) => socket.setNoDelay(isOn));
  }

  /** @param {boolean} [isOn] @param {number} [milliseconds] */
  setSocketKeepAlive(isOn, milliseconds) {
    this._withSocket((socket) => socket.setKeepAlive(isOn, milliseconds));
  }
}

module.exports = { ClientRequest };
