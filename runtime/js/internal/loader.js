// Starts the program, and runs its CommonJS modules.
const engine = require("binding:loader");
const system = require("binding:process");
const sources = require("internal/sources");

class Module {
  /** @type {any} */
  exports = {};
  loaded = false;
  /** @type {Module[]} */
  children = [];

  /** @param {string} filename @param {Module} [parent] */
  constructor(filename, parent) {
    this.id = this.filename = filename;
    this.path = sources.directoryOf(filename) || "/";
    Object.defineProperty(this, "parent", { value: parent ?? null, writable: true });
  }

  /** @param {string} specifier */
  require(specifier) {
    return requireResolved(resolveFrom(this, specifier), this);
  }
}

/** @type {Record<string, Module>} */
const cache = Object.create(null);
/** @type {Set<string>} */
const hasRun = new Set();
let nextSweep = 0;
/** The entry's path, unless it came from no file, and its module, if it is CommonJS. */
const entry = {
  name: "",
  embedded: false,
  /** @type {string | undefined} */ path: undefined,
  /** @type {Module | undefined} */ module: undefined,
};

/** @param {Module} instance @param {string} specifier @returns {string} */
function resolveFrom(instance, specifier) {
  return require("internal/resolve").resolve(specifier, instance.filename, "require");
}

/** @param {Module} instance */
function makeRequire(instance) {
  /** @param {string} specifier */
  function resolve(specifier) {
    const name = resolveFrom(instance, specifier);
    return name.startsWith("node:") ? specifier : name;
  }
  const functions = { require: (/** @type {string} */ specifier) => instance.require(specifier) };
  return Object.assign(functions.require, { resolve, cache, main: entry.module });
}

/** @param {Module} instance @param {Unit} unit */
function evaluate(instance, unit) {
  const { exports, filename, path } = instance;
  if (unit.format === "json") instance.exports = sources.parseJson(unit.source, filename);
  else if (unit.format === "module")
    instance.exports = require("internal/esm").requireModule(filename);
  else
    sources.compile(unit).call(exports, exports, makeRequire(instance), instance, filename, path);
  instance.loaded = true;
}

/** Frees the files that the program has taken out of the cache, now and then. */
function sweep() {
  if (hasRun.size < nextSweep) return;
  for (const name of hasRun) if (!cache[name] && hasRun.delete(name)) sources.forget(name);
  nextSweep = hasRun.size * 2 + 1;
}

/** @param {string} name a path, or "node:" and a built-in module @param {Module} [parent] */
function requireResolved(name, parent) {
  if (name.startsWith("node:")) return require(name.slice("node:".length));
  if (cache[name]) return cache[name].exports;
  // A program that takes a module out of the cache means to have its file read again.
  if (hasRun.has(name)) sources.forget(name);
  sweep();
  hasRun.add(name);
  const instance = (cache[name] = new Module(name, parent));
  parent?.children.push(instance);
  try {
    evaluate(instance, sources.load(name));
  } finally {
    if (!instance.loaded) delete cache[name];
  }
  return instance.exports;
}

/** Returns whether it is an ES module, which has only been queued. @param {Unit} unit */
function runEntry(unit) {
  if (unit.format === "module") {
    queueMicrotask(() => require("internal/esm").runEntry(unit.name));
  } else if (unit.format === "script") {
    engine.evaluate(unit.code, unit.name);
  } else {
    entry.module = cache[unit.name] = new Module(unit.name);
    entry.module.id = ".";
    evaluate(entry.module, unit);
  }
  return unit.format === "module";
}

/** An entry that cannot be loaded ends the process under every model. @param {string} path @param {string} [source] */
function loadEntry(path, source) {
  try {
    if (source !== undefined) entry.name = `${system.cwd()}/${path}`;
    else if (engine.fileKind(path) === "file") entry.name = entry.path = engine.realPath(path);
    else entry.name = entry.path = require("internal/resolve").resolveEntry(path);
    return sources.load(entry.name, { isEntry: true, source });
  } catch (error) {
    require("internal/report").printLoadFailure(error);
    return system.exit(1);
  }
}

/** @param {string} path @param {string} [source] */
function start(path, source) {
  return runEntry(loadEntry(path, source));
}

module.exports = { Module, entry, makeRequire, requireResolved, loadEntry, runEntry, start };
