// `unwait/plugin`. It lowers what a bundler is about to write, so it does not matter which loader or
// language the code came from.
"use strict";
const { createUnplugin } = require("unplugin");
const { transform } = require("./index.cjs");
const { checkNames, fail } = require("./options.cjs");
const { setUpEsbuild } = require("./plugin/esbuild.cjs");
const { rollupHooks } = require("./plugin/rollup.cjs");
const { applyToWebpack } = require("./plugin/webpack.cjs");

const KNOWN = new Set(["target", "form", "generators", "helpers", "topLevelAwait", "parse"]);

/** @param {import("./plugin.cjs").PluginOptions | undefined} options */
function factory(options = {}) {
  checkNames(options, KNOWN);
  transform("", options); // throws for a bad value
  if (/** @type {unknown} */ (options.helpers) === "import")
    fail('the plugin runs after imports are resolved, so `helpers` cannot be "import"');
  const hooks = rollupHooks(options);
  return {
    name: "unwait",
    enforce: /** @type {const} */ ("post"),
    rollup: hooks,
    // Vite builds each worker apart, with plugins of its own.
    vite: {
      ...hooks,
      apply: "build",
      config: () => ({ worker: { plugins: () => [vite(options)] } }),
    },
    webpack: (/** @type {any} */ compiler) => applyToWebpack(compiler, options),
    esbuild: { setup: (/** @type {any} */ build) => setUpEsbuild(build, options) },
  };
}

/** @type {import("unplugin").UnpluginInstance<import("./plugin.cjs").PluginOptions | undefined>} */
const { vite, rollup, webpack, esbuild } = createUnplugin(factory);

module.exports = { vite, rollup, webpack, esbuild };
