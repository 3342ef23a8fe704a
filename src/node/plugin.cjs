// `unwait/plugin`. It lowers what a bundler is about to write, so it does not matter which loader or
// language the code came from.
"use strict";
const { settleOptions } = require("./integration.cjs");
const { legacy } = require("./legacy/plugin.cjs");
const { fail } = require("./options.cjs");
const { setUpEsbuild } = require("./plugin/esbuild.cjs");
const { rollupHooks } = require("./plugin/rollup.cjs");
const { vitePlugin } = require("./plugin/vite.cjs");
const { applyToWebpack } = require("./plugin/webpack.cjs");

/** @typedef {import("./plugin.cjs").PluginOptions} PluginOptions */

const name = "unwait";

/** Refuses bad options at once. Returns what settles them once the project's root is known.
 * @param {PluginOptions} options */
function settler(options = {}) {
  if (/** @type {unknown} */ (options?.helpers) === "import")
    fail('the plugin runs after imports are resolved, so `helpers` cannot be "import"');
  settleOptions({ ...options, target: undefined });
  return (/** @type {string | undefined} */ root) => settleOptions(options, root);
}

/** @param {PluginOptions} [options] */
const vite = (options) => vitePlugin(settler(options));

/** @param {PluginOptions} [options] */
function rollup(options) {
  const settled = settler(options)(undefined);
  return { name, ...rollupHooks(() => settled) };
}

/** @param {PluginOptions} [options] */
function webpack(options) {
  const settle = settler(options);
  return {
    apply: (/** @type {any} */ compiler) => applyToWebpack(compiler, settle(compiler.context)),
  };
}

/** @param {PluginOptions} [options] */
function esbuild(options) {
  const settle = settler(options);
  return {
    name,
    setup: (/** @type {any} */ build) =>
      setUpEsbuild(build, settle(build.initialOptions.absWorkingDir)),
  };
}

const rspack = webpack;

module.exports = { vite, legacy, rollup, webpack, rspack, esbuild };
