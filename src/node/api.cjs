// `transform` and `transformAsync`, over the addon or WebAssembly. Browsers run this too.
"use strict";
const { fail, toArguments } = require("./options.cjs");

/** @typedef {[number, string, number, number, string | undefined, string]} RawDiagnostic */
/** @typedef {[string | undefined, string | undefined, string, string, ...RawDiagnostic[]] | undefined} Outcome */
/** @typedef {{lower(...args: any[]): Outcome, lowerInPool(...args: any[]): Promise<Outcome>}} Binding */

/** @param {RawDiagnostic} raw @param {string | undefined} filename @returns {import("./index.cjs").Diagnostic} */
function toDiagnostic([isWarning, message, line, column, help, text], filename) {
  return { severity: isWarning ? "warning" : "error", message, filename, line, column, help, text };
}

/** @param {import("./index.cjs").Diagnostic[]} diagnostics */
function throwErrors(diagnostics) {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (!errors.length) return;
  const { message, help, filename, line, column } = errors[0];
  if (/^(unknown|the) target `/.test(message)) fail(`${message}; ${help}`);
  const texts = errors.map(({ text }) => text);
  const error = new SyntaxError(texts.join("").trimEnd());
  Object.defineProperty(error, "diagnostics", { value: diagnostics }); // the message shows them
  throw Object.assign(error, { filename, line, column });
}

/** @param {Outcome} outcome @param {string} source @param {string | undefined} filename */
function toResult(outcome, source, filename) {
  if (!outcome)
    throw new RangeError("unwait: out of memory, or the result is too long for a string");
  const [code = source, mapHead, mappings, mapTail, ...raw] = outcome;
  const warnings = raw.map((diagnostic) => toDiagnostic(diagnostic, filename));
  throwErrors(warnings);
  if (!mapHead) return { code, map: null, warnings };
  const map = JSON.parse(mapHead + mapTail);
  map.mappings = mappings;
  map.sourcesContent ??= [source[0] === "\ufeff" ? source.slice(1) : source];
  return { code, map, warnings };
}

/** @param {Binding} binding @param {(items: string[]) => string[]} resolveTarget */
function createApi(binding, resolveTarget) {
  /** @type {typeof import("./index.cjs").transform} */
  function transform(code, options = {}) {
    const outcome = binding.lower(...toArguments(code, options, resolveTarget));
    return toResult(outcome, code, options.filename);
  }

  /** @type {typeof import("./index.cjs").transformAsync} */
  async function transformAsync(code, options = {}) {
    const outcome = binding.lowerInPool(...toArguments(code, options, resolveTarget));
    const { filename } = options;
    return toResult(await outcome, code, filename);
  }

  return { transform, transformAsync };
}

module.exports = { createApi, toDiagnostic, toResult };
