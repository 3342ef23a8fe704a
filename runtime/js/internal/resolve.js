// From a specifier to a file, by Node's rules. An `import` may leave out the extension too.
const core = require("binding:core");
const engine = require("binding:loader");
const system = require("binding:process");
const { directoryOf, manifestIn, packageOf } = require("internal/sources");

/** @typedef {"require" | "import"} Kind */

const EXTENSIONS = [".js", ".json", ".ts"];
const NODE_ONLY =
  /^(cluster|constants|dgram|diagnostics_channel|dns|domain|http[s2]|inspector|path|punycode|repl|stream|sys|tls|trace_events|vm|wasi|worker_threads)(\/\w+)?$/;
const PLATFORM = core.model === "browser" ? "browser" : "node";

/** Without `node:`, these are the names of packages. */
const NEED_PREFIX = ["test"];

const builtinModules = engine
  .builtinNames()
  .filter((name) => !name.startsWith("internal/") && !NEED_PREFIX.includes(name))
  .sort();

/** What each request gave. An executable starts with those of its program. @type {Map<string, string>} */
const resolutions = new Map();

/** @param {string} specifier */
function isBuiltin(specifier) {
  const name = specifier.replace(/^node:/, "");
  return builtinModules.includes(name) || (name !== specifier && NEED_PREFIX.includes(name));
}

/** Of a specifier that was not found: whether Node has such a module. @param {string} specifier */
const isNodes = (specifier) => specifier.startsWith("node:") || NODE_ONLY.test(specifier);

/** @param {string} specifier */
const lackMessage = (specifier) =>
  `unwait does not provide the module ${specifier}; docs/host-apis.md lists what it does`;

/** @param {string} code @param {string} message */
function failure(code, message) {
  return Object.assign(new Error(message), { code });
}

/** @param {string} path @param {string[]} suffixes */
function firstFile(path, suffixes) {
  return suffixes.map((suffix) => path + suffix).find((file) => engine.fileKind(file) === "file");
}

/** TypeScript names a file by what it will be compiled to: `./a.js` for a.ts. @param {string} path */
function asFile(path) {
  return firstFile(path, ["", ...EXTENSIONS]) ?? firstFile(path.replace(/(?<=\.[mc]?)js$/, "ts"), [""]);
}

/** @param {string} path */
function asFileOrDirectory(path) {
  const file = asFile(path);
  if (file || engine.fileKind(path) !== "directory") return file;
  const main = manifestIn(path)?.main;
  const named =
    main && (asFile(`${path}/${main}`) ?? firstFile(`${path}/${main}/index`, EXTENSIONS));
  return named || firstFile(`${path}/index`, EXTENSIONS);
}

/**
 * The first target whose conditions hold. Null hides the subpath; undefined tries the next.
 * @param {any} target
 * @param {Kind} kind
 * @returns {string | null | undefined}
 */
function chooseTarget(target, kind) {
  if (target === null || typeof target !== "object") return target;
  const conditions = [kind, PLATFORM, "module-sync", "default"];
  for (const key of Object.keys(target)) {
    if (!Array.isArray(target) && !conditions.includes(key)) continue;
    const chosen = chooseTarget(target[key], kind);
    if (chosen !== undefined) return chosen;
  }
  return undefined;
}

/** Looks in `exports` or `imports`. @param {Record<string, unknown>} map @param {string} key @param {Kind} kind */
function lookUp(map, key, kind) {
  if (Object.hasOwn(map, key)) return chooseTarget(map[key], kind);
  const [best] = Object.keys(map)
    .map((pattern) => pattern.split("*"))
    .filter((parts) => parts.length === 2 && key.length > parts[0].length + parts[1].length)
    .filter(([before, after]) => key.startsWith(before) && key.endsWith(after))
    .sort((a, b) => b[0].length - a[0].length || b[1].length - a[1].length);
  if (!best) return undefined;
  const middle = key.slice(best[0].length, key.length - best[1].length);
  return chooseTarget(map[best.join("*")], kind)?.split("*").join(middle);
}

/** @param {string} directory @param {string} target */
function insidePackage(directory, target) {
  if (target.startsWith("./") && !target.split("/").includes("..")) {
    return firstFile(`${directory}/${target}`, [""]);
  }
  const message = `Invalid target "${target}" in ${directory}/package.json`;
  throw failure("ERR_INVALID_PACKAGE_TARGET", message);
}

