// net.Socket: a duplex stream on a TCP connection, a Unix socket or a pipe.
const core = require("binding:core");
const handles = require("binding:handles");
const { nextTick } = require("binding:process");
const {
  addressOf,
  connectError,
  endpointArguments,
  portNumber,
  resolveHost,
} = require("internal/endpoints");
const { coded, lacking, systemError } = require("internal/failures");
const { Duplex } = require("stream");

/** @typedef {(error?: any) => void} Done */

/** Stops a socket's reading, so that a child process can have its descriptor, and returns that.
 * @type {(socket: Socket) => number | undefined} */
let handOver;

class Socket extends Duplex {
  connecting = false;
  bytesRead = 0;
  bytesWritten = 0;
  /** @type {Handle | undefined} */
  #handle;
  /** Who waits for the handle's next "connect", "written" or "shutdown". @type {((status: number) => void) | undefined} */
  #onStatus;
  /** @type {ReturnType<typeof addressOf>} */
  #peer;
  /** @type {any} */
  #idleTimer;
  #isReferenced = true;
  #onDestroy;

  /** @param {any} [options] with a `handle`, the socket starts out connected */
  constructor(options = {}) {
    super({ allowHalfOpen: false, ...options, emitClose: false });
    this.#onDestroy = options.onDestroy;
    if (options.timeout) this.setTimeout(options.timeout);
    if (!options.handle) return;
    this.#adopt(options.handle);
    this.#peer = addressOf(this.#handle, true);
    if (options.readable !== false && !options.readsOnDemand) this.read(0);
  }

  /** @param {Handle} handle */
  #adopt(handle) {
    this.#handle = handle;
    handle.setReferenced(this.#isReferenced);
    handle.setListener((event, value) => handle === this.#handle && this.#hear(event, value));
  }

  /** @param {string} event @param {any} value */
  #hear(event, value) {
    this.#idleTimer?.refresh?.();
    if (event === "data") {
      this.bytesRead += value.length;
      this.#handle?.setReading(true);
      if (!this.push(value)) this.#handle?.setReading(false);
    } else if (event !== "end") {
      this.#report(value);
    } else if (value < 0) {
      this.destroy(systemError(value, "read"));
    } else {
      this.push(null);
      this.read(0);
    }
  }

