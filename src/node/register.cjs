// `node --import unwait/register`: lowers each file as Node loads it, and strips its types.
"use strict";
/** @type {any} */
const Module = require("node:module");
const { pathToFileURL } = require("node:url");
const { isTypeScript } = require("./integration.cjs");
const { formatOf, lowerFile, loadNow } = require("./register_hooks.cjs");

process.setSourceMapsEnabled(true);

if (Module.registerHooks) {
  Module.registerHooks({ load: loadNow });
} else {
  // Before Node 22.15, hooks run on a thread of their own and do not see `require`.
  Module.register("./register_hooks.cjs", pathToFileURL(__filename));
  const compile = Module.prototype._compile;
  /** @param {string} source @param {string} filename @param {string} [format] */
  Module.prototype._compile = function (source, filename, format) {
    const code = lowerFile(source, filename);
    return compile.call(this, code, filename, isTypeScript(filename) ? formatOf(filename, code) : format);
  };
}
for (const extension of [".ts", ".cts"]) Module._extensions[extension] ??= Module._extensions[".js"];
