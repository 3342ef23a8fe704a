// XMLHttpRequest, asynchronous only.
const { concat } = require("internal/codecs");
const { notProvided } = require("internal/failures");
const { bytesOfBody } = require("internal/web/body");
const { DOMException } = require("internal/web/dom_exception");
const { TextDecoder } = require("internal/web/encoding");
const {
  Event,
  EventTarget,
  defineHandler,
  eventClass,
  fire,
} = require("internal/web/event_target");
const { Headers } = require("internal/web/headers");
const { Exchange, methodOf } = require("internal/web/http");
const { URL } = require("internal/web/url");

const [UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE] = [0, 1, 2, 3, 4];
const ProgressEvent = eventClass("ProgressEvent", { lengthComputable: false, loaded: 0, total: 0 });

const noResponse = () => ({ status: 0, statusText: "", url: "", headers: new Headers() });

class XMLHttpRequest extends EventTarget {
  readyState = UNSENT;
  responseType = "";
  timeout = 0;
  withCredentials = false;
  /** @type {any} */
  #request;
  /** Set from `send` until the request is over. @type {InstanceType<typeof Exchange> | undefined} */
  #exchange;
  #head = noResponse();
  /** @type {Uint8Array[]} */
  #chunks = [];
  #loaded = 0;
  /** @type {unknown} */
  #timer;
  /** @type {unknown} */
  #parsed;

  /** @param {string} method @param {unknown} address */
  open(method, address, isAsync = true) {
    const url = URL.parse(address);
    if (!url) throw new DOMException(`Invalid URL: ${address}`, "SyntaxError");
    if (!isAsync) throw notProvided("a synchronous XMLHttpRequest");
    this.#reset();
    this.#request = { method: methodOf(method), url, headers: new Headers(), redirect: "follow" };
    if (this.readyState !== OPENED) this.#enter(OPENED, false);
  }

  /** @param {string} name @param {unknown} value */
  setRequestHeader(name, value) {
    this.#expectOpened();
    this.#request.headers.append(name, value);
  }

  /** @param {unknown} [source] */
  send(source) {
    this.#expectOpened();
    const { method, headers } = this.#request;
    const body =
      source == null || method === "GET" || method === "HEAD" ? null : bytesOfBody(source, headers);
    this.#exchange = new Exchange(
      { ...this.#request, body },
      {
        head: (head) => {
          this.#head = head;
          this.#enter(HEADERS_RECEIVED, true);
        },
        data: (bytes) => this.#receive(bytes),
        end: () => this.#finish("load", true),
        error: () => this.#finish("error", true),
      },
    );
    if (this.timeout > 0)
      this.#timer = setTimeout(() => this.#finish("timeout", true), this.timeout);
    this.#progress("loadstart", false);
  }

  abort() {
    if (this.#exchange) this.#finish("abort", false);
    if (this.readyState !== DONE) return;
    this.#reset();
    this.readyState = UNSENT;
  }

  #expectOpened() {
    if (this.readyState === OPENED && !this.#exchange) return;
    throw new DOMException("The object's state must be OPENED.", "InvalidStateError");
  }

  #stop() {
    this.#exchange?.cancel();
    this.#exchange = undefined;
    clearTimeout(this.#timer);
  }

  #reset() {
    this.#stop();
    this.#head = noResponse();
    this.#chunks = [];
    this.#loaded = 0;
    this.#parsed = undefined;
  }

  /** @param {number} state @param {boolean} isTask */
  #enter(state, isTask) {
    this.readyState = state;
    fire(this, new Event("readystatechange"), isTask);
  }

  /** @param {string} type @param {boolean} isTask */
  #progress(type, isTask) {
    const total = Number(this.#head.headers.get("content-length"));
    fire(
      this,
      new ProgressEvent(type, { lengthComputable: total > 0, loaded: this.#loaded, total }),
      isTask,
    );
  }

  /** @param {Uint8Array} bytes */
  #receive(bytes) {
    this.#chunks.push(bytes);
    this.#loaded += bytes.length;
    this.#enter(LOADING, true);
    if (this.#exchange) this.#progress("progress", true);
  }

  /** @param {string} outcome @param {boolean} isTask */
  #finish(outcome, isTask) {
    if (outcome === "load") this.#stop();
    else this.#reset();
    this.#enter(DONE, isTask);
    this.#progress(outcome, isTask);
    this.#progress("loadend", isTask);
  }

  get status() {
    return this.#head.status;
  }

  get statusText() {
    return this.#head.statusText;
  }

  get responseURL() {
    return this.#head.url;
  }

  get responseText() {
    return new TextDecoder().decode(concat(this.#chunks));
  }

  get response() {
    if (this.responseType === "" || this.responseType === "text") return this.responseText;
    if (this.readyState !== DONE || this.status === 0) return null;
    if (this.responseType === "arraybuffer") return (this.#parsed ??= concat(this.#chunks).buffer);
    if (this.responseType !== "json") throw notProvided(`the responseType "${this.responseType}"`);
    try {
      return (this.#parsed ??= JSON.parse(this.responseText));
    } catch {
      return null;
    }
  }

  /** @param {string} name */
  getResponseHeader(name) {
    return this.#head.headers.get(name);
  }

  getAllResponseHeaders() {
    return Array.from(
      this.#head.headers.entries(),
      ([name, value]) => `${name}: ${value}\r\n`,
    ).join("");
  }
}

for (const holder of [XMLHttpRequest, XMLHttpRequest.prototype]) {
  Object.assign(holder, { UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE });
}
for (const type of "abort error load loadend loadstart progress readystatechange timeout".split(
  " ",
)) {
  defineHandler(XMLHttpRequest.prototype, type);
}

module.exports = { XMLHttpRequest };
