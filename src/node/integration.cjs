// What the plugins, the loader and the hooks for Jest and Node have in common.
"use strict";
const { createHash } = require("node:crypto");
const { transform } = require("./index.cjs");
const { checkNames, targetItems } = require("./options.cjs");
const { resolveTarget } = require("./targets.cjs");

/** @typedef {import("./index.cjs").LoweringOptions} LoweringOptions */

const LOWERING_OPTIONS = [
  ...["target", "form", "generators", "helpers", "topLevelAwait", "parse"],
  ...["verbatimModuleSyntax", "useDefineForClassFields"],
];

/** Checks the options, and resolves their browserslist queries.
 * @param {LoweringOptions} options @param {string} [root] of the project @returns {LoweringOptions} */
function settleOptions(options, root) {
  checkNames(options, new Set(LOWERING_OPTIONS));
  const settled = { ...options };
  if (options.target !== undefined)
    settled.target = resolveTarget(targetItems(options.target), root);
  transform("", settled); // throws for a bad value
  return settled;
}

/** Differs whenever the same input may be lowered differently. For hashes and caches.
 * @param {object} options @param {string | Uint8Array} input */
function fingerprint(options, input = "") {
  const { version } = require(`${__dirname}/../../package.json`);
  return createHash("sha256")
    .update(JSON.stringify([version, options]))
    .update(input)
    .digest("hex");
}

/** @param {string} path */
const isTypeScript = (path) => /\.[cm]?tsx?$/.test(path);

/** A name for what another step has made of a file, under which it is read as JavaScript.
 * @param {string} path */
const compiledName = (path) => (isTypeScript(path) ? `${path} (compiled)` : path);

module.exports = { compiledName, fingerprint, isTypeScript, settleOptions };
