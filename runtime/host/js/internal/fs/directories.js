// The operations of `fs` on directories and whole trees. internal/fs/run.js runs them.
const { coded, notProvided } = require("internal/failures");
const { modeOf, optionsOf, pathOf } = require("internal/fs/arguments");
const { encoded, onPaths } = require("internal/fs/files");
const { Dirent } = require("internal/fs/stats");
const { basename, dirname, isAbsolute, join, resolve } = require("path");

/** @typedef {import("internal/fs/run").Steps} Steps */

const IF_THERE = { throwIfNoEntry: false };

/** Returns the first directory that it made. @param {string} path @param {number} mode @returns {Steps} */
function* makeWithParents(path, mode, hasParent = false) {
  try {
    yield ["mkdir", path, mode];
    return path;
  } catch (/** @type {any} */ error) {
    if (error.code === "ENOENT" && !hasParent && dirname(path) !== path) {
      const first = yield* makeWithParents(dirname(path), mode);
      const last = yield* makeWithParents(path, mode, true);
      return first ?? last;
    }
    if (!(yield* onPaths.stat(path, IF_THERE))?.isDirectory()) throw error;
  }
}

/** @param {string} path @returns {Steps} Dirents */
function* entriesOf(path) {
  const entries = [];
  const listed = yield ["scandir", path];
  for (const [name, type] of listed) {
    // Some file systems do not tell the type.
    entries.push(new Dirent(name, path, type || (yield* onPaths.lstat(`${path}/${name}`)).mode));
  }
  return entries;
}

/** Never follows a link. What another remover took first is no failure.
 * @param {string} path @param {boolean} isDirectory @returns {Steps} */
function* removeTree(path, isDirectory) {
  try {
    const listed = isDirectory ? yield* entriesOf(path) : [];
    for (const entry of listed) {
      yield* removeTree(`${path}/${entry.name}`, entry.isDirectory());
    }
    yield [isDirectory ? "rmdir" : "unlink", path];
  } catch (/** @type {any} */ error) {
    if (error.code !== "ENOENT") throw error;
  }
}

/** @param {string} source @param {string} target @param {any} options @returns {Steps} */
function* copyTree(source, target, options) {
  if (options.filter) {
    const verdict = options.filter(source, target);
    if (!(verdict?.then ? yield verdict : verdict)) return;
  }
  const stats = yield* onPaths[options.dereference ? "stat" : "lstat"](source);
  const existing = yield* onPaths.lstat(target, IF_THERE);
  if (stats.isDirectory()) {
    if (!options.recursive)
      throw coded(
        Error,
        "ERR_FS_EISDIR",
        `Path is a directory: cp returned EISDIR (${source} is a directory (not copied)) ${source}`,
      );
    yield* makeWithParents(target, 0o777);
    const listed = yield* entriesOf(source);
    for (const { name } of listed)
      yield* copyTree(`${source}/${name}`, `${target}/${name}`, options);
    if (!existing) yield ["chmod", target, stats.mode & 0o7777];
  } else if (!existing || options.force !== false) {
    yield* copyLeaf(source, target, stats, existing, options);
  } else if (options.errorOnExist) {
    throw coded(
      Error,
      "ERR_FS_CP_EEXIST",
      `Target already exists: cp returned EEXIST (${target} already exists) ${target}`,
    );
  }
}

/** @param {string} source @param {string} target @param {any} stats @param {any} existing @param {any} options @returns {Steps} */
function* copyLeaf(source, target, stats, existing, options) {
  if (!stats.isFile() && !stats.isSymbolicLink())
    throw notProvided(`fs.cp of a special file (${source})`);
  if (existing?.ino === stats.ino && existing.dev === stats.dev)
    throw invalidCopy("src and dest cannot be the same", target);
  if (existing) yield ["unlink", target];
  if (stats.isSymbolicLink()) {
    const link = yield ["readlink", source];
    yield [
      "symlink",
      options.verbatimSymlinks || isAbsolute(link) ? link : resolve(dirname(source), link),
      target,
    ];
    return;
  }
  yield ["copyfile", source, target, options.mode ?? 0];
  if (options.preserveTimestamps) yield* onPaths.utimes(target, stats.atime, stats.mtime);
}

/** @param {string} problem @param {string} target */
const invalidCopy = (problem, target) =>
  coded(
    Error,
    "ERR_FS_CP_EINVAL",
    `Invalid src or dest: cp returned EINVAL (${problem}) ${target}`,
  );

/** @param {string} path which need not exist @returns {Steps} */
function* withRealParent(path) {
  return join(yield ["realpath", dirname(path)], basename(path));
}

/** @type {Record<string, (...args: any[]) => Steps>} */
module.exports = {
  *cp(from, to, options) {
    const [source, target] = [pathOf(from, "src"), pathOf(to, "dest")];
    yield ["lstat", source];
    yield* makeWithParents(dirname(target), 0o777);
    if (`${yield* withRealParent(target)}/`.startsWith(`${yield* withRealParent(source)}/`)) {
      throw invalidCopy(`cannot copy ${source} to a subdirectory of self ${target}`, target);
    }
    yield* copyTree(source, target, options ?? {});
  },
  *mkdir(path, options) {
    const mode = modeOf((typeof options === "object" ? options?.mode : options) ?? 0o777);
    if (options?.recursive) return yield* makeWithParents(pathOf(path), mode);
    yield ["mkdir", pathOf(path), mode];
  },
  *readdir(path, given) {
    const options = optionsOf(given);
    const found = [];
    const directories = [""];
    for (const directory of directories) {
      const listed = yield* entriesOf(directory ? join(pathOf(path), directory) : pathOf(path));
      for (const entry of listed) {
        const name = directory ? `${directory}/${entry.name}` : entry.name;
        if (options.withFileTypes) entry.name = encoded(entry.name, options);
        found.push(options.withFileTypes ? entry : encoded(name, options));
        if (options.recursive && entry.isDirectory()) directories.push(name);
      }
    }
    return found;
  },
  *rm(given, { recursive = false, force = false } = {}) {
    const path = pathOf(given);
    const stats = yield* onPaths.lstat(path, force ? IF_THERE : {});
    if (stats?.isDirectory() && !recursive) {
      throw coded(
        Error,
        "ERR_FS_EISDIR",
        `Path is a directory: rm returned EISDIR (is a directory) ${path}`,
      );
    }
    if (stats) yield* removeTree(path, stats.isDirectory());
  },
  *rmdir(given, options) {
    const path = pathOf(given);
    if (options?.recursive && (yield* onPaths.lstat(path)).isDirectory())
      yield* removeTree(path, true);
    else yield ["rmdir", path];
  },
};
