// Node's hooks for loading a module: see register.cjs.
"use strict";
const { existsSync, readFileSync } = require("node:fs");
const { dirname, join } = require("node:path");
const { fileURLToPath } = require("node:url");
const { compileFunction } = require("node:vm");
const { transform } = require("./index.cjs");
const { isTypeScript, settleOptions } = require("./integration.cjs");
const { fail } = require("./options.cjs");

/** @typedef {{format?: string, source?: string | Uint8Array | null, shortCircuit?: boolean}} Loaded */

function readOptions() {
  try {
    return JSON.parse(process.env.UNWAIT_OPTIONS || "{}");
  } catch (error) {
    return fail(`UNWAIT_OPTIONS is not JSON: ${/** @type {Error} */ (error).message}`);
  }
}

const options = settleOptions(readOptions());

/** @param {string} source @param {string} filename */
function lowerFile(source, filename) {
  if (transform(source, { ...options, filename }).code === source) return source;
  return transform(source, { ...options, filename, sourceMap: "inline", inputSourceMap: true }).code;
}

/** @param {string} directory @returns {string | undefined} */
function packageType(directory) {
  const path = join(directory, "package.json");
  if (existsSync(path)) return require(path).type;
  return directory === dirname(directory) ? undefined : packageType(dirname(directory));
}

/** By Node's rules for JavaScript. @param {string} filename @param {string} code */
function formatOf(filename, code) {
  if (/\.[cm]ts$/.test(filename)) return filename.endsWith(".mts") ? "module" : "commonjs";
  const type = packageType(dirname(filename));
  if (type) return type;
  try {
    compileFunction(code);
    return "commonjs";
  } catch {
    return "module";
  }
}

/** As Node reads a module: without a byte order mark, which may stand before a hashbang.
 * @param {string | Uint8Array} source */
const decode = (source) => (typeof source === "string" ? source : new TextDecoder().decode(source));

/** @param {string} url @returns {Loaded | undefined} */
function loadTypeScript(url) {
  const filename = url.startsWith("file:") ? fileURLToPath(url) : "";
  if (!isTypeScript(filename)) return undefined;
  const source = lowerFile(decode(readFileSync(filename)), filename);
  return { format: formatOf(filename, source), source, shortCircuit: true };
}

/** @param {string} url @param {Loaded} loaded @returns {Loaded} */
function lowerLoaded(url, loaded) {
  const { format = "commonjs", source } = loaded;
  if (!url.startsWith("file:") || source == null || !/^(module|commonjs)$/.test(format)) return loaded;
  return { ...loaded, source: lowerFile(decode(source), fileURLToPath(url)) };
}

/** @param {string} url @param {object} context @param {(url: string, context: object) => Loaded} next */
const loadNow = (url, context, next) => loadTypeScript(url) ?? lowerLoaded(url, next(url, context));

/** Without a source, CommonJS goes on to `require`, which lowers it.
 * @param {string} url @param {object} context @param {(url: string, context: object) => Promise<Loaded>} next */
async function load(url, context, next) {
  const loaded = loadTypeScript(url) ?? lowerLoaded(url, await next(url, context));
  return loaded.format === "commonjs" ? { ...loaded, source: null } : loaded;
}

module.exports = { formatOf, load, loadNow, lowerFile };
