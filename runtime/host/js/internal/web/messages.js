// MessageChannel: each message is copied when it is posted, and arrives as a task.
const core = require("binding:core");
const { describeClass } = require("internal/classes");
const { structuredClone } = require("internal/web/clone");
const {
  EventTarget,
  LISTENED,
  defineHandler,
  eventClass,
  fire,
} = require("internal/web/event_target");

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

  close() {
    this.#isClosed = true;
  }

  /** @param {string} type */
  [LISTENED](type) {
    if (type === "onmessage") this.start();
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

class MessageChannel {
  port1 = new MessagePort();
  port2 = new MessagePort();

  constructor() {
    entangle(this.port1, this.port2);
  }
}

module.exports = { MessageChannel, MessageEvent, MessagePort, messageEvent };
