// `unwait/wasm` on Node. wasm.d.cts describes it.
"use strict";
const { readFileSync, realpathSync, statSync } = require("node:fs");
const { sep } = require("node:path");
const { getSystemErrorMap } = require("node:util");
const { builtFile } = require("./built.cjs");
const { resolveTarget } = require("./targets.cjs");
const { createWasmApi } = require("./wasm_binding.cjs");

/** @type {WebAssembly.Module | undefined} */
let compiled;

const getModule = () =>
  (compiled ??= new WebAssembly.Module(readFileSync(builtFile("unwait.wasm"))));

/** Fails in the words of base/system.c. @param {string} path */
function readFile(path) {
  try {
    if (statSync(path).isFile()) return readFileSync(path);
  } catch (cause) {
    const text = getSystemErrorMap().get(/** @type {any} */ (cause).errno)?.[1] ?? String(cause);
    throw new Error(text[0].toUpperCase() + text.slice(1), { cause });
  }
  throw new Error("it is not a regular file");
}

const { transform, transformAsync, inspect } = createWasmApi({
  getModule,
  readFile,
  realPath: (path) => realpathSync(path).replaceAll(sep, "/"),
  resolveTarget,
});

async function init() {
  getModule();
}

module.exports = { transform, transformAsync, inspect, init };
