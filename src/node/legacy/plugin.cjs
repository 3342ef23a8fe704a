// `unwait.legacy()`: a Vite build gets a second set of chunks, for browsers that cannot run the first.
"use strict";
const { posix, resolve } = require("node:path");
const { fingerprint, settleOptions } = require("../integration.cjs");
const { checkNames, fail } = require("../options.cjs");
const { lowerScript } = require("../plugin/outputs.cjs");
const { chunkOptions, rollupHooks } = require("../plugin/rollup.cjs");
const { chunksOf, dataUrlPlugin, editor, lowerMinified, resultOf, vitePlugin } = require("../plugin/vite.cjs");
const { projectQueries } = require("../targets.cjs");
const { toScript } = require("./module_format.cjs");
const { buildPagePrelude, buildWorkerPrelude } = require("./prelude.cjs");

/** @typedef {import("./prelude.cjs").Site} Site */

// A browser that has the `v` flag runs all that Vite writes by default. In any other, GUARD is a
// syntax error that keeps the modern chunks from running, and STARTER loads the legacy ones.
const GUARD = ";(()=>[/a/v,class{static{}}]);";
const STARTER =
  '(function(d){try{RegExp("","v")}catch(e){var t=d.querySelector("script[data-unwait-entry]"),' +
  's=d.createElement("script");s.charset="utf-8";s.crossOrigin="anonymous";s.nonce=t.nonce||"";' +
  's.src=t.getAttribute("data-base")+t.getAttribute("data-prelude");d.head.appendChild(s)}})(document)';

// What each set of chunks has for `import.meta.env.LEGACY`, and for Vite's own flag.
const IS_LEGACY = "__UNWAIT_IS_LEGACY__";
const FLAGS = new RegExp(`${IS_LEGACY}|__VITE_IS_MODERN__`, "g");

/** As long as before, so that no map is needed. @param {string} code @param {boolean} isLegacy */
const setFlags = (code, isLegacy) =>
  code.replace(FLAGS, (flag) => String((flag === IS_LEGACY) === isLegacy).padEnd(flag.length));

/** @param {string[]} target */
function cssTargetOf(target) {
  const browsers = target.filter((item) => /^(chrome|edge|firefox|ie|ios|opera|safari)\d/.test(item));
  return browsers.length === target.length ? browsers : [...browsers, "ie9", "safari6", "chrome30"];
}

/** @param {any} setting a text, or what gives one @param {unknown} chunk */
const textFor = (setting, chunk) => (typeof setting === "function" ? setting(chunk) : (setting ?? ""));

/** Vite knows a legacy chunk by "-legacy" in its name. @param {string | Function} pattern */
const withLegacyName = (pattern) => (/** @type {unknown} */ chunk) => {
  const name = textFor(pattern, chunk);
  return name.replace(name.includes("[name]") ? /(?<=\[name\])/ : /(?=\.[^./]*$|$)/, "-legacy");
};

/** Puts a legacy output before each of the build's own. Returns what tells it from those.
 * @param {any} build Vite's settings */
function addLegacyOutputs(build) {
  const usual = posix.join(build.assetsDir, "[name]-[hash].js");
  const outputs = [build.rolldownOptions.output ?? {}].flat();
  const added = outputs.map((output) => ({
    ...output,
    format: "es",
    // The minifier takes it for a module, which is strict and keeps its names to itself.
    postBanner: async (/** @type {unknown} */ chunk) =>
      `${await textFor(output.postBanner, chunk)}\n(function(){"use strict";`.trimStart(),
    postFooter: async (/** @type {unknown} */ chunk) => `})();${await textFor(output.postFooter, chunk)}`,
    entryFileNames: withLegacyName(output.entryFileNames ?? usual),
    chunkFileNames: withLegacyName(output.chunkFileNames ?? usual),
    minify: [true, "oxc"].includes(build.minify) && { compress: { target: "es2015" } },
  }));
  build.rolldownOptions.output = [...added, ...outputs];
  return (/** @type {any} */ output) => added.some((each) => each.entryFileNames === output.entryFileNames);
}

/** The URL of the output directory, as a page sees it.
 * @param {any} config @param {string} page its path in that directory @param {string} file any script */
function baseFor(config, page, file) {
  const context = { hostId: page, hostType: "html", type: "asset", ssr: false };
  const url = config.experimental.renderBuiltUrl?.(file, context);
  if (typeof url === "string" && url.endsWith(file)) return url.slice(0, -file.length);
  const isRelative = url?.relative ?? ["", "./"].includes(config.base);
  return isRelative ? `${posix.relative(posix.dirname(`/${page}`), "/") || "."}/` : config.base;
}

/** A worker is built once, for all browsers. @param {() => Site} getSite */
const workerPlugins = (getSite) => [
  ...vitePlugin(() => getSite().lowering),
  {
    name: "unwait:worker-polyfills",
    enforce: "post",
    renderChunk: {
      order: "post",
      async handler(/** @type {string} */ code) {
        return resultOf(editor(setFlags(code, true)).prepend(await buildWorkerPrelude(getSite(), code)));
      },
    },
  },
];

