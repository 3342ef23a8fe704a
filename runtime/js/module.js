// Node's `module`, as far as ES modules need it.
const { Module, makeRequire } = require("internal/loader");
const { builtinModules, isBuiltin, pathFromUrl } = require("internal/resolve");

/** @param {unknown} location a path or a `file:` URL */
function createRequire(location) {
  const text = `${location}`;
  return makeRequire(new Module(text.startsWith("file:") ? pathFromUrl(text) : text));
}

module.exports = { builtinModules, createRequire, isBuiltin };
