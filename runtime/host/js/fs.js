// Node's `fs`: each operation with a callback, and as `nameSync`.
const { constants } = require("binding:fs");
const { promisifyAs } = require("internal/classes");
const { expectType, lacking } = require("internal/failures");
const directories = require("internal/fs/directories");
const { onDescriptors, onPaths } = require("internal/fs/files");
const { runAsPromise, runAsync, runSync } = require("internal/fs/run");
const { Dirent, Stats } = require("internal/fs/stats");

/** @type {any} */
const fs = {
  constants,
  Dirent,
  Stats,
  get promises() {
    return require("fs/promises");
  },
  get ReadStream() {
    return require("internal/fs/streams").ReadStream;
  },
  get WriteStream() {
    return require("internal/fs/streams").WriteStream;
  },
  /** @param {unknown} path @param {unknown} [options] */
  createReadStream: (path, options) => new fs.ReadStream(path, options),
  /** @param {unknown} path @param {unknown} [options] */
  createWriteStream: (path, options) => new fs.WriteStream(path, options),
  /** @param {unknown} path */
  existsSync: (path) => runSync(exists(path)),
  /** @param {unknown} path @param {(exists: boolean) => void} callback */
  exists(path, callback) {
    expectType("cb", "function", callback);
    runAsync(exists(path), callback, () => {});
  },
};
promisifyAs(fs.exists, (path) => runAsPromise(exists(path)));

/** @param {unknown} path */
function* exists(path) {
  try {
    yield* onPaths.access(path);
    return true;
  } catch {
    return false;
  }
}

for (const [name, operation] of Object.entries({ ...onPaths, ...onDescriptors, ...directories })) {
  // These two give a count and the buffer: both to a callback, and the count alone when sync.
  const isTransfer = name === "read" || name === "write";
  /** @param {unknown} result @returns {unknown[]} */
  const valuesOf = (result) =>
    isTransfer ? Object.values(Object(result)) : result === undefined ? [] : [result];
  fs[name] = (/** @type {any[]} */ ...args) => {
    const isOptional = name === "close" && args.length === 1;
    const callback = isOptional ? throwIfError : args.splice(Math.max(args.length - 1, 1))[0];
    expectType("cb", "function", callback);
    runAsync(operation(...args), (result) => callback(null, ...valuesOf(result)), callback);
  };
  fs[`${name}Sync`] = (/** @type {unknown[]} */ ...args) =>
    valuesOf(runSync(operation(...args)))[0];
  if (isTransfer) promisifyAs(fs[name], (...args) => runAsPromise(operation(...args)));
  for (const each of [name, `${name}Sync`])
    Object.defineProperty(fs[each], "name", { value: each });
}

/** @param {unknown} error */
function throwIfError(error) {
  if (error) throw error;
}

for (const name of ["F_OK", "R_OK", "W_OK", "X_OK"]) fs[name] = constants[name];
for (const name of ["realpath", "realpathSync"]) fs[name].native = fs[name];

const MISSING = "chown fchmod fchown fdatasync futimes lchown lutimes opendir readv statfs writev";
lacking(fs, "fs", MISSING.replace(/\w+/g, "$& $&Sync"));
module.exports = lacking(
  fs,
  "fs",
  "Dir FileReadStream FileWriteStream openAsBlob unwatchFile watch watchFile",
);