/** @param {import("../plugin.cjs").LegacyOptions} options */
function legacy(options = {}) {
  checkNames(options, new Set(["target", "polyfills"]));
  const { polyfills = true } = options;
  if (typeof polyfills !== "boolean" && !Array.isArray(polyfills))
    fail("`polyfills` takes a boolean, or a list of modules to add");
  /** @type {Site} */
  let site;
  /** @type {(output: any) => boolean} */
  let isLegacy;
  /** @type {Map<string, string>} the legacy chunk of each page's module */
  const entries = new Map();
  let prelude = "";
  /** @type {(env: any) => boolean} */
  const applies = ({ command, isSsrBuild }) => command === "build" && !isSsrBuild;
  const assets = rollupHooks(() => site.lowering);
  /** @type {import("../index.cjs").Options} */
  const shared = { helpers: "global", sourceType: "script" };

  const settings = {
    name: "unwait:legacy-settings",
    /** @this {any} @param {any} config @param {any} env */
    config(config, env) {
      if (!applies(env)) return { define: { "import.meta.env.LEGACY": "false" } };
      if (!this?.meta.rolldownVersion) fail("`legacy` needs Vite 8 or later");
      if (config.build?.lib) fail("`legacy` is for sites; for a library, give `unwait.vite` a target");
      const root = resolve(config.root ?? "");
      const target = options.target ?? projectQueries(root) ?? "es5";
      const lowering = /** @type {Site["lowering"]} */ (settleOptions({ target }, root));
      site = { config, lowering, polyfills };
      return {
        define: { "import.meta.env.LEGACY": IS_LEGACY },
        build: {
          cssTarget: config.build?.cssTarget ? undefined : cssTargetOf(lowering.target),
          // Only the old browsers lack preloading, and they would fetch the modern chunks with it.
          modulePreload: config.build?.modulePreload !== false && { polyfill: false },
        },
        worker: { format: "iife", plugins: () => workerPlugins(() => site) },
      };
    },
  };

  const chunks = {
    name: "unwait:legacy",
    enforce: "post",
    /** @param {any} config */
    configResolved(config) {
      site.config = config;
      isLegacy = config.isOutputOptionsForLegacyChunks = addLegacyOutputs(config.build);
    },
    outputOptions: assets.outputOptions,
    /** @this {any} @param {string} code @param {any} chunk @param {any} output @param {any} meta */
    renderChunk(code, chunk, output, meta) {
      if (!isLegacy(output)) return code.includes(IS_LEGACY) ? { code: setFlags(code, false), map: null } : null;
      const text = editor(setFlags(code, true));
      toScript(text, this.parse(text.original), chunk.fileName, meta.chunks);
      return resultOf(text, Boolean(output.sourcemap));
    },
    augmentChunkHash: () => fingerprint(site.lowering),
    /** @param {string} html @param {any} context */
    transformIndexHtml(html, { chunk, path }) {
      const page = chunk?.facadeModuleId;
      if (!page) return html;
      // The legacy output comes first, and its pages are dropped.
      if (!prelude) return void entries.set(page, chunk.fileName);
      const attrs = {
        "data-base": baseFor(site.config, path.slice(1), prelude),
        "data-prelude": prelude,
        "data-unwait-entry": entries.get(page),
      };
      return [{ tag: "script", attrs, children: STARTER, injectTo: "body" }];
    },
  };

  const lowering = {
    name: "unwait:legacy-lowering",
    enforce: "post",
    renderStart(/** @type {any} */ output) {
      if (isLegacy(output)) prelude = "";
    },
    /** @this {any} @param {string} code @param {any} chunk @param {any} output */
    renderChunk(code, chunk, output) {
      const own = { ...site.lowering, ...chunkOptions(chunk, output), ...shared };
      return isLegacy(output) ? lowerScript(code, own, (message) => this.warn(message)) : null;
    },
    generateBundle: {
      order: "post",
      /** @this {any} @param {any} output @param {Record<string, any>} bundle */
      async handler(output, bundle) {
        const all = chunksOf(bundle);
        if (!isLegacy(output)) {
          for (const chunk of all)
            chunk.code = chunk.code.replace(/(\n\/\/# sourceMappingURL=.*)?\n*$/, (/** @type {string} */ end) => `\n${GUARD}${end}`);
          return assets.generateBundle.handler.call(this, output, bundle);
        }
        const own = { ...site.lowering, ...shared };
        if (output.minify) await Promise.all(all.map((chunk) => lowerMinified(chunk, output, bundle, own)));
        for (const [name, { type }] of Object.entries(bundle))
          if (type === "asset" && !name.includes("-legacy")) delete bundle[name];
        const files = await buildPagePrelude(site, all.map(({ code }) => code).join("\n"));
        for (const { fileName, code, source = code } of files) this.emitFile({ type: "asset", fileName, source });
        prelude = files[0].fileName;
      },
    },
  };

  const inBuild = [chunks, lowering, dataUrlPlugin(() => site.lowering)];
  const apply = (/** @type {unknown} */ _config, /** @type {any} */ env) => applies(env);
  const applyToEnvironment = (/** @type {any} */ { config }) => config.consumer === "client";
  return [settings, ...inBuild.map((plugin) => ({ ...plugin, apply, applyToEnvironment }))];
}

module.exports = { legacy };
