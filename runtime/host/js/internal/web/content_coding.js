// Undoes a response's Content-Encoding. As in browsers, a stream that is cut short is no error.
const { BROTLI, GZIP, RAW_DEFLATE, ZLIB, newDecoder } = require("binding:decompress");

const MAX_CODINGS = 5;
const DEFLATE_METHOD = 8;

/** The format of each coding, given its first byte: servers disagree on what "deflate" is.
 * @type {Record<string, (first: number) => number>} */
const FORMATS = {
  br: () => BROTLI,
  deflate: (first) => ((first & 15) === DEFLATE_METHOD ? ZLIB : RAW_DEFLATE),
  gzip: () => GZIP,
  "x-gzip": () => GZIP,
};

/** @typedef {(bytes: Uint8Array) => IteratorObject<Uint8Array>} Decode */

/** @param {string} coding @returns {Decode} */
function decoderFor(coding) {
  /** @type {ReturnType<typeof newDecoder> | undefined} */
  let decoder;
  let hasEnded = false;
  return function* (input) {
    let output = input;
    let used;
    while (input.length > 0 || (output.length > 0 && !hasEnded)) {
      const format = FORMATS[coding](input[0]);
      // Only gzip goes on after its end, with another member; zeroes are padding.
      if (hasEnded && (format !== GZIP || input[0] === 0)) return;
      if (hasEnded || !decoder) decoder = newDecoder(format);
      [output, used, hasEnded] = decoder.decode(input);
      input = input.subarray(used);
      if (output.length > 0) yield output;
    }
  };
}

/** Returns what turns each piece of the body into pieces of its content, as they are asked for.
 * With a coding that is unknown, the body stays as it is. @param {string | null} header @returns {Decode} */
function decodersFor(header) {
  const codings = header?.toLowerCase().split(/\s*,\s*/) ?? [];
  if (codings.length > MAX_CODINGS) {
    const count = `${codings.length}, maximum allowed is ${MAX_CODINGS}`;
    throw new Error(`too many content-encodings in response: ${count}`);
  }
  const areKnown = codings.every((coding) => Object.hasOwn(FORMATS, coding));
  const decoders = areKnown ? codings.map(decoderFor) : [];
  return (bytes) =>
    decoders.reduceRight(
      (pieces, decode) => pieces.flatMap(decode),
      /** @type {IteratorObject<Uint8Array>} */ ([bytes].values()),
    );
}

module.exports = { decodersFor };
