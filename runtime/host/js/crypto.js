// Node's `crypto`: hashes, HMAC and random values.
const core = require("binding:core");
const binding = require("binding:crypto");
const { nextTick } = require("binding:process");
const { Buffer } = require("buffer");
const { HASHES, bytesOf, dataOf, encoded, newState } = require("internal/crypto/inputs");
const { coded, expectInteger, expectType, lacking, outOfRange, wrongType } = require("internal/failures");
const { crypto: webcrypto } = require("internal/web/crypto");

const MAX_SIZE = 2 ** 31 - 1;
const RANDOM_INT_BYTES = 6;
const RANDOM_INT_LIMIT = 2 ** (8 * RANDOM_INT_BYTES);

/** @param {string} algorithm @param {unknown} data */
function hash(algorithm, data, encoding = "hex") {
  const state = newState(algorithm);
  state.update(dataOf("input", data));
  return encoded(state.digest(), encoding);
}

/** @param {any} buffer @param {number} [offset] in elements, as `size` is @param {number} [size] */
function randomFillSync(buffer, offset = 0, size) {
  const bytes = bytesOf("buf", buffer);
  const width = buffer.BYTES_PER_ELEMENT ?? 1;
  expectInteger("offset", offset, 0, bytes.length / width);
  size ??= bytes.length / width - offset;
  expectInteger("size", size, 0, bytes.length / width - offset);
  binding.fillRandomly(bytes.subarray(offset * width, (offset + size) * width));
  return buffer;
}

/** @param {unknown} buffer @param {any[]} rest perhaps an offset and a size, and then a callback */
function randomFill(buffer, ...rest) {
  const callback = rest.pop();
  expectType("callback", "function", callback);
  core.post(core.POLL, callback, null, randomFillSync(buffer, ...rest));
}

/** @param {number} size @param {Function} [callback] */
function randomBytes(size, callback) {
  expectType("size", "number", size);
  if (!(size >= 0 && size <= MAX_SIZE)) throw outOfRange("size", `>= 0 && <= ${MAX_SIZE}`, size);
  const buffer = Buffer.alloc(Math.floor(size));
  return callback === undefined ? randomFillSync(buffer) : randomFill(buffer, callback);
}

/** @param {any[]} args perhaps a minimum, then a maximum, and perhaps a callback */
function randomInt(...args) {
  const callback = typeof args.at(-1) === "function" ? args.pop() : undefined;
  const [min, max] = args[1] === undefined ? [0, args[0]] : args;
  for (const [name, value] of Object.entries({ min, max }))
    if (!Number.isSafeInteger(value)) throw wrongType(name, "a safe integer", value);
  const range = max - min;
  if (range <= 0) throw outOfRange("max", `greater than the value of "min" (${min})`, max);
  if (range >= RANDOM_INT_LIMIT) throw outOfRange("max - min", `<= ${RANDOM_INT_LIMIT - 1}`, range);
  // A draw from the last, partial round of the range would favour its low end.
  const bytes = new Uint8Array(RANDOM_INT_BYTES);
  let drawn;
  do {
    binding.fillRandomly(bytes);
    drawn = bytes.reduce((sum, byte) => sum * 256 + byte, 0);
  } while (drawn >= RANDOM_INT_LIMIT - (RANDOM_INT_LIMIT % range));
  const value = min + (drawn % range);
  return callback ? nextTick(callback, undefined, value) : value;
}

/** @param {unknown} first @param {unknown} second */
function timingSafeEqual(first, second) {
  const [a, b] = [bytesOf("buf1", first), bytesOf("buf2", second)];
  if (a.length === b.length) return binding.areEqual(a, b);
  const message = "Input buffers must have the same byte length";
  throw coded(RangeError, "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH", message);
}

/** They are streams, which take a while to load. */
const classes = () => require("internal/crypto/hashes");

module.exports = {
  /** @param {string} algorithm @param {object} [options] */
  createHash: (algorithm, options) => new (classes().Hash)(algorithm, options),
  /** @param {string} algorithm @param {unknown} key @param {object} [options] */
  createHmac: (algorithm, key, options) => new (classes().Hmac)(algorithm, key, options),
  getHashes: () => [...HASHES],
  getRandomValues: webcrypto.getRandomValues,
  hash,
  randomBytes,
  randomFill,
  randomFillSync,
  randomInt,
  randomUUID: webcrypto.randomUUID,
  subtle: webcrypto.subtle,
  timingSafeEqual,
  webcrypto,
};
lacking(
  module.exports,
  "crypto",
  `Certificate Cipher Cipheriv Decipher Decipheriv DiffieHellman DiffieHellmanGroup ECDH Hash Hmac
  KeyObject Sign Verify X509Certificate checkPrime checkPrimeSync createCipheriv createDecipheriv
  createDiffieHellman createDiffieHellmanGroup createECDH createPrivateKey createPublicKey
  createSecretKey createSign createVerify diffieHellman generateKey generateKeyPair
  generateKeyPairSync generateKeySync generatePrime generatePrimeSync getCipherInfo getCiphers
  getCurves getDiffieHellman getFips hkdf hkdfSync pbkdf2 pbkdf2Sync privateDecrypt privateEncrypt
  publicDecrypt publicEncrypt scrypt scryptSync secureHeapUsed setEngine setFips sign verify`,
);