  /** @param {number} status */
  #report(status) {
    const onStatus = this.#onStatus;
    this.#onStatus = undefined;
    onStatus?.(status);
  }

  /** @param {...any} args */
  connect(...args) {
    const [{ path, port, host }, callback] = endpointArguments(args);
    const number = path ? 0 : portNumber(port);
    if (this.destroyed || this.#handle)
      throw coded(Error, "ERR_SOCKET_CLOSED", "A socket connects only once");
    if (callback) this.once("connect", callback);
    this.connecting = true;
    if (path) {
      this.#tryAddresses(handles.newPipe, [path], 0);
    } else {
      resolveHost(host || "localhost", (error, addresses) => {
        if (error) this.destroy(error);
        else if (!this.destroyed) this.#tryAddresses(handles.newTcp, addresses, number);
      });
    }
    return this;
  }

  /** @param {() => Handle} newHandle @param {string[]} addresses @param {number} port */
  #tryAddresses(newHandle, [address, ...others], port) {
    this.#handle?.close();
    this.#adopt(newHandle());
    this.#handle?.connect(address, port);
    this.#onStatus = (status) => {
      if (this.destroyed) return;
      if (status < 0 && others.length > 0) return this.#tryAddresses(newHandle, others, port);
      this.connecting = false;
      if (status < 0) return void this.destroy(connectError(status, address, port));
      this.#peer = addressOf(this.#handle, true);
      this.emit("connect");
      this.emit("ready");
      if (!this.isPaused()) this.read(0);
    };
  }

  /** @param {(handle: Handle) => void} action */
  #whenConnected(action) {
    if (this.#handle && !this.connecting) action(this.#handle);
    else this.once("connect", () => this.#handle && action(this.#handle));
    return this;
  }

  /** @param {unknown} chunk @param {any} [encoding] @param {Done} [callback] */
  write(chunk, encoding, callback = encoding) {
    if (
      this.allowHalfOpen ||
      !this._readableState.ended ||
      !this._writableState.ending ||
      !this.#peer
    ) {
      return super.write(chunk, encoding, typeof callback === "function" ? callback : undefined);
    }
    const error = Object.assign(new Error("This socket has been ended by the other party"), {
      code: "EPIPE",
    });
    if (typeof callback === "function") nextTick(callback, error);
    this.destroy(error);
    return false;
  }

  _read() {
    this.#whenConnected((handle) => handle.setReading(true));
  }

  /** @param {Uint8Array} chunk @param {string} _encoding @param {Done} done */
  _write(chunk, _encoding, done) {
    if (!this.#handle && !this.connecting)
      return done(coded(Error, "ERR_SOCKET_CLOSED", "Socket is closed"));
    const onClose = () =>
      done(
        coded(
          Error,
          "ERR_SOCKET_CLOSED_BEFORE_CONNECTION",
          "Socket closed before the connection was established",
        ),
      );
    const wasConnecting = this.connecting;
    if (wasConnecting) this.once("close", onClose);
    this.#whenConnected((handle) => {
      if (wasConnecting) this.removeListener("close", onClose);
      this.#idleTimer?.refresh?.();
      this.bytesWritten += chunk.length;
      this.#onStatus = (status) => done(status < 0 ? systemError(status, "write") : null);
      const status = handle.write(chunk);
      if (status <= 0) this.#report(status);
    });
  }

  /** A shutdown fails only when the peer is gone, which reading reports. @param {Done} done */
  _final(done) {
    if (!this.#handle && !this.connecting) return done();
    this.#whenConnected((handle) => {
      this.#onStatus = () => done();
      if (handle.shutDown() < 0) this.#report(0);
    });
  }

  /** @param {unknown} error @param {Done} done */
  _destroy(error, done) {
    this.connecting = false;
    clearTimeout(this.#idleTimer);
    this.#handle?.close();
    this.#handle = undefined;
    core.post(core.CLOSE, () => {
      this.#report(0); // as on Node, a write that was cut short still gets its callback
      this.emit("close", Boolean(error));
    });
    done(error);
    this.#onDestroy?.();
  }

  /** @param {number} milliseconds @param {() => void} [callback] */
  setTimeout(milliseconds, callback) {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = undefined;
    this.timeout = milliseconds;
    if (milliseconds > 0 && !this.destroyed) {
      this.#idleTimer = setTimeout(() => this.emit("timeout"), milliseconds);
      this.#idleTimer.unref?.();
    }
    if (callback) this[milliseconds > 0 ? "once" : "removeListener"]("timeout", callback);
    return this;
  }

  setNoDelay(on = true) {
    return this.#whenConnected((handle) => handle.setNoDelay(Boolean(on)));
  }

  setKeepAlive(on = false, milliseconds = 0) {
    const seconds = Math.floor(milliseconds / 1000) || 60;
    return this.#whenConnected((handle) => handle.setKeepAlive(Boolean(on), seconds));
  }

  destroySoon() {
    this.end(() => this.destroy());
  }

  ref() {
    this.#handle?.setReferenced(true);
    this.#isReferenced = true;
    return this;
  }

  unref() {
    this.#handle?.setReferenced(false);
    this.#isReferenced = false;
    return this;
  }

  address() {
    return addressOf(this.#handle, false) ?? {};
  }

  get localAddress() {
    return addressOf(this.#handle, false)?.address;
  }

  get localPort() {
    return addressOf(this.#handle, false)?.port;
  }

  get remoteAddress() {
    return this.#peer?.address;
  }

  get remoteFamily() {
    return this.#peer?.family;
  }

  get remotePort() {
    return this.#peer?.port;
  }

  get pending() {
    return !this.#handle || this.connecting;
  }

  get readyState() {
    if (this.connecting) return "opening";
    if (this.readable) return this.writable ? "open" : "readOnly";
    return this.writable ? "writeOnly" : "closed";
  }

  static {
    handOver = (socket) => {
      if (socket.connecting) return undefined;
      socket.#handle?.setReading(false);
      socket.pause();
      socket._readableState.reading = false; // so that `resume` starts the handle again
      return socket.#handle?.descriptor();
    };
  }
}
lacking(Socket.prototype, "Socket.prototype", "resetAndDestroy");

module.exports = { Socket, handOver };
