// Checks the options of `transform`, and puts them in the order and the numbers of call.h.
"use strict";

/** The values of each option, in the order of its C enum. The first is the default. */
const CHOICES = {
  form: ["generator", "state-machine"],
  generators: [false, true],
  helpers: ["inline", "local", "import", "global"],
  topLevelAwait: ["keep", "wrap"],
  parse: ["skim", "whole"],
  sourceType: ["auto", "script", "module"],
  sourceMap: [false, true, "inline"],
  verbatimModuleSyntax: [false, true],
  useDefineForClassFields: [true, false],
};
const NAMES = ["filename", "target", ...Object.keys(CHOICES), "inputSourceMap"];
const KNOWN = new Set([...NAMES, "sourceMaps", "sourcemap"]);
const FOLLOW = { inline: 0, file: 1, none: 2 };

/** @param {string} message @returns {never} */
function fail(message) {
  throw new TypeError(`unwait: ${message}`);
}

/** @param {unknown} value */
const quote = (value) => (typeof value === "string" ? `'${value}'` : String(value));

/** @param {keyof typeof CHOICES} name @param {unknown} value */
function choose(name, value) {
  if (value === undefined) return 0;
  const index = /** @type {unknown[]} */ (CHOICES[name]).indexOf(value);
  if (index >= 0) return index;
  const values = CHOICES[name].map(quote).join(", ");
  return fail(`\`${name}\` takes one of ${values}, not ${quote(value)}`);
}

/** @param {unknown} map */
function inputMapText(map) {
  if (map == null || typeof map === "boolean") return undefined;
  if (typeof map === "string") return map;
  if (typeof map !== "object") fail("`inputSourceMap` takes a map, its JSON or a boolean");
  return JSON.stringify(map);
}

/** @param {unknown} target */
function targetItems(target) {
  const items = [target].flat();
  if (items.some((item) => typeof item !== "string" || item.includes("\0")))
    fail("`target` takes a string or an array of strings");
  return String(items)
    .split(",")
    .map((item) => item.trim());
}

/** @param {object} options @param {Set<string>} known */
function checkNames(options, known) {
  if (typeof options !== "object" || options === null) fail("the options must be an object");
  for (const name in options) {
    if (!known.has(name)) fail(`unknown option \`${name}\`; there are ${[...known].join(", ")}`);
  }
}

/** @param {string} code @param {import("./index.cjs").Options} options
 * @param {(items: string[]) => string[]} resolveTarget */
function toArguments(code, options, resolveTarget) {
  if (typeof code !== "string") fail(`the code must be a string, not ${typeof code}`);
  checkNames(options, KNOWN);
  const { filename, inputSourceMap: input } = options;
  if (filename !== undefined && typeof filename !== "string") fail("`filename` takes a string");
  if (options.generators && options.form !== "state-machine")
    fail('`generators` needs `form: "state-machine"`');
  return [
    code,
    filename,
    inputMapText(input),
    options.target === undefined ? undefined : resolveTarget(targetItems(options.target)).join(),
    choose("form", options.form),
    Number(options.form !== undefined),
    choose("generators", options.generators),
    choose("helpers", options.helpers),
    choose("topLevelAwait", options.topLevelAwait),
    choose("parse", options.parse),
    choose("sourceType", options.sourceType),
    choose("sourceMap", options.sourceMap ?? options.sourceMaps ?? options.sourcemap),
    input === true ? FOLLOW.file : input === false ? FOLLOW.none : FOLLOW.inline,
    choose("verbatimModuleSyntax", options.verbatimModuleSyntax),
    choose("useDefineForClassFields", options.useDefineForClassFields),
  ];
}

module.exports = { checkNames, fail, targetItems, toArguments };
