// Lowering, on a worker that has the WebAssembly.

/** @typedef {import("../node/index.cjs").Diagnostic} Diagnostic */
/** @typedef {object} Lowered
 * @property {string} [output] unless the code is refused
 * @property {import("../node/wasm.cjs").Inspection} [inspection]
 * @property {Diagnostic[]} diagnostics
 * @property {string} [fault] what went wrong, if it has no place in the code */

export class Compiler {
  #worker;
  #wasm;
  /** Answers come in the order of the questions. @type {((lowered: Lowered) => void)[]} */
  #waiting = [];

  /** @param {string} script workers/compiler.js @param {Uint8Array} wasm */
  constructor(script, wasm) {
    this.#wasm = /** @type {Uint8Array | undefined} */ (wasm);
    this.#worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    this.#worker.onmessage = ({ data }) => this.#waiting.shift()?.(data);
  }

  /** @param {string} code @param {import("../node/index.cjs").Options} options @returns {Promise<Lowered>} */
  lower(code, options, { wantsOutputAlone = false } = {}) {
    this.#worker.postMessage({ wasm: this.#wasm, code, options, wantsOutputAlone });
    this.#wasm = undefined;
    return new Promise((resolve) => this.#waiting.push(resolve));
  }
}
