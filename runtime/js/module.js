// Node's `module`, as far as ES modules need it.
const { Module, makeRequire } = require("internal/loader");
const { builtinModules, pathFromUrl } = require("internal/resolve");

/** @param {unknown} location a path or a `file:` URL */
function createRequire(location) {
  const text = `${location}`;
  return makeRequire(new Module(text.startsWith("file:") ? pathFromUrl(text) : text));
}

/** @param {string} name */
function isBuiltin(name) {
  return builtinModules.includes(name.replace(/^node:/, ""));
}

module.exports = { builtinModules, createRequire, isBuiltin };
