// MessageChannel: each message is copied when it is posted, and arrives as a task.
const core = require("binding:core");
const { describeClass, privateField } = require("internal/classes");
const { structuredClone } = require("internal/web/clone");
const {
  Event,
  EventTarget,
  LISTENED,
  defineHandler,
  eventClass,
  fire,
} = require("internal/web/event_target");

const isPage = core.model === "browser";

const MessageEvent = eventClass("MessageEvent", {
  data: null,
  origin: "",
  source: null,
  ports: [],
});

/** @param {unknown} message @param {any} [options] what to transfer, as a list or in `transfer` */
function messageEvent(message, options, source = /** @type {unknown} */ (null)) {
  const transfer = Array.isArray(options) ? options : (options?.transfer ?? []);
  const data = structuredClone(message, { transfer });
  const ports = transfer.filter((/** @type {unknown} */ item) => item instanceof MessagePort);
  return Object.assign(new MessageEvent("message", { ports, source }), { data });
}

/** @type {(a: MessagePort, b: MessagePort) => void} */
let entangle;

class MessagePort extends EventTarget {
  /** @type {MessagePort | undefined} */
  #other;
  /** What came before `start`. @type {ReturnType<typeof messageEvent>[] | undefined} */
  #waiting = [];
  #isClosed = false;

  /** @param {unknown} message @param {unknown} [options] */
  postMessage(message, options) {
    const event = messageEvent(message, options);
    if (this.#other && !this.#isClosed) this.#other.#receive(event);
  }

  /** @param {ReturnType<typeof messageEvent>} event */
  #receive(event) {
    if (this.#waiting) this.#waiting.push(event);
    else core.post(core.POLL, () => this.#isClosed || fire(this, event, true));
  }

  start() {
    const waiting = this.#waiting ?? [];
    this.#waiting = undefined;
    for (const event of waiting) this.#receive(event);
  }

  /** Node also closes the other port, once that has had its messages, and tells both. */
  close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    if (isPage) return;
    core.post(core.POLL, () => this.#other?.close());
    core.post(core.CLOSE, () => fire(this, new Event("close"), true));
  }

  /** @param {string} type */
  [LISTENED](type) {
    if (type === (isPage ? "onmessage" : "message")) this.start();
  }

  static {
    entangle = (a, b) => {
      a.#other = b;
      b.#other = a;
    };
  }
}
defineHandler(MessagePort.prototype, "message");
describeClass(MessagePort);

/** What stands for each listener that wants the data, not the event. */
const adapters = privateField();

/** @param {Function} listener */
function adapterFor(listener) {
  /** @this {MessagePort} @param {{data: unknown}} event */
  function adapter(event) {
    listener.call(this, event.data);
  }
  if (!adapters.get(listener)) adapters.set(listener, adapter);
  return adapters.get(listener);
}

/** @param {"addEventListener" | "removeEventListener"} method @param {object} [options] */
function emitterMethod(method, options) {
  /** @this {MessagePort} @param {string} type @param {Function} listener */
  return function (type, listener) {
    this[method](type, adapterFor(listener), options);
    return this;
  };
}

// With no other thread to hear from, a port has no reason to keep the program alive.
if (!isPage) {
  Object.assign(MessagePort.prototype, {
    on: emitterMethod("addEventListener"),
    addListener: emitterMethod("addEventListener"),
    once: emitterMethod("addEventListener", { once: true }),
    off: emitterMethod("removeEventListener"),
    removeListener: emitterMethod("removeEventListener"),
    ref() {},
    unref() {},
  });
}

class MessageChannel {
  port1 = new MessagePort();
  port2 = new MessagePort();

  constructor() {
    entangle(this.port1, this.port2);
  }
}

module.exports = { MessageChannel, MessageEvent, MessagePort, messageEvent };
