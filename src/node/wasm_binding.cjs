// Calls unwait.wasm as api.cjs calls the addon. ../wasm/library.c is the other side. Browsers run
// this too.
"use strict";
const { createApi, toDiagnostic, toResult } = require("./api.cjs");
const { toArguments } = require("./options.cjs");

/**
 * @typedef {object} Host
 * @property {() => WebAssembly.Module} getModule
 * @property {(path: string) => Uint8Array} readFile
 * @property {(path: string) => string} realPath
 * @property {(items: string[]) => string[]} resolveTarget
 */

/** Where the diagnostics start in an outcome. */
const DIAGNOSTICS = 4;
const LONE_SURROGATE = /\p{Surrogate}/gu;
const encoder = new TextEncoder();
const strictDecoder = new TextDecoder("utf-8", { ignoreBOM: true, fatal: true });
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Half a surrogate pair takes three bytes like any other unit, and not those of U+FFFD.
 * @param {string} text @param {Uint8Array} bytes */
function encodeInto(text, bytes) {
  let [read, written] = [0, 0];
  // @ts-expect-error: newer than the library of types
  for (const { index } of text.isWellFormed?.() ? [] : text.matchAll(LONE_SURROGATE)) {
    written += encoder.encodeInto(text.slice(read, index), bytes.subarray(written)).written;
    const unit = text.charCodeAt(index);
    bytes.set([0xed, 0x80 | ((unit >> 6) & 0x3f), 0x80 | (unit & 0x3f)], written);
    [read, written] = [index + 1, written + 3];
  }
  return written + encoder.encodeInto(text.slice(read), bytes.subarray(written)).written;
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  try {
    return strictDecoder.decode(bytes);
  } catch {
    let [text, start] = ["", 0];
    for (let at = -1; (at = bytes.indexOf(0xed, at + 1)) >= 0; ) {
      if (bytes[at + 1] < 0xa0) continue;
      const unit = 0xd000 | ((bytes[at + 1] & 0x3f) << 6) | (bytes[at + 2] & 0x3f);
      text += decoder.decode(bytes.subarray(start, at)) + String.fromCharCode(unit);
      start = at + 3;
    }
    return text + decoder.decode(bytes.subarray(start));
  }
}

/** Returns the function that calls an export, and gives its outcome. @param {Host} host */
function instantiate(host) {
  /** @type {any[]} */
  let outcome;
  /** @type {Uint8Array} */
  let held;
  const memory = () => new Uint8Array(exports.memory.buffer);
  /** @param {number} at */
  const textAt = (at, length = memory().indexOf(0, at) - at) =>
    at ? decode(memory().subarray(at, at + length)) : undefined;
  /** @param {(path: string) => Uint8Array} answer */
  const holding = (answer) => (/** @type {number} */ path) => {
    try {
      return (held = answer(textAt(path) ?? "")).length;
    } catch (error) {
      return -(held = encoder.encode(/** @type {Error} */ (error).message)).length;
    }
  };
  const outOfMemory = () => toResult(undefined, "", undefined);
  /** @type {any} */
  const { exports } = new WebAssembly.Instance(host.getModule(), {
    host: {
      text: (/** @type {number} */ at, /** @type {number} */ length) =>
        outcome.push(textAt(at, length)),
      diagnostic(/** @type {number[]} */ ...[severity, message, line, column, help, text]) {
        const raw = [severity, textAt(message), line, column, textAt(help), textAt(text)];
        outcome[Math.max(outcome.length, DIAGNOSTICS)] = raw;
      },
      readFile: holding(host.readFile),
      realPath: holding((path) => encoder.encode(host.realPath(path))),
      take: (/** @type {number} */ at) => memory().set(held, at),
    },
    env: { emscripten_notify_memory_growth() {} },
    // The C library asks the system for something only to say that memory ran out.
    wasi_snapshot_preview1: new Proxy({}, { get: () => outOfMemory }),
  });
  exports._initialize();

  /** @param {string} name @param {unknown[]} args @returns {import("./api.cjs").Outcome} */
  return function call(name, args) {
    /** @type {number[]} */
    const blocks = [];
    /** @param {number} size */
    function allocate(size) {
      blocks.push((size < 2 ** 31 && exports.malloc(size)) || outOfMemory());
      return blocks[blocks.length - 1];
    }
    /** @type {number[]} */
    const lengths = [];
    const words = args.map((value) => {
      if (typeof value !== "string") return Number(value ?? 0);
      const at = allocate(3 * value.length + 1);
      const length = encodeInto(value, memory().subarray(at, at + 3 * value.length));
      memory()[at + length] = 0;
      lengths.push(length);
      return at;
    });
    const list = allocate(4 * words.length);
    new Uint32Array(exports.memory.buffer, list).set(words);
    outcome = [];
    const isDone = exports[name](list, list, lengths[0]);
    for (const block of blocks) exports.free(block);
    return isDone ? /** @type {any} */ (outcome.splice(0)) : undefined;
  };
}

/** @param {Host} host */
function createWasmApi(host) {
  /** @type {ReturnType<typeof instantiate> | undefined} */
  let idle;
  /** An instance that throws, as when the stack runs out, is not used again.
   * @param {string} name @param {unknown[]} args */
  function call(name, args) {
    const instance = idle ?? instantiate(host);
    idle = undefined;
    const outcome = instance(name, args);
    idle = instance;
    return outcome;
  }

  /** @type {typeof import("./wasm.cjs").inspect} */
  function inspect(code, options = {}) {
    const outcome = call("inspect", toArguments(code, options, host.resolveTarget));
    if (!outcome?.[0]) toResult(outcome, code, options.filename); // throws
    const [json, , , , ...raw] = /** @type {any[]} */ (outcome);
    const diagnostics = raw.map((each) => toDiagnostic(each, options.filename));
    return { ...JSON.parse(json), diagnostics };
  }

  /** @type {import("./api.cjs").Binding} */
  const binding = {
    lower: (...args) => call("lower", args),
    lowerInPool: async (...args) => call("lower", args),
  };
  return { ...createApi(binding, host.resolveTarget), inspect };
}

module.exports = { createWasmApi };
