// The plugins for Vite: its builds, its dev server and Vitest.
//
// Modules are lowered one by one, before `build.target` or plugin-legacy could lower them their own
// way. So the helpers are a module like any other: shaken, minified and shipped once. What the
// bundler and its minifier add is lowered in the chunks.
"use strict";
const { readFile } = require("node:fs/promises");
const { resolve } = require("node:path");
const { builtFile } = require("../built.cjs");
const { compiledName, fingerprint } = require("../integration.cjs");
const { lowerFinished, lowerScript } = require("./outputs.cjs");
const { chunkOptions, rollupHooks } = require("./rollup.cjs");

/** @typedef {import("../index.cjs").Options} Options @typedef {import("./rollup.cjs").Context} Context */

const HELPERS = "unwait/helpers";
const HELPERS_ID = "\0unwait-helpers";
const DATA_URL = /(?<=["'`]data:(?:text|application)\/javascript;base64,)[\w+/]+=*/g;

const helpersModule = {
  name: "unwait:helpers",
  enforce: "pre",
  apply: "build",
  resolveId: {
    filter: { id: /^unwait\/helpers$/ },
    handler: (/** @type {string} */ id) => (id === HELPERS ? HELPERS_ID : null),
  },
  load: {
    filter: { id: /unwait-helpers$/ },
    handler: (/** @type {string} */ id) =>
      id === HELPERS_ID ? readFile(builtFile("helpers.mjs"), "utf8") : null,
  },
};

/** @param {unknown} error */
const isAboutTopLevel = (error) =>
  /** @type {import("../index.cjs").TransformError} */ (error).diagnostics?.every(({ message }) =>
    message.includes("top-level"),
  );

/** The dev server's browser and Vitest run a top-level `await` themselves, whatever the target.
 * @param {string} code @param {Options} options */
async function lowerToServe(code, options) {
  const own = { ...options, topLevelAwait: /** @type {const} */ ("keep") };
  try {
    return await lowerScript(code, own, () => {});
  } catch (error) {
    if (isAboutTopLevel(error)) return lowerScript(code, { ...own, target: undefined }, () => {});
    throw error;
  }
}

/** Warnings wait for the chunk, where it shows what is left of the module.
 * @param {string} code @param {Options} options */
async function lowerForBundle(code, options) {
  const own = { ...options, topLevelAwait: /** @type {const} */ ("keep") };
  try {
    const result = await lowerScript(code, { ...own, helpers: own.helpers ?? "import" }, () => {});
    // Where nothing shows that the file is an ES module, it keeps its own helpers.
    const requires = result?.code.includes(`require("${HELPERS}")`) && !own.helpers;
    return requires ? await lowerScript(code, own, () => {}) : result;
  } catch (error) {
    if (isAboutTopLevel(error)) return null;
    throw error;
  }
}

/** For edits that come with a map. @param {string} code */
const editor = (code) => new (/** @type {any} */ (require("magic-string")))(code);

/** What a hook returns for the text of an editor. @param {any} text */
const resultOf = (text, withMap = true) => ({
  code: text.toString(),
  map: withMap ? text.generateMap({ hires: "boundary" }) : null,
});

/** Vite turns a small asset into a `data:` URL.
 * @param {string} code @param {Options} options @param {(message: string) => void} warn */
async function lowerDataUrls(code, options, warn) {
  const urls = code.includes("/javascript;base64,") ? [...code.matchAll(DATA_URL)] : [];
  if (!urls.length) return null;
  const edited = editor(code);
  for (const { 0: data, index } of urls) {
    const result = await lowerScript(Buffer.from(data, "base64").toString(), options, warn);
    if (result) edited.update(index, index + data.length, Buffer.from(result.code).toString("base64"));
  }
  return resultOf(edited);
}

/** @param {() => Options} getOptions */
const dataUrlPlugin = (getOptions) => ({
  name: "unwait:data-urls",
  enforce: "post",
  transform: {
    filter: { code: "/javascript;base64," },
    /** @this {Context} @param {string} code @param {string} id */
    handler(code, id) {
      const options = { ...getOptions(), filename: `a data: URL in ${id}` };
      return lowerDataUrls(code, options, (message) => this.warn(message));
    },
  },
});

/** Rolldown minifies after the last hook for chunks, and writes syntax of ES2015 at least.
 * @param {any} chunk @param {any} output @param {Record<string, any>} bundle @param {Options} options */
async function lowerMinified(chunk, output, bundle, options) {
  const mapFile = bundle[chunk.sourcemapFileName];
  const map = mapFile && Buffer.from(mapFile.source).toString();
  const own = { ...chunkOptions(chunk, output), ...options };
  const result = await lowerFinished(chunk.code, map, own, () => {});
  if (!result) return;
  chunk.code = result.code;
  if (!mapFile) return;
  const composed = { ...JSON.parse(map), ...result.map };
  chunk.map = composed;
  mapFile.source = JSON.stringify(composed);
}

/** Keeps Rolldown's minifier from writing more new syntax than it must. @param {any} output */
const minifyModestly = (output) =>
  output.minify === true ? { ...output, minify: { compress: { target: "es2015" } } } : output;

/** @param {Record<string, any>} bundle */
const chunksOf = (bundle) => Object.values(bundle).filter(({ type }) => type === "chunk");

/** @param {(root: string) => Options} settle */
function vitePlugin(settle) {
  /** @type {Options} */
  let options;
  /** @type {any} */
  let config;
  const hooks = rollupHooks(() => options);
  // plugin-legacy and ours lower their own chunks, and put a check of the browser in the others.
  const hasLegacyPlugin = () =>
    config.plugins.some((/** @type {any} */ { name }) => /^(vite:legacy-post-process|unwait:legacy)$/.test(name));

  const plugin = {
    name: "unwait",
    enforce: "post",
    // Vite builds each worker apart, with plugins of its own.
    config: (/** @type {any} */ { root = "" }) => ({
      worker: { plugins: () => vitePlugin(() => settle(resolve(root))) },
    }),
    configResolved(/** @type {any} */ resolved) {
      config = resolved;
      options = settle(config.root);
    },
    /** @this {Context} @param {string} code @param {string} id @param {{moduleType?: string}} [meta] */
    transform(code, id, meta) {
      const isBuild = config.command === "build";
      if (/[?&]direct\b/.test(id) || (isBuild && (meta?.moduleType ?? "js") !== "js")) return null;
      const own = {
        ...options,
        filename: compiledName(id.replace("\0", "")),
        sourceMap: !isBuild || Boolean(config.build.sourcemap),
      };
      return isBuild ? lowerForBundle(code, own) : lowerToServe(code, own);
    },
    outputOptions: (/** @type {any} */ output) =>
      hooks.outputOptions(options.target ? minifyModestly(output) : output),
    renderChunk: {
      order: "post",
      /** @this {Context} @param {string} code @param {any} chunk @param {any} output */
      handler(code, chunk, output) {
        return hasLegacyPlugin() ? null : hooks.renderChunk.handler.call(this, code, chunk, output);
      },
    },
    augmentChunkHash: () => (options.target ? fingerprint(options) : undefined),
    generateBundle: {
      order: "post",
      /** @this {Context} @param {any} output @param {Record<string, any>} bundle */
      async handler(output, bundle) {
        const minified = options.target && output.minify && !hasLegacyPlugin();
        const chunks = minified ? chunksOf(bundle) : [];
        await Promise.all(chunks.map((chunk) => lowerMinified(chunk, output, bundle, options)));
        // Vite writes a worker's map again from its chunk, and warns if the two texts differ.
        if (config.isWorker) for (const chunk of chunks) delete bundle[chunk.sourcemapFileName];
        await hooks.generateBundle.handler.call(this, output, bundle);
      },
    },
  };
  return [helpersModule, dataUrlPlugin(() => options), plugin];
}

module.exports = { chunksOf, dataUrlPlugin, editor, lowerMinified, resultOf, vitePlugin };
