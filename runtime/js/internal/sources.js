// The program's source files: what format each is in, and its lowered code.
const core = require("binding:core");
const engine = require("binding:loader");

const WRAPPERS = {
  commonjs: "(function (exports, require, module, __filename, __dirname) {",
  script: "(function () {",
};
const MODULE_SYNTAX = /(^|[;}])\s*(import\s*[\w${*"']|export\s*[\w{*])|\bimport\.meta\b/m;

/** @type {Map<string, Unit>} */
const units = new Map();
/** @type {Map<string, any>} */
const manifests = new Map();
/** The positions set aside for each file. @type {Map<string, {base: number, size: number}>} */
const ranges = new Map();
// Lower positions belong to the built-in modules and to `eval`.
let nextBase = 1 << 28;

/** @param {string} path */
function directoryOf(path) {
  return path.slice(0, path.lastIndexOf("/"));
}

/** @param {string} path */
function readSource(path) {
  const text = engine.readText(path);
  return text[0] === "\ufeff" ? text.slice(1) : text;
}

/** @param {string} text @param {string} path */
function parseJson(text, path) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new SyntaxError(`${path}: ${/** @type {Error} */ (error).message}`, { cause: error });
  }
}

/** The package.json in a directory, if there is one. @param {string} directory */
function manifestIn(directory) {
  if (!manifests.has(directory)) {
    const path = `${directory}/package.json`;
    const exists = engine.fileKind(path) === "file";
    manifests.set(directory, exists ? parseJson(readSource(path), path) : undefined);
  }
  return manifests.get(directory);
}

/** The directory of the package that a file belongs to. @param {string} path */
function packageOf(path) {
  while (path.includes("/")) {
    path = directoryOf(path);
    if (path.endsWith("/node_modules")) return undefined;
    if (manifestIn(path)) return path;
  }
  return undefined;
}

/** @param {string} path @returns {string | undefined} */
function declaredFormat(path) {
  if (/\.m[jt]s$/.test(path)) return "module";
  if (/\.c[jt]s$/.test(path)) return "commonjs";
  if (path.endsWith(".json")) return "json";
  const directory = packageOf(path);
  return directory === undefined ? undefined : manifestIn(directory).type;
}

/** @param {Unit} unit */
function add(unit) {
  if (unit.format !== "json") engine.register(unit);
  units.set(unit.name, unit);
  return unit;
}

/** The code of a script as a function. @param {Unit} unit @returns {Function} */
function compile(unit) {
  const wrapper = WRAPPERS[/** @type {"commonjs" | "script"} */ (unit.format)];
  const code = unit.code.startsWith("#!") ? `//${unit.code.slice(2)}` : unit.code;
  return (unit.run ??= engine.evaluate(`${wrapper}${code}\n})`, unit.name));
}

/** @param {Unit} blank @param {boolean} isEntry */
function asScript(blank, isEntry) {
  /** @type {Unit} */
  const unit = { ...blank, format: "commonjs", prefix: WRAPPERS.commonjs.length };
  if (isEntry && core.model === "browser") Object.assign(unit, { format: "script", prefix: 0 });
  unit.code = engine.lower(unit).code;
  engine.register(unit);
  compile(unit);
  units.set(unit.name, unit);
  return unit;
}

/**
 * Only an entry without exports can have its top-level `await` lowered; the engine runs the others.
 * @param {Unit} blank
 * @param {boolean} isEntry
 */
function lowerModule(blank, isEntry) {
  /** @type {Unit} */
  const unit = { ...blank, format: "module", type: engine.MODULE };
  const { code, hasTopLevelAwait } = engine.lower(unit);
  unit.code = code;
  try {
    if (isEntry && hasTopLevelAwait) unit.code = engine.lower({ ...unit, wrap: true }).code;
  } catch {
    // It has exports.
  }
  unit.wrap = unit.code !== code;
  return unit;
}

/** @param {Unit} blank */
function awaitsAtTopLevel(blank) {
  try {
    return engine.lower({ ...blank, type: engine.MODULE }).hasTopLevelAwait;
  } catch {
    // It is invalid either way. An `await` that is not indented tells which error to show.
    return /^(?!.*\basync\b)(?![\s/]).*\bawait\b/m.test(blank.source);
  }
}

/** As on Node: a script, unless only a module can be written so. @param {Unit} blank @param {boolean} isEntry */
function asEither(blank, isEntry) {
  try {
    return asScript(blank, isEntry);
  } catch (error) {
    core.restack(error);
    if (!MODULE_SYNTAX.test(blank.source) && !awaitsAtTopLevel(blank)) throw error;
    return add(lowerModule(blank, isEntry));
  }
}

/**
 * The first position of a file. One that is loaded again keeps its range, unless it has outgrown it.
 * @param {string} name @param {string} source
 */
function reserve(name, source) {
  const needed = source.length * 3 + 1; // the most bytes that it can have
  let range = ranges.get(name);
  if (!range || range.size < needed) {
    range = { base: nextBase, size: range ? needed * 2 : needed };
    ranges.set(name, range);
    nextBase += range.size;
  }
  return range.base;
}

/**
 * @param {string} name an absolute path
 * @param {{isEntry?: boolean, source?: string}} [options]
 * @returns {Unit}
 */
function load(name, { isEntry = false, source } = {}) {
  const known = units.get(name);
  if (known) return known;
  const format = source === undefined ? declaredFormat(name) : undefined;
  source ??= readSource(name);
  /** @type {Unit} */
  const blank = {
    name,
    source,
    type: engine.SCRIPT,
    wrap: false,
    base: format === "json" ? 0 : reserve(name, source),
    prefix: 0,
    format: "json",
    code: "",
  };
  if (format === "json") return add(blank);
  if (format === "module") return add(lowerModule(blank, isEntry));
  return format === "commonjs" ? asScript(blank, isEntry) : asEither(blank, isEntry);
}

/** Frees a file, which the next load() reads again. @param {string} name */
function forget(name) {
  if (units.get(name)?.embedded) return;
  units.delete(name);
  engine.release(name);
}

/** Adds a unit that was lowered by `unwait compile`. @param {Unit} unit */
function restore(unit) {
  nextBase = Math.max(nextBase, unit.base);
  if (unit.format !== "json") reserve(unit.name, unit.source);
  add(unit);
}

/** The file that a position lies in. @param {number} position */
function fileAt(position) {
  for (const [name, { base, size }] of ranges) {
    if (position >= base && position < base + size) return name;
  }
  return undefined;
}

module.exports = {
  units,
  directoryOf,
  readSource,
  parseJson,
  manifestIn,
  packageOf,
  compile,
  load,
  forget,
  restore,
  fileAt,
};
