// `unwait/loader`, for webpack and Rspack.
"use strict";
const { transformAsync } = require("./index.cjs");
const { settleOptions } = require("./integration.cjs");

/** @this {any} @param {string} source @param {object | string} [inputSourceMap] */
function loader(source, inputSourceMap) {
  const options = {
    ...settleOptions(this.getOptions(), this.rootContext),
    filename: this.resourcePath,
    sourceMap: Boolean(this.sourceMap),
    inputSourceMap,
  };
  const done = this.async();
  transformAsync(source, options).then(({ code, map, warnings }) => {
    for (const { text } of warnings) this.emitWarning(new Error(text.trimEnd()));
    done(null, code, map ?? undefined);
  }, done);
}

module.exports = loader;
