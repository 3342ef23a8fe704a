// The hooks for Rollup and Vite.
"use strict";
const { checkPage, isPage, isScript, lowerScript } = require("./outputs.cjs");

/** @typedef {{warn(message: string): void}} Context */

/** @param {import("../index.cjs").Options} options */
function rollupHooks(options) {
  /** @this {Context} @param {string} code @param {{fileName: string}} chunk @param {any} output */
  function lowerChunk(code, chunk, output) {
    /** @type {import("../index.cjs").Options} */
    const own = {
      filename: chunk.fileName,
      sourceType: output.format === "es" ? "module" : "auto",
      sourceMap: Boolean(output.sourcemap),
    };
    return lowerScript(code, { ...options, ...own }, (message) => this.warn(message));
  }

  /** A script that is named only by its URL, such as a worklet, is an asset and no chunk.
   * @this {Context} @param {unknown} _output @param {Record<string, any>} bundle */
  async function lowerAssets(_output, bundle) {
    const warn = (/** @type {string} */ message) => this.warn(message);
    for (const [filename, asset] of Object.entries(bundle)) {
      if (asset.type !== "asset" || !(isPage(filename) || isScript(filename))) continue;
      const text = Buffer.from(asset.source).toString();
      if (isPage(filename)) {
        checkPage(filename, text, options, warn);
      } else {
        const result = await lowerScript(text, { ...options, filename }, warn);
        if (result) asset.source = result.code;
      }
    }
  }

  return {
    renderChunk: { order: "post", handler: lowerChunk },
    generateBundle: { order: "post", handler: lowerAssets },
  };
}

module.exports = { rollupHooks };
