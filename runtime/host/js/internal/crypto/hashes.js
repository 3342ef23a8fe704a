// Hash and Hmac. As streams, they give the digest of what is written to them.
const { dataOf, encoded, newState } = require("internal/crypto/inputs");
const { coded } = require("internal/failures");
const { Transform } = require("stream");

/** The state, unless `digest` has been called. @type {(digester: Digester) => HashState | undefined} */
let stateOf;

/** @param {Digester} digester */
function openStateOf(digester) {
  const state = stateOf(digester);
  if (!state) throw coded(Error, "ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
  return state;
}

class Digester extends Transform {
  /** @type {HashState | undefined} */
  #state;
  /** Set at the end of the stream, after which `digest` may still be called. @type {Uint8Array<ArrayBuffer> | undefined} */
  #sum;

  /** @param {HashState} state @param {object} [options] */
  constructor(state, options) {
    super(options);
    this.#state = state;
  }

  /** @param {unknown} data @param {string} [encoding] */
  update(data, encoding) {
    openStateOf(this).update(dataOf("data", data, encoding));
    return this;
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    const state = openStateOf(this);
    this.#state = undefined;
    return encoded((this.#sum ??= state.digest()), encoding);
  }

  /** @param {Uint8Array} chunk @param {string} encoding @param {() => void} done */
  _transform(chunk, encoding, done) {
    this.update(chunk, encoding);
    done();
  }

  /** @param {(error: null, sum: unknown) => void} done */
  _flush(done) {
    done(null, encoded((this.#sum ??= openStateOf(this).digest()).slice()));
  }

  static {
    stateOf = (digester) => digester.#state;
  }
}

class Hash extends Digester {
  /** @param {string | Hash} algorithm or a hash to copy @param {object} [options] */
  constructor(algorithm, options) {
    super(algorithm instanceof Hash ? openStateOf(algorithm).copy() : newState(algorithm), options);
  }

  /** @param {object} [options] */
  copy(options) {
    return new Hash(this, options);
  }
}

class Hmac extends Digester {
  /** @param {string} algorithm @param {unknown} key @param {{encoding?: string}} [options] */
  constructor(algorithm, key, options) {
    const bytes = key instanceof ArrayBuffer ? new Uint8Array(key) : key;
    super(newState(algorithm, dataOf("key", bytes, options?.encoding)), options);
  }

  /** A second call gives nothing, as on Node. @param {string} [encoding] */
  digest(encoding) {
    return stateOf(this) ? super.digest(encoding) : encoded(new Uint8Array(0), encoding);
  }
}

module.exports = { Hash, Hmac };
