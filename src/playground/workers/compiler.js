// The worker that lowers, so that a long file does not hold up typing. ../compiler.js calls it.
import { init, inspect, transform } from "../../wasm/browser.mjs";

/** @typedef {import("../../node/index.cjs").Options} Options */

/** @param {string} code @param {Options} options @returns {import("../compiler.js").Lowered} */
function lower(code, options) {
  const { code: output, warnings } = transform(code, { ...options, parse: "whole" });
  // The machine in an inspection is made whatever the form, and gives the states.
  return { output, inspection: inspect(code, options), diagnostics: warnings };
}

self.onmessage = async ({ data: { wasm, code, options, wantsOutputAlone } }) => {
  try {
    await init(wasm);
    postMessage(wantsOutputAlone ? { output: transform(code, options).code, diagnostics: [] } : lower(code, options));
  } catch (/** @type {any} */ error) {
    postMessage({ diagnostics: error.diagnostics ?? [], fault: error.diagnostics ? undefined : error.message });
  }
};
