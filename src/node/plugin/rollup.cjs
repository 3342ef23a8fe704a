// The hooks for Rollup, on which those for Vite build.
"use strict";
const { fingerprint } = require("../integration.cjs");
const { checkPage, isPage, isScript, lowerScript } = require("./outputs.cjs");

/** @typedef {import("../index.cjs").Options} Options @typedef {{warn(message: string): void}} Context */

/** @param {{fileName: string}} chunk @param {any} output @returns {Options} */
const chunkOptions = (chunk, output) => ({
  filename: chunk.fileName,
  sourceType: output.format === "es" ? "module" : "auto",
  sourceMap: Boolean(output.sourcemap),
});

/** @param {() => Options} getOptions */
function rollupHooks(getOptions) {
  /** An asset is named when it is emitted, which is before it is lowered. @param {any} output */
  function hashScriptAssets(output) {
    const { assetFileNames: given = "assets/[name]-[hash][extname]" } = output;
    /** @param {{name?: string, names?: string[], source: string | Uint8Array}} asset */
    function assetFileNames(asset) {
      /** @type {string} */
      const pattern = typeof given === "function" ? given(asset) : given;
      if (!isScript(asset.names?.[0] ?? asset.name ?? "")) return pattern;
      const hash = fingerprint(getOptions(), asset.source);
      return pattern.replace(/\[hash(?::(\d+))?\]/g, (_, length = 8) => hash.slice(0, length));
    }
    return { ...output, assetFileNames };
  }

  /** @this {Context} @param {string} code @param {{fileName: string}} chunk @param {any} output */
  function lowerChunk(code, chunk, output) {
    const options = { ...getOptions(), ...chunkOptions(chunk, output) };
    return lowerScript(code, options, (message) => this.warn(message));
  }

  /** A script that is named only by its URL, such as a worklet, is an asset and no chunk.
   * @this {Context} @param {unknown} _output @param {Record<string, any>} bundle */
  async function lowerAssets(_output, bundle) {
    const warn = (/** @type {string} */ message) => this.warn(message);
    for (const [filename, asset] of Object.entries(bundle)) {
      if (asset.type !== "asset" || !(isPage(filename) || isScript(filename))) continue;
      const text = Buffer.from(asset.source).toString();
      if (isPage(filename)) {
        checkPage(filename, text, getOptions(), warn);
      } else {
        const result = await lowerScript(text, { ...getOptions(), filename }, warn);
        if (result) asset.source = result.code;
      }
    }
  }

  return {
    outputOptions: hashScriptAssets,
    renderChunk: { order: "post", handler: lowerChunk },
    generateBundle: { order: "post", handler: lowerAssets },
  };
}

module.exports = { chunkOptions, rollupHooks };