/** @param {string} directory @param {string} subpath "." or "./name" @param {Kind} kind */
function fromExports(directory, subpath, kind) {
  const { exports } = manifestIn(directory);
  const bySubpath = typeof exports === "object" && Object.keys(exports)[0]?.startsWith(".");
  const target = lookUp(bySubpath ? exports : { ".": exports }, subpath, kind);
  if (target) return insidePackage(directory, target);
  const message = `Package subpath '${subpath}' is not defined by "exports" in ${directory}/package.json`;
  throw failure("ERR_PACKAGE_PATH_NOT_EXPORTED", message);
}

/** @param {string} specifier @param {string} parent @param {Kind} kind @returns {string | undefined} */
function fromImports(specifier, parent, kind) {
  const directory = packageOf(parent);
  const target =
    directory !== undefined && lookUp(manifestIn(directory).imports ?? {}, specifier, kind);
  if (!target) {
    const message = `Package import specifier "${specifier}" is not defined, imported from ${parent}`;
    throw failure("ERR_PACKAGE_IMPORT_NOT_DEFINED", message);
  }
  return /^[./#]/.test(target) ? insidePackage(directory, target) : find(target, parent, kind);
}

/** @param {string} specifier @param {string} parent @param {Kind} kind */
function fromPackages(specifier, parent, kind) {
  const name = specifier.split("/", specifier[0] === "@" ? 2 : 1).join("/");
  const subpath = `.${specifier.slice(name.length)}`;
  const own = packageOf(parent);
  if (own !== undefined && manifestIn(own).name === name && manifestIn(own).exports) {
    return fromExports(own, subpath, kind);
  }
  for (let directory = parent; directory.includes("/");) {
    directory = directoryOf(directory);
    const root = `${directory}/node_modules/${name}`;
    if (manifestIn(root)?.exports) return fromExports(root, subpath, kind);
    const file = asFileOrDirectory(`${directory}/node_modules/${specifier}`);
    if (file) return file;
  }
  return undefined;
}

/** @param {string} specifier @param {string} parent @param {Kind} kind @returns {string | undefined} */
function find(specifier, parent, kind) {
  if (isBuiltin(specifier)) return `node:${specifier.replace(/^node:/, "")}`;
  if (specifier.startsWith("node:")) return undefined;
  if (specifier[0] === "#") return fromImports(specifier, parent, kind);
  if (!/^(\.{1,2}(\/|$)|\/|file:\/\/)/.test(specifier))
    return fromPackages(specifier, parent, kind);
  const path = kind === "import" ? pathFromUrl(specifier) : specifier;
  return asFileOrDirectory(path[0] === "/" ? path : `${directoryOf(parent)}/${path}`);
}

/** @param {string} url a `file:` URL, or one relative to such */
function pathFromUrl(url) {
  return url.replace(/^file:\/\/[^/]*|[?#].*/g, "").replace(/(%[\da-f]{2})+/gi, decodeURIComponent);
}

/** @param {string} specifier @param {string} parent @param {Kind} kind */
function notFound(specifier, parent, kind) {
  let message = `Cannot find module '${specifier}', ${kind === "import" ? "imported" : "required"} from ${parent}`;
  if (isNodes(specifier)) message += `\n${lackMessage(specifier)}`;
  if (specifier.startsWith("node:")) return failure("ERR_UNKNOWN_BUILTIN_MODULE", message);
  return failure(kind === "import" ? "ERR_MODULE_NOT_FOUND" : "MODULE_NOT_FOUND", message);
}

/**
 * A real path, or "node:" and the name of a built-in module.
 * @param {string} specifier
 * @param {string} parent the file that asks
 * @param {Kind} kind
 */
function resolve(specifier, parent, kind) {
  if (typeof specifier !== "string") {
    const error = new TypeError('The "id" argument must be of type string');
    throw Object.assign(error, { code: "ERR_INVALID_ARG_TYPE" });
  }
  const request = `${kind}\0${directoryOf(parent)}\0${specifier}`;
  let name = resolutions.get(request);
  if (name !== undefined) return name;
  name = find(specifier, parent, kind);
  if (name === undefined) throw notFound(specifier, parent, kind);
  if (!name.startsWith("node:")) name = engine.realPath(name);
  resolutions.set(request, name);
  return name;
}

/** @param {string} path as given on the command line */
function resolveEntry(path) {
  const file = asFileOrDirectory(path[0] === "/" ? path : `${system.cwd()}/${path}`);
  if (file) return engine.realPath(file);
  throw failure("MODULE_NOT_FOUND", `cannot find ${path}`);
}

module.exports = {
  builtinModules,
  resolutions,
  failure,
  isBuiltin,
  isNodes,
  lackMessage,
  pathFromUrl,
  resolve,
  resolveEntry,
};
