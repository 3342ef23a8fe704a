// The names that an ES module can import from a module of another kind. Like Node, we must know
// them before a CommonJS module has run, and so look for the usual ways of writing them.
const { resolve } = require("internal/resolve");
const sources = require("internal/sources");

const NAMED = [
  /\bexports\.([\w$]+)\s*=(?!=)/g,
  /\bexports\[\s*["']([^"']+)["']\s*\]\s*=(?!=)/g,
  /\bdefineProperty\(\s*(?:module\.)?exports\s*,\s*["']([^"']+)["']/g,
];
const LITERAL = /\bmodule\.exports\s*=\s*\{([^}]*)/g;
const LITERAL_KEY = /(?:^|,)\s*(?:async\s+)?["']?([\w$]+)["']?\s*(?=[:,(]|$)/g;
const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
const REEXPORT =
  /(?:\bmodule\.exports\s*=|__export(?:Star)?\)?\(|\.\.\.)\s*require\(\s*["']([^"']+)["']\s*\)/g;

/** @param {string} text @param {RegExp} pattern */
function captures(text, pattern) {
  return Array.from(text.matchAll(pattern), (match) => match[1]);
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
  const names = [
    ...NAMED.flatMap((pattern) => captures(source, pattern)),
    ...captures(source, LITERAL).flatMap((body) =>
      captures(body.replace(COMMENT, ""), LITERAL_KEY),
    ),
    ...captures(source, REEXPORT).flatMap((specifier) => reexported(specifier, path, seen)),
  ];
  return [...new Set(names)];
}

/** The static methods of a class count too. @param {object} exports */
function builtinNames(exports) {
  const ofEveryClass = typeof exports === "function" ? ["length", "name", "prototype"] : [];
  return Object.getOwnPropertyNames(exports).filter((name) => !ofEveryClass.includes(name));
}

module.exports = { exportNames };
