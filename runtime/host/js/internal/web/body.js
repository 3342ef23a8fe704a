// The body of a request or a response.
const { CODECS, concat, viewOf } = require("internal/codecs");
const { lacking } = require("internal/failures");
const { Blob, bytesOfBlob } = require("internal/web/blob");
const { TextDecoder } = require("internal/web/encoding");
const { ReadableStream, isDisturbed } = require("internal/web/readable_stream");

/** @typedef {InstanceType<typeof ReadableStream>} Stream */

/** Also sets the content type that goes with it, unless there is one.
 * @param {any} source @param {{has(name: string): boolean, set(name: string, value: string): void}} headers */
function bytesOfBody(source, headers) {
  if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer) return viewOf(source).slice();
  if (source instanceof Blob) {
    if (source.type && !headers.has("content-type")) headers.set("content-type", source.type);
    return bytesOfBlob(source).slice();
  }
  const isForm = source[Symbol.toStringTag] === "URLSearchParams";
  const type = isForm ? "application/x-www-form-urlencoded" : "text/plain";
  if (!headers.has("content-type")) headers.set("content-type", `${type};charset=UTF-8`);
  return CODECS.utf8.encode(`${source}`);
}

/** @param {any} source @param {Parameters<typeof bytesOfBody>[1]} headers @returns {Stream | null} */
function streamOf(source, headers) {
  if (source == null || source instanceof ReadableStream) return source ?? null;
  return ReadableStream.from(
    source[Symbol.asyncIterator] ? source : [bytesOfBody(source, headers)],
  );
}

/** Reads to the end, which comes early if the reader is cancelled.
 * @param {ReturnType<Stream["getReader"]> | undefined} reader */
async function readAll(reader) {
  const chunks = [];
  for (let step; reader && !(step = await reader.read()).done;) {
    chunks.push(
      typeof step.value === "string" ? CODECS.utf8.encode(step.value) : viewOf(step.value),
    );
  }
  return concat(chunks);
}

/** @type {(body: Body) => Stream | null} */
let splitBody;

class Body {
  #stream;

  /** @param {unknown} source @param {Parameters<typeof bytesOfBody>[1]} headers */
  constructor(source, headers) {
    this.#stream = streamOf(source, headers);
  }

  get body() {
    return this.#stream;
  }

  get bodyUsed() {
    return this.#stream !== null && isDisturbed(this.#stream);
  }

  #expectUnused() {
    if (this.bodyUsed || this.#stream?.locked)
      throw new TypeError("Body is unusable: Body has already been read");
  }

  bytes() {
    try {
      this.#expectUnused();
    } catch (error) {
      return Promise.reject(error);
    }
    return readAll(this.#stream?.getReader());
  }

  async arrayBuffer() {
    return (await this.bytes()).buffer;
  }

  async blob() {
    const type = /** @type {any} */ (this).headers.get("content-type") ?? "";
    return new Blob([await this.bytes()], { type });
  }

  async text() {
    return new TextDecoder().decode(await this.bytes());
  }

  async json() {
    return JSON.parse(await this.text());
  }

  static {
    splitBody = (body) => {
      body.#expectUnused();
      const [kept = null, given = null] = body.#stream?.tee() ?? [];
      body.#stream = kept;
      return given;
    };
  }
}
lacking(Body.prototype, "Response.prototype", "formData");

module.exports = { Body, bytesOfBody, readAll, splitBody };
