// The hooks for webpack 5 and Rspack.
"use strict";
const { fingerprint } = require("../integration.cjs");
const { checkPage, isPage, isScript, lowerScript } = require("./outputs.cjs");

/** @typedef {import("../index.cjs").Options} Options */

const NAME = "unwait";

/** @param {any} compilation @param {string} filename @param {Options} options @param {(message: string) => void} warn */
async function lowerAsset(compilation, filename, options, warn) {
  const { RawSource, SourceMapSource } = compilation.compiler.webpack.sources;
  const asset = compilation.getAsset(filename);
  const { source, map } = asset.source.sourceAndMap();
  const code = source.toString();
  /** @type {Options} */
  const own = {
    filename,
    sourceType: asset.info.javascriptModule ? "module" : "auto",
    sourceMap: Boolean(map),
  };
  const result = await lowerScript(code, { ...options, ...own }, warn);
  if (!result) return;
  // webpack composes the maps, since it knows where a statement was copied and so has its columns.
  const lowered = map
    ? new SourceMapSource(result.code, filename, { ...result.map, sources: [filename] }, code, map, true)
    : new RawSource(result.code);
  compilation.updateAsset(filename, lowered);
}

/** @param {any} compilation @param {Options} options */
function applyToCompilation(compilation, options) {
  const { Compilation, WebpackError } = compilation.compiler.webpack;
  const warn = (/** @type {string} */ message) =>
    compilation.warnings.push(new WebpackError(message));
  if (/eval/.test(compilation.options.devtool) && !compilation.compiler.isChild()) {
    warn(
      "unwait: an `eval` devtool puts the modules in strings, which are not lowered\n" +
        ' help: set `devtool` to "source-map" or false',
    );
  }
  /** Also for whatever later plugins add.
   * @param {number} stage @param {(name: string) => Promise<void>} handle */
  function forEachAsset(stage, handle) {
    const report = (/** @type {Error} */ error) => compilation.errors.push(new WebpackError(error.message));
    compilation.hooks.processAssets.tapPromise(
      { name: NAME, stage, additionalAssets: true },
      (/** @type {object} */ assets) => Promise.all(Object.keys(assets).map((name) => handle(name).catch(report))),
    );
  }
  forEachAsset(Compilation.PROCESS_ASSETS_STAGE_OPTIMIZE_COMPATIBILITY, async (name) => {
    if (isScript(name)) await lowerAsset(compilation, name, options, warn);
    if (isPage(name)) checkPage(name, compilation.getAsset(name).source.source().toString(), options, warn);
  });
  // The minifier, which runs in between, writes the syntax of webpack's target and not of ours.
  if (!options.target) return;
  forEachAsset(Compilation.PROCESS_ASSETS_STAGE_OPTIMIZE_SIZE + 1, async (name) => {
    if (isScript(name) && compilation.getAsset(name).info.minimized && !compilation.errors.length)
      await lowerAsset(compilation, name, options, () => {});
  });
}

/** Child compilers too, since what they build may be inlined as a string.
 * @param {any} compiler @param {Options} options */
function applyToWebpack(compiler, options) {
  // Chunks and assets get their hashes before they are lowered.
  const { output } = compiler.options;
  output.hashSalt = (output.hashSalt ?? "") + fingerprint(options);
  compiler.hooks.compilation.tap(NAME, (/** @type {any} */ compilation) =>
    applyToCompilation(compilation, options),
  );
}

module.exports = { applyToWebpack };
