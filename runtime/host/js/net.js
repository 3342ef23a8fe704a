// Node's `net`: TCP and Unix-socket servers and clients.
const handles = require("binding:handles");
const { nextTick } = require("binding:process");
const EventEmitter = require("events");
const { addressOf, endpointArguments, portNumber, resolveHost } = require("internal/endpoints");
const { coded, lacking, onAbort, systemError } = require("internal/failures");
const { Socket } = require("internal/socket");

/** The kernel lowers this to its own limit. A full backlog costs a client a second or more. */
const DEFAULT_BACKLOG = 4096;

/** @param {number} errno @param {string} address @param {number} port */
function listenError(errno, address, port) {
  const place = port > 0 ? `${address}:${port}` : address;
  const word = (/** @type {string} */ code, /** @type {string} */ text) =>
    `listen ${code}: ${text} ${place}`;
  return systemError(errno, "listen", word, { address, port });
}

class Server extends EventEmitter {
  /** @type {number | undefined} */
  maxConnections;
  /** @type {Handle | undefined} */
  #handle;
  /** @type {string | undefined} */
  #path;
  #connections = 0;
  #isReferenced = true;
  /** Changes when a `listen` that is still looking up its host should be forgotten. */
  #generation = 0;
  #options;

  /** @param {any} [options] @param {(socket: unknown) => void} [listener] */
  constructor(options, listener) {
    super();
    if (typeof options === "function") [options, listener] = [{}, options];
    this.#options = options ?? {};
    if (listener) this.on("connection", listener);
  }

  get listening() {
    return this.#handle !== undefined;
  }

  /** @param {...any} args */
  listen(...args) {
    if (this.#handle) {
      throw coded(
        Error,
        "ERR_SERVER_ALREADY_LISTEN",
        "Listen method has been called more than once without closing.",
      );
    }
    const [{ path, port, host, backlog = DEFAULT_BACKLOG, signal }, callback] =
      endpointArguments(args);
    const number = path ? -1 : portNumber(port ?? 0);
    const generation = ++this.#generation;
    if (callback) this.once("listening", callback);
    if (signal)
      this.once(
        "close",
        onAbort(signal, () => this.close()),
      );
    this.#path = path;
    if (path || !host) {
      this.#bind(path ? [path] : ["::", "0.0.0.0"], number, backlog);
    } else {
      resolveHost(host, (error, [address]) => {
        if (error) this.emit("error", error);
        else if (generation === this.#generation) this.#bind([address], number, backlog);
      });
    }
    return this;
  }

  /** @param {string[]} addresses the second is for a machine without IPv6
   * @param {number} port @param {number} backlog @returns {void} */
  #bind([address, ...fallbacks], port, backlog) {
    const handle = this.#path ? handles.newPipe() : handles.newTcp();
    const status = handle.listen(address, port, backlog);
    if (status < 0) {
      handle.close();
      const error = listenError(status, address, port);
      if (fallbacks.length > 0 && error.code !== "EADDRINUSE")
        return this.#bind(fallbacks, port, backlog);
      return nextTick(() => this.emit("error", error));
    }
    this.#handle = handle;
    handle.setReferenced(this.#isReferenced);
    handle.setListener((event, value) => {
      if (event === "connection") this.#accept(value);
      else this.emit("error", systemError(value, "accept"));
    });
    nextTick(() => this.#handle && this.emit("listening"));
  }

  /** @param {Handle} handle */
  #accept(handle) {
    if (!this.#handle || this.#connections >= (this.maxConnections ?? Infinity))
      return handle.close();
    this.#connections++;
    const onDestroy = () => {
      this.#connections--;
      this.#closeIfIdle();
    };
    const { allowHalfOpen = false, highWaterMark, noDelay, pauseOnConnect } = this.#options;
    const socket = Object.assign(new Socket({ handle, onDestroy, allowHalfOpen, highWaterMark }), {
      server: this,
    });
    if (noDelay) socket.setNoDelay();
    if (pauseOnConnect) socket.pause();
    this.emit("connection", socket);
  }

  /** @param {(error?: Error) => void} [callback] */
  close(callback) {
    const error = this.#handle
      ? undefined
      : coded(Error, "ERR_SERVER_NOT_RUNNING", "Server is not running.");
    if (typeof callback === "function")
      this.once("close", error ? () => callback(error) : callback);
    this.#generation++;
    this.#handle?.close();
    this.#handle = undefined;
    this.#closeIfIdle();
    return this;
  }

  #closeIfIdle() {
    if (!this.#handle && this.#connections === 0) nextTick(() => this.emit("close"));
  }

  address() {
    return this.#path ?? addressOf(this.#handle, false) ?? null;
  }

  /** @param {(error: null, count: number) => void} callback */
  getConnections(callback) {
    nextTick(callback, null, this.#connections);
    return this;
  }

  ref() {
    this.#isReferenced = true;
    this.#handle?.setReferenced(true);
    return this;
  }

  unref() {
    this.#isReferenced = false;
    this.#handle?.setReferenced(false);
    return this;
  }

  [Symbol.asyncDispose]() {
    return new Promise((resolve) => (this.#handle ? this.close(resolve) : resolve(undefined)));
  }
}

/** @param {...any} args */
function connect(...args) {
  const [{ allowHalfOpen = false, timeout, signal }] = endpointArguments([...args]);
  return new Socket({ allowHalfOpen, timeout, signal }).connect(...args);
}

module.exports = {
  Server,
  Socket,
  Stream: Socket,
  connect,
  createConnection: connect,
  /** @param {any} [options] @param {(socket: unknown) => void} [listener] */
  createServer: (options, listener) => new Server(options, listener),
  isIP: handles.ipVersion,
  isIPv4: (/** @type {string} */ text) => handles.ipVersion(text) === 4,
  isIPv6: (/** @type {string} */ text) => handles.ipVersion(text) === 6,
};
lacking(
  module.exports,
  "net",
  `BlockList SocketAddress getDefaultAutoSelectFamily setDefaultAutoSelectFamily
  getDefaultAutoSelectFamilyAttemptTimeout setDefaultAutoSelectFamilyAttemptTimeout`,
);
