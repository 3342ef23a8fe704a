// `unwait/jest`. Jest's own transformer runs between stripping types and lowering, so `jest.mock` is
// hoisted, and coverage counted, in code as its author wrote it.
"use strict";
const { transform } = require("./index.cjs");
const { compiledName, fingerprint, isTypeScript, settleOptions } = require("./integration.cjs");

/** @typedef {{config: {rootDir: string}}} Context */

/** @param {import("./index.cjs").Options} given */
function createTransformer(given = {}) {
  /** @type {any} */
  let babel;
  /** @type {typeof given} */
  let options;
  const { verbatimModuleSyntax, useDefineForClassFields } = given;
  const typeScriptOptions = { verbatimModuleSyntax, useDefineForClassFields };
  /** @param {Context} context */
  function prepare({ config: { rootDir } }) {
    options ??= settleOptions(given, rootDir);
    babel ??= require(require.resolve("babel-jest", { paths: [rootDir, __dirname] })).createTransformer();
  }

  return {
    canInstrument: true,
    /** @param {string} source @param {string} filename @param {Context} context */
    getCacheKey(source, filename, context) {
      prepare(context);
      return fingerprint(options, babel.getCacheKey(source, filename, context));
    },
    /** @param {string} source @param {string} filename @param {Context} context */
    process(source, filename, context) {
      prepare(context);
      const script = isTypeScript(filename)
        ? transform(source, { ...typeScriptOptions, filename, target: "esnext", sourceMap: "inline" }).code
        : source;
      const hoisted = babel.process(script, filename, context);
      const own = { filename: compiledName(filename), inputSourceMap: hoisted.map };
      const { code, map } = transform(hoisted.code, { ...options, ...own, sourceMap: "inline" });
      return { code, map };
    },
  };
}

module.exports = { createTransformer };
