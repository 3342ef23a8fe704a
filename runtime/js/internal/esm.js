// ES modules. The engine links and runs them, and calls link(), describe() and fillMeta() to do so.
// A module's name is its path, perhaps with a query, or "node:" and a built-in module.
const core = require("binding:core");
const engine = require("binding:loader");
const system = require("binding:process");
const { entry, requireResolved } = require("internal/loader");
const sources = require("internal/sources");

const EXIT_UNSETTLED_AWAIT = 13;
const BRIDGE = "node:import/";

/** The names that each module imports. @type {Map<string, Set<string>>} */
const imports = new Map();
/** The path for each name that has a query. @type {Map<string, string>} */
const paths = new Map();
/** @type {Map<string, object>} */
const namespaces = new Map();
/** The modules that the engine has failed to link. @type {Set<string>} */
const failures = new Set();

/**
 * One call into the engine: the modules that it has loaded, and the one among them that is running,
 * if that is not an ES module.
 * @typedef {{loaded: string[], linked: boolean, running?: string}} Batch
 */
/** The innermost is last. @type {Batch[]} */
const batches = [];
let bridges = 0;

/** @param {string} name */
function pathOf(name) {
  return paths.get(name) ?? name;
}

/**
 * The engine cannot use a module again once linking it has failed, so that gets a new name.
 * @param {string} path
 * @param {string} query
 */
function nameFor(path, query) {
  let name = path + query;
  while (failures.has(name)) name += "?";
  if (name !== path) paths.set(name, path);
  return name;
}

/** @param {string} specifier @param {string} parent */
function resolveName(specifier, parent) {
  const path = require("internal/resolve").resolve(specifier, parent, "import");
  return nameFor(path, /^(?:[./]|file:)[^?#]*(.*)/.exec(specifier)?.[1] ?? "");
}

/** @param {string} from @param {string} to */
function reaches(from, to) {
  const seen = new Set([from]);
  for (const name of seen) imports.get(name)?.forEach((next) => seen.add(next));
  return seen.has(to);
}

/** The engine cannot link to a module that it is in the middle of running. @param {string} name */
function refuseCycle(name) {
  for (const { loaded, running } of batches.slice(0, -1)) {
    if (!loaded.includes(name) || (running !== undefined && !reaches(name, running))) continue;
    const message = `Cannot require() ES Module ${pathOf(name)} in a cycle.`;
    throw require("internal/resolve").failure("ERR_REQUIRE_CYCLE_MODULE", message);
  }
}

/** @param {string} specifier @param {string} importer */
function link(specifier, importer) {
  const name = importer.startsWith(BRIDGE) ? specifier : resolveName(specifier, pathOf(importer));
  refuseCycle(name);
  imports.get(importer)?.add(name);
  return name;
}

/** @param {string} path */
function fileUrl(path) {
  return `file://${encodeURI(path).replace(/[?#]/g, encodeURIComponent)}`;
}

/** @param {string} name */
function metaFor(name) {
  const filename = pathOf(name);
  /** @param {string} specifier */
  function resolve(specifier) {
    const path = require("internal/resolve").resolve(specifier, filename, "import");
    return path.startsWith("node:") ? path : fileUrl(path);
  }
  const url = fileUrl(filename) + name.slice(filename.length);
  return {
    dirname: sources.directoryOf(filename) || "/",
    filename,
    main: name === entry.name,
    resolve,
    url,
  };
}

/** An ES module that stands for a module of another kind. @param {string} name @returns {ModuleDescription} */
function describeForeign(name) {
  const path = pathOf(name);
  const names = require("internal/export_names")
    .exportNames(path)
    .filter((/** @type {string} */ key) => key !== "default");
  const batch = batches[batches.length - 1];
  function load() {
    batch.running = name;
    try {
      return requireResolved(path);
    } finally {
      batch.running = undefined;
    }
  }
  const lines = names.map((/** @type {string} */ key, /** @type {number} */ index) => {
    const quoted = JSON.stringify(key);
    return `const _${index} = all?.[${quoted}]; export { _${index} as ${quoted} };`;
  });
  return {
    name,
    code: `const all = import.meta.load(); export default all; ${lines.join(" ")}`,
    meta: { load },
  };
}

/** @param {string} name @returns {ModuleDescription} */
function describe(name) {
  const path = pathOf(name);
  imports.set(name, new Set());
  batches[batches.length - 1].loaded.push(name);
  const unit = path.startsWith("node:") ? undefined : sources.load(path);
  if (unit?.format !== "module") return describeForeign(name);
  if (name !== path) engine.register({ ...unit, name });
  return { name, code: unit.code, meta: metaFor(name) };
}

/** @param {object} meta @param {{isBridge?: true}} fields */
function fillMeta(meta, fields) {
  Object.assign(meta, fields);
  if (fields.isBridge) batches[batches.length - 1].linked = true;
}

/**
 * Runs a module as far as it goes without waiting; when it is done, `namespaces` has it. Returns
 * the engine's promise for that.
 * @param {string} name
 */
function evaluate(name) {
  /** @type {Batch} */
  const batch = { loaded: [], linked: false };
  batches.push(batch);
  try {
    return engine.evaluateModule({
      name: BRIDGE + bridges++,
      code: `import * as all from ${JSON.stringify(name)}; import.meta.finish(all);`,
      meta: { isBridge: true, finish: (/** @type {object} */ all) => namespaces.set(name, all) },
    });
  } finally {
    batches.pop();
    if (!batch.linked) batch.loaded.forEach((failed) => failures.add(failed));
  }
}

/** What `require` gives for an ES module. @param {string} path */
function requireModule(path) {
  const name = nameFor(path, "");
  if (!namespaces.has(name)) evaluate(name);
  const namespace = /** @type {any} */ (namespaces.get(name));
  if (namespace) return "module.exports" in namespace ? namespace["module.exports"] : namespace;
  const message = `require() cannot be used on ${path}, which has top-level await. Use import().`;
  throw require("internal/resolve").failure("ERR_REQUIRE_ASYNC_MODULE", message);
}

/** `import()`. As on Node, reading a file takes a turn of the loop. @param {number} position @param {unknown} specifier */
async function dynamicImport(position, specifier) {
  const name = resolveName(`${specifier}`, sources.fileAt(position) ?? entry.name);
  if (!namespaces.has(name)) {
    await (name.startsWith("node:") ? null : new Promise((wake) => core.post(core.POLL, wake)));
  }
  if (!namespaces.has(name)) await evaluate(name);
  return namespaces.get(name);
}

let unsettled = 0;

/** The program has failed if this is rejected, or never settled. @param {PromiseLike<unknown>} promise */
async function awaitEntry(promise) {
  if (unsettled++ === 0) system.setIdleStatus(EXIT_UNSETTLED_AWAIT);
  try {
    await promise;
  } catch (error) {
    core.reportUncaught(error);
  }
  if (--unsettled === 0) system.setIdleStatus(0);
}

/** An entry that cannot be linked ends the process under every model. @param {string} name */
function runEntry(name) {
  try {
    const promise = evaluate(name);
    if (!namespaces.has(name)) awaitEntry(promise);
  } catch (error) {
    if (!failures.has(name)) throw error;
    require("internal/report").printUncaught(error);
    system.exit(1);
  }
}

module.exports = { link, describe, fillMeta, requireModule, dynamicImport, awaitEntry, runEntry };
