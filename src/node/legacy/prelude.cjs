// Builds the script that runs before the legacy chunks, or at the start of a worker: the polyfills,
// the helpers that the chunks call, and the loader.
"use strict";
const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { dirname, join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { fail } = require("../options.cjs");
const { vitePlugin } = require("../plugin/vite.cjs");
const { choosePolyfills } = require("./polyfills.cjs");

/** @typedef {{config: any, lowering: {target: string[]}, polyfills: boolean | string[]}} Site */

const ENTRY = "\0unwait-prelude";

/** @param {string} path */
const importOf = (path) => `import ${JSON.stringify(path)};`;

/** @param {Site} site @param {string} name */
const resolveInProject = (site, name) =>
  require.resolve(name, { paths: [site.config.root, __dirname] });

/** @param {Site} site @param {string} code */
function polyfillImports(site, code) {
  if (site.polyfills === false) return [];
  let manifest;
  try {
    manifest = resolveInProject(site, "core-js/package.json");
  } catch {
    return fail("the polyfills come from core-js: run `npm install --save-dev core-js`");
  }
  const modules = choosePolyfills(code, site.lowering.target, require(manifest).version);
  const paths = modules.map((name) => join(dirname(manifest), "modules", `${name}.js`));
  const added = (site.polyfills === true ? [] : site.polyfills).map((name) =>
    name.startsWith(".") ? join(site.config.root, name) : name,
  );
  return [...paths, ...added].map(importOf);
}

/** @param {Site} site @param {string} source @param {boolean | string} sourcemap @returns {Promise<any[]>} its files */
async function bundle({ config, lowering }, source, sourcemap) {
  const vite = createRequire(join(config.root, "package.json")).resolve("vite");
  const { build } = await import(pathToFileURL(vite).href);
  const entry = {
    name: "unwait:prelude",
    resolveId: { filter: { id: /unwait-prelude$/ }, handler: () => ENTRY },
    load: { filter: { id: /unwait-prelude$/ }, handler: () => source },
  };
  // Its chunk is lowered as a whole, which is quicker than its hundreds of modules.
  const plugins = vitePlugin(() => lowering).map((plugin) => ({ ...plugin, transform: undefined }));
  const { assetsDir, minify } = config.build;
  const { output } = await build({
    root: config.root,
    mode: config.mode,
    configFile: false,
    logLevel: "error",
    plugins: [entry, plugins],
    build: {
      write: false,
      assetsDir,
      minify: Boolean(minify),
      sourcemap,
      reportCompressedSize: false,
      rolldownOptions: {
        input: { "polyfills-legacy": ENTRY },
        output: { format: "iife" },
      },
    },
  });
  return output;
}

/** The first file is the script. @param {Site} site @param {string} code of all the chunks */
function buildPagePrelude(site, code) {
  const names = [...new Set(code.match(/(?<=\bunwaitHelpers\.)[\w$]+/g))].sort();
  const source = [
    ...polyfillImports(site, `${code} Promise`),
    'import * as helpers from "unwait/helpers";',
    `self.unwaitHelpers = { ${names.map((name) => `${name}: helpers.${name}`)} };`,
    readFileSync(join(__dirname, "loader.js"), "utf8"),
  ];
  return bundle(site, source.join("\n"), site.config.build.sourcemap);
}

/** @param {Site} site @param {string} code of the worker @returns {Promise<string>} */
async function buildWorkerPrelude(site, code) {
  const imports = polyfillImports(site, code);
  return imports.length ? (await bundle(site, imports.join("\n"), false))[0].code : "";
}

module.exports = { buildPagePrelude, buildWorkerPrelude };
