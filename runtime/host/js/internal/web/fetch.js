// fetch, Request and Response.
const core = require("binding:core");
const { describeClass } = require("internal/classes");
const { onAbort } = require("internal/failures");
const { AbortController } = require("internal/web/abort");
const { Body, readAll, splitBody } = require("internal/web/body");
const { Headers } = require("internal/web/headers");
const { Exchange, methodOf } = require("internal/web/http");
const { ReadableStream } = require("internal/web/readable_stream");
const { URL } = require("internal/web/url");

const WITHOUT_BODY = [101, 204, 205, 304];
const REDIRECT_MODES = ["follow", "manual", "error"];
/** How much of a body is taken in before the program reads it. @type {{highWaterMark: number, size: (bytes: Uint8Array) => number}} */
const READ_AHEAD = { highWaterMark: 64 * 1024, size: (bytes) => bytes.length };

/** The requests whose body was given as a stream. @type {WeakSet<object>} */
const streamed = new WeakSet();

/** @param {unknown} input */
function urlOf(input) {
  const url = URL.parse(input);
  if (!url) throw new TypeError(`Failed to parse URL from ${input}`);
  if (url.username || url.password) {
    throw new TypeError(
      `Request cannot be constructed from a URL that includes credentials: ${input}`,
    );
  }
  return url.href;
}

class Request extends Body {
  /** @param {unknown} input @param {any} [init] */
  constructor(input, init) {
    /** @type {any} */
    const base = input instanceof Request ? input : { url: urlOf(input) };
    const option = (/** @type {string} */ name) => init?.[name] ?? base[name];
    const headers = new Headers(option("headers"));
    const method = methodOf(option("method") ?? "GET");
    if (option("body") != null && (method === "GET" || method === "HEAD")) {
      throw new TypeError("Request with GET/HEAD method cannot have body.");
    }
    if (init?.body == null && base.bodyUsed) {
      throw new TypeError(
        "Cannot construct a Request with a Request object that has already been used.",
      );
    }
    const redirect = `${option("redirect") ?? "follow"}`;
    if (!REDIRECT_MODES.includes(redirect)) {
      const expected = `Expected one of ${REDIRECT_MODES.join(", ")}.`;
      throw new TypeError(`Request constructor: ${redirect} is not an accepted type. ${expected}`);
    }
    super(option("body"), headers);
    if (init?.body == null ? streamed.has(base) : init.body[Symbol.asyncIterator]) streamed.add(this);
    this.method = method;
    this.url = `${base.url}`;
    this.headers = headers;
    this.redirect = redirect;
    this.integrity = `${option("integrity") ?? ""}`;
    this.signal = option("signal") ?? new AbortController().signal;
  }

  clone() {
    const copy = new Request(this, { body: splitBody(this) });
    if (!streamed.has(this)) streamed.delete(copy);
    return copy;
  }
}
describeClass(Request, ["method", "url", "headers", "redirect", "integrity", "signal"]);

class Response extends Body {
  redirected = false;
  type = "default";
  url = "";

  /** @param {unknown} [body] @param {{status?: number, statusText?: string, headers?: unknown}} [init] */
  constructor(body, { status = 200, statusText = "", headers: given } = {}) {
    if (!(status >= 200 && status <= 599))
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    if (body != null && WITHOUT_BODY.includes(status))
      throw new TypeError(`Invalid response status code ${status}`);
    const headers = new Headers(given);
    super(body, headers);
    this.status = Number(status);
    this.statusText = `${statusText}`;
    this.headers = headers;
  }

  /** @param {unknown} value @param {any} [init] */
  static json(value, init) {
    const headers = new Headers(init?.headers);
    if (!headers.has("content-type")) headers.set("content-type", "application/json");
    return new Response(JSON.stringify(value), { ...init, headers });
  }

  /** @param {unknown} url */
  static redirect(url, status = 302) {
    return new Response(null, { status, headers: { location: urlOf(url) } });
  }

  static error() {
    return Object.assign(new Response(), { status: 0, type: "error" });
  }

  get ok() {
    return this.status >= 200 && this.status < 300;
  }

  clone() {
    return Object.assign(new Response(splitBody(this)), this, {
      headers: new Headers(this.headers),
    });
  }
}
describeClass(
  Response,
  "status statusText headers body bodyUsed ok redirected type url".split(" "),
);

