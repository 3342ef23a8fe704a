// fetch, Request and Response.
const core = require("binding:core");
const { describeClass } = require("internal/classes");
const { onAbort } = require("internal/failures");
const { AbortController } = require("internal/web/abort");
const { Body, splitBody } = require("internal/web/body");
const { Headers } = require("internal/web/headers");
const { Exchange, methodOf } = require("internal/web/http");
const { ReadableStream } = require("internal/web/readable_stream");
const { URL } = require("internal/web/url");

const WITHOUT_BODY = [101, 204, 205, 304];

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
    super(option("body"), headers);
    this.method = method;
    this.url = `${base.url}`;
    this.headers = headers;
    this.redirect = `${option("redirect") ?? "follow"}`;
    this.signal = option("signal") ?? new AbortController().signal;
  }

  clone() {
    return new Request(this, { body: splitBody(this) });
  }
}
describeClass(Request, ["method", "url", "headers", "redirect", "signal"]);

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

/** @param {Request} request @param {Uint8Array | null} body @returns {Promise<Response>} */
function send({ method, url, headers, redirect, signal }, body) {
  const { promise, resolve, reject } = Promise.withResolvers();
  /** @type {any} */
  let controller;
  let hasResponse = false;
  function stop() {
    exchange.cancel();
    ignoreSignal();
  }
  /** @param {unknown} error */
  function fail(error) {
    stop();
    reject(error);
    controller.error(error);
  }
  const stream = new ReadableStream({
    start: (/** @type {unknown} */ given) => void (controller = given),
    cancel: stop,
  });
  const exchange = new Exchange(
    { method, url: new URL(url), headers, body, redirect },
    {
      head(head) {
        hasResponse = true;
        const isEmpty = method === "HEAD" || WITHOUT_BODY.includes(head.status);
        resolve(Object.assign(new Response(isEmpty ? null : stream), head, { type: "basic" }));
      },
      data: (bytes) => controller.enqueue(bytes),
      end() {
        ignoreSignal();
        controller.close();
      },
      error: (cause) => fail(networkError(cause, hasResponse)),
    },
  );
  const ignoreSignal = onAbort(signal, () => fail(signal.reason));
  return promise;
}

/** @param {unknown} input @param {unknown} [init] */
async function fetch(input, init) {
  const request = new Request(input, init);
  const body = request.body && (await request.bytes());
  if (request.signal.aborted) throw request.signal.reason;
  return await send(request, body);
}

module.exports = { Request, Response, fetch };
