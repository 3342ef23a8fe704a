// The package's entry point, for `require` and `import` alike. index.d.cts describes it.
"use strict";
const { createApi } = require("./api.cjs");
const { loadAddon } = require("./built.cjs");
const { resolveTarget } = require("./targets.cjs");

const addon = loadAddon();
const { transform, transformAsync } = addon
  ? createApi(addon, resolveTarget)
  : require("./wasm.cjs");

module.exports = { transform, transformAsync };