/** @param {Error} cause @param {boolean} hasResponse */
function networkError(cause, hasResponse) {
  if (core.model === "browser")
    return new TypeError(hasResponse ? "network error" : "Failed to fetch", { cause });
  return new TypeError(hasResponse ? "terminated" : "fetch failed", { cause });
}

/** Frees the connection of a body that can no longer be read. @type {FinalizationRegistry<Download>} */
const unreadable = new FinalizationRegistry((download) => download.abandon());

/** Turns an exchange into a Response, which it lets go of so that it can be collected. */
class Download {
  /** Until the head has come. @type {PromiseWithResolvers<Response> | undefined} */
  #answer;
  /** @type {any} */
  #controller;
  #isAbandoned = false;
  #exchange;
  #ignoreSignal;
  #method;

  /** @param {Request} request @param {Uint8Array | null} body @param {PromiseWithResolvers<Response>} answer */
  constructor(request, body, answer) {
    const { method, url, headers, redirect, signal } = request;
    const isStreamed = streamed.has(request);
    this.#answer = answer;
    this.#method = method;
    this.#exchange = new Exchange({ method, url: new URL(url), headers, body, redirect, isStreamed }, this);
    this.#ignoreSignal = onAbort(signal, () => this.#fail(signal.reason));
  }

  /** @param {{status: number}} head */
  head(head) {
    const source = {
      start: (/** @type {unknown} */ controller) => void (this.#controller = controller),
      pull: () => this.#exchange.setPaused(false),
      cancel: () => this.#stop(),
    };
    const stream = new ReadableStream(source, READ_AHEAD);
    const isEmpty = this.#method === "HEAD" || WITHOUT_BODY.includes(head.status);
    unreadable.register(stream, this, this);
    this.#answer?.resolve(Object.assign(new Response(isEmpty ? null : stream), head, { type: "basic" }));
    this.#answer = undefined;
  }

  /** @param {Uint8Array} bytes */
  data(bytes) {
    this.#controller.enqueue(bytes);
    this.#pauseIfFull();
  }

  end() {
    this.#stop();
    this.#controller.close();
  }

  /** @param {Error} cause */
  error(cause) {
    this.#fail(networkError(cause, !this.#answer));
  }

  /** Reads that are under way are still served. */
  abandon() {
    this.#isAbandoned = true;
    this.#pauseIfFull();
  }

  #pauseIfFull() {
    if (this.#controller.desiredSize > 0) return;
    if (this.#isAbandoned) this.#stop();
    else this.#exchange.setPaused(true);
  }

  #stop() {
    this.#exchange.cancel();
    this.#ignoreSignal();
    unreadable.unregister(this);
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#stop();
    this.#answer?.reject(error);
    this.#controller?.error(error);
  }
}

/** @param {Request} request @param {Uint8Array | null} body @returns {Promise<Response>} */
function send(request, body) {
  const answer = Promise.withResolvers();
  new Download(request, body, answer);
  return answer.promise;
}

/** An abort ends the wait for a stream that has stalled. @param {Request} request */
async function gatherBody({ body, signal }) {
  const reader = body?.getReader();
  const cancel = () => void reader?.cancel(signal.reason).catch(() => {});
  const ignoreSignal = onAbort(signal, cancel);
  if (signal.aborted) cancel();
  try {
    return await readAll(reader);
  } catch (/** @type {any} */ error) {
    throw networkError(error, false);
  } finally {
    ignoreSignal();
  }
}

/** The response is held back until all of its body is checked.
 * @param {Response} response @param {Request} request */
async function checkIntegrity(response, { integrity, signal }) {
  const { hasIntegrity } = require("internal/web/integrity");
  const copy = response.clone();
  const body = await copy.bytes().catch((error) => {
    throw signal.aborted ? error : networkError(error.cause, false);
  });
  if (!copy.body || !hasIntegrity(body, integrity))
    throw networkError(new Error("integrity mismatch"), false);
}

/** @param {unknown} input @param {unknown} [init] */
async function fetch(input, init) {
  const request = new Request(input, init);
  const body = request.body && (await gatherBody(request));
  if (request.signal.aborted) throw request.signal.reason;
  const response = await send(request, body);
  if (request.integrity) await checkIntegrity(response, request);
  return response;
}

module.exports = { Request, Response, fetch };
