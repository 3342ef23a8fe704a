// What the plugin does to one output file, for every bundler.
"use strict";
const { transform, transformAsync } = require("../index.cjs");

/** @typedef {import("../index.cjs").Options} Options @typedef {(message: string) => void} Warn */

/** @param {string} name */
const isScript = (name) => /\.[cm]?js(\?|$)/.test(name);

/** @param {string} name */
const isPage = (name) => /\.html?(\?|$)/.test(name);

/** Null if there is nothing to lower.
 * @param {string} code @param {Options} options @param {Warn} warn */
async function lowerScript(code, options, warn) {
  const result = await transformAsync(code, { inputSourceMap: false, ...options });
  for (const { text } of result.warnings) warn(text.trimEnd());
  return result.code === code ? null : result;
}

/** The same for a file that the bundler has finished: it may end with a link to `map`, or with a map.
 * @param {string} code @param {string | undefined} map @param {Options} options @param {Warn} warn */
async function lowerFinished(code, map, options, warn) {
  const lastLine = code.slice(code.lastIndexOf("\n", code.length - 2) + 1);
  const isInline = lastLine.startsWith("//# sourceMappingURL=data:");
  const sourceMap = isInline ? "inline" : Boolean(map);
  const result = await lowerScript(code, { ...options, sourceMap, inputSourceMap: map }, warn);
  const isLink = map && !isInline && lastLine.startsWith("//# sourceMappingURL=");
  if (result && isLink) result.code = result.code.replace(/\n?$/, "\n") + lastLine;
  return result;
}

const SCRIPT_ELEMENT = /<!--[^]*?-->|<script\b((?:"[^"]*"|'[^']*'|[^"'>])*)>([^]*?)<\/script\b/gi;
const TYPE = /(?:^|\s)type\s*=\s*["']?([^\s"']*)/i;

/** Code that we refuse is not known to be fine either.
 * @param {string} code @param {Options} options */
function needsLowering(code, options) {
  try {
    const result = transform(code, options);
    return result.code !== code || result.warnings.length > 0;
  } catch {
    return true;
  }
}

/** A page's scripts stay as they are, because a Content Security Policy may list their hashes.
 * @param {string} name @param {string} html @param {Options} options @param {Warn} warn */
function checkPage(name, html, options, warn) {
  for (const { 1: attributes = "", 2: code, index } of html.matchAll(SCRIPT_ELEMENT)) {
    const type = TYPE.exec(attributes)?.[1] ?? "";
    if (!code || !/^(|module|.*(java|ecma)script)$/i.test(type)) continue;
    // plugin-legacy's check of the browser is meant to fail on an old one.
    if (code.includes("__vite_is_modern_browser") || !needsLowering(code, options)) continue;
    const line = html.slice(0, index).split("\n").length;
    const what = options.target ? "new syntax" : "async code";
    warn(
      `${name}:${line}: warning: ${what} in an inline script is not lowered\n` +
        " help: move it to a file that the bundler builds",
    );
  }
}

module.exports = { isScript, isPage, lowerScript, lowerFinished, checkPage };
