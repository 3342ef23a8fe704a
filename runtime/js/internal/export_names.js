// The names that an ES module can import from a module of another kind. Like Node, we must know
// them before a CommonJS module has run, and so read its text with the lexer that Node uses.
const { resolve } = require("internal/resolve");
const sources = require("internal/sources");

/** @param {string} source @returns {{exports: string[], reexports: string[]}} */
function lex(source) {
  try {
    return require("internal/cjs_module_lexer").parse(source);
  } catch {
    return { exports: [], reexports: [] }; // As on Node, it then has only a default export.
  }
}

/** @param {string} specifier @param {string} parent @param {Set<string>} seen */
function reexported(specifier, parent, seen) {
  try {
    const path = resolve(specifier, parent, "require");
    return seen.has(path) ? [] : exportNames(path, seen);
  } catch {
    return []; // It fails again when it runs, or is never reached.
  }
}

/** @param {string} path or "node:" and a built-in module @param {Set<string>} [seen] @returns {string[]} */
function exportNames(path, seen = new Set()) {
  if (path.startsWith("node:")) return builtinNames(require(path.slice("node:".length)));
  const { format, source } = sources.load(path);
  if (format !== "commonjs") return [];
  seen.add(path);
  const { exports, reexports } = lex(source);
  const passedOn = reexports.flatMap((specifier) => reexported(specifier, path, seen));
  return [...new Set([...exports, ...passedOn])];
}

/** The static methods of a class count too. @param {object} exports */
function builtinNames(exports) {
  const ofEveryClass = typeof exports === "function" ? ["length", "name", "prototype"] : [];
  return Object.getOwnPropertyNames(exports).filter((name) => !ofEveryClass.includes(name));
}

module.exports = { exportNames };
