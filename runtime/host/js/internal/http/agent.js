// http.Agent: the connections to each server, and the requests that wait for one.
const { newAlarm } = require("binding:handles");
const EventEmitter = require("events");
const net = require("net");

/** @typedef {Record<string, any[]>} Lists by the name of a server; none is empty */

/** @param {Lists} lists @param {string} name @param {unknown} item */
function remove(lists, name, item) {
  const index = lists[name]?.indexOf(item) ?? -1;
  if (index >= 0) lists[name].splice(index, 1);
  if (lists[name]?.length === 0) delete lists[name];
}

class Agent extends EventEmitter {
  defaultPort = 80;
  protocol = "http:";
  /** @type {Lists} */
  sockets = Object.create(null);
  /** @type {Lists} */
  freeSockets = Object.create(null);
  /** @type {Lists} */
  requests = Object.create(null);
  /** What takes each free socket out of its rest. @type {Map<unknown, () => void>} */
  #wakers = new Map();

  /** @param {any} [options] */
  constructor(options = {}) {
    super();
    this.options = { ...options };
    this.keepAlive = options.keepAlive ?? false;
    this.maxSockets = options.maxSockets || Infinity;
    this.maxFreeSockets = options.maxFreeSockets || 256;
  }

  /** @param {any} options */
  getName({ host, port = "", localAddress = "", socketPath } = {}) {
    return `${host || "localhost"}:${port}:${localAddress}${socketPath ? `:${socketPath}` : ""}`;
  }

  /** @param {any} options */
  createConnection({ host, port, socketPath }) {
    return net.connect({ host, port, path: socketPath }).setNoDelay();
  }

  /** @param {any} request @param {any} options */
  addRequest(request, options) {
    const name = this.getName(options);
    (this.requests[name] ??= []).push(request);
    this.#serve(name);
  }

  /** @param {string} name */
  #serve(name) {
    while (this.requests[name] && (this.sockets[name]?.length ?? 0) < this.maxSockets) {
      const [request] = this.requests[name];
      remove(this.requests, name, request);
      if (request.destroyed) continue;
      const kept = this.freeSockets[name]?.findLast((socket) => socket.writable);
      this.#wakers.get(kept)?.();
      const socket = kept ?? this.#connect(name, request._options);
      (this.sockets[name] ??= []).push(socket);
      request.reusedSocket = Boolean(kept);
      request.onSocket(socket);
    }
  }

  /** @param {string} name @param {any} options */
  #connect(name, options) {
    const socket = this.createConnection(options);
    const forget = () => {
      this.#wakers.get(socket)?.();
      remove(this.sockets, name, socket);
      this.#serve(name);
    };
    socket.on("close", forget).on("agentRemove", forget);
    socket.on("free", (/** @type {number} */ limit) => {
      remove(this.sockets, name, socket);
      this.#rest(name, socket, limit);
      this.#serve(name);
      const isSpare = !this.keepAlive || this.freeSockets[name]?.length > this.maxFreeSockets;
      if (isSpare && this.#wakers.has(socket)) socket.destroy();
    });
    return socket;
  }

  /** A socket at rest does not keep the program alive, and anything that it hears ends it.
   * @param {string} name @param {any} socket @param {number} limit the server's, in milliseconds */
  #rest(name, socket, limit) {
    const end = () => void socket.destroy();
    const alarm = newAlarm(end);
    const milliseconds = Math.min(limit, this.options.timeout || Infinity);
    if (milliseconds < Infinity) alarm.setAlarm(milliseconds);
    socket.setTimeout(0).unref().on("data", end).on("error", end).resume();
    (this.freeSockets[name] ??= []).push(socket);
    this.#wakers.set(socket, () => {
      this.#wakers.delete(socket);
      remove(this.freeSockets, name, socket);
      alarm.close();
      socket.ref().off("data", end).off("error", end);
    });
  }

  destroy() {
    for (const lists of [this.freeSockets, this.sockets])
      for (const socket of Object.values(lists).flat()) socket.destroy();
  }
}

module.exports = { Agent };
