// The operations of `fs` on one file. internal/fs/run.js runs them.
const { encodeName } = require("binding:text");
const { Buffer } = require("buffer");
const { concat, viewOf } = require("internal/codecs");
const {
  AbortError,
  expectInteger,
  expectType,
  notProvided,
  wrongType,
} = require("internal/failures");
const {
  bytesOf,
  descriptorOf,
  flagsOf,
  modeOf,
  optionsOf,
  pathOf,
  positionOf,
  rangeOf,
} = require("internal/fs/arguments");
const { Stats } = require("internal/fs/stats");

/** @typedef {import("internal/fs/run").Steps} Steps */

const CHUNK_SIZE = 64 * 1024;
const MAX_CHUNK_SIZE = 64 * 1024 * 1024;

/** @param {unknown} path @param {any} [flags] @param {unknown} [mode] @returns {Steps} */
function* open(path, flags, mode) {
  return yield ["open", pathOf(path), flagsOf(flags ?? "r"), modeOf(mode ?? 0o666)];
}

/** Opens and closes the file around `use`, unless it is open already.
 * @param {any} file @param {any} options @param {(fd: number) => Steps} use @returns {Steps} */
function* withFile(file, { flag, mode, signal }, use) {
  const given = file?.fd ?? file;
  if (signal?.aborted) yield Promise.reject(new AbortError(signal));
  if (typeof given === "number") return yield* use(descriptorOf(given));
  const fd = yield* open(file, flag, mode);
  try {
    return yield* use(fd);
  } finally {
    yield ["close", fd];
  }
}

/** @param {any} signal */
function checkSignal(signal) {
  if (signal?.aborted) throw new AbortError(signal);
}

/** @param {number} fd @param {any} signal @returns {Steps} */
function* readAll(fd, signal) {
  const stats = /** @type {any} */ (new Stats(yield ["fstat", fd]));
  const size = (stats.isFile() && stats.size) || Infinity; // a pipe or a file of /proc has none
  const chunks = [];
  for (let length = 0; length < size;) {
    checkSignal(signal);
    const wanted = size === Infinity ? CHUNK_SIZE : Math.min(size - length, MAX_CHUNK_SIZE);
    const chunk = yield ["read", fd, wanted, -1];
    if (chunk.length === 0) break;
    length += chunk.length;
    chunks.push(chunk);
  }
  return Buffer.from((chunks.length === 1 ? chunks[0] : concat(chunks)).buffer);
}

/** @param {number} fd @param {Uint8Array} bytes @param {any} [signal] @returns {Steps} */
function* writeAll(fd, bytes, signal, position = -1) {
  for (let at = 0; at < bytes.length;) {
    checkSignal(signal);
    at += yield [
      "write",
      fd,
      bytes.subarray(at, at + MAX_CHUNK_SIZE),
      position < 0 ? -1 : position + at,
    ];
  }
}

/** @param {number} fd @param {any} source @param {any} options @returns {Steps} */
function* writeEach(fd, source, { encoding, signal }) {
  const iterator = (async function* () {
    yield* source;
  })();
  try {
    for (let step; !(step = yield iterator.next()).done;) {
      yield* writeAll(fd, bytesOf(step.value, encoding), signal);
    }
  } finally {
    yield iterator.return();
  }
}

/** @param {string} flag @param {boolean} takesIterables */
function writing(flag, takesIterables) {
  return function* (
    /** @type {unknown} */ file,
    /** @type {any} */ data,
    /** @type {unknown} */ given,
  ) {
    const options = { ...optionsOf(given) };
    options.flag ||= flag;
    const isIterable =
      typeof data === "object" &&
      !ArrayBuffer.isView(data) &&
      (data?.[Symbol.asyncIterator] || data?.[Symbol.iterator]);
    const bytes = takesIterables && isIterable ? undefined : bytesOf(data, options.encoding);
    yield* withFile(file, options, function* (fd) {
      yield* bytes ? writeAll(fd, bytes, options.signal) : writeEach(fd, data, options);
      if (options.flush) yield ["fsync", fd];
    });
  };
}

/** @param {string} call @param {(target: unknown) => unknown} check */
function statting(call, check) {
  return /** @returns {Steps} */ function* (
    /** @type {unknown} */ target,
    /** @type {any} */ options,
  ) {
    if (options?.bigint) throw notProvided(`the option bigint of fs.${call}`);
    try {
      return new Stats(yield [call, check(target)]);
    } catch (/** @type {any} */ error) {
      if (options?.throwIfNoEntry === false && ["ENOENT", "ENOTDIR"].includes(error.code))
        return undefined;
      throw error;
    }
  };
}

/** @param {any} time a Date, or seconds */
function secondsOf(time) {
  const seconds = time instanceof Date ? time.getTime() / 1000 : Number(time);
  if (!Number.isFinite(seconds))
    throw wrongType("time", "an instance of Date or an Time in seconds", time);
  return seconds;
}

/** A file's name, as the program wants it. @param {string} name @param {unknown} options */
function encoded(name, options) {
  const { encoding } = optionsOf(options);
  if (!encoding && name.isWellFormed()) return name;
  const bytes = Buffer.from(encodeName(name).buffer);
  return encoding === "buffer" ? bytes : bytes.toString(encoding || "utf8");
}

/** @typedef {Record<string, (...args: any[]) => Steps>} Operations */

/** @type {Operations} */
const onPaths = {
  *access(path, mode) {
    yield ["access", pathOf(path), mode ?? 0];
  },
  appendFile: writing("a", false),
  *chmod(path, mode) {
    yield ["chmod", pathOf(path), modeOf(mode)];
  },
  *copyFile(source, target, mode) {
    yield ["copyfile", pathOf(source, "src"), pathOf(target, "dest"), mode ?? 0];
  },
  *link(source, target) {
    yield ["link", pathOf(source, "existingPath"), pathOf(target, "newPath")];
  },
  lstat: statting("lstat", pathOf),
  *mkdtemp(prefix, options) {
    return encoded(yield ["mkdtemp", `${pathOf(prefix, "prefix")}XXXXXX`], options);
  },
  open,
  *readFile(file, given) {
    const options = optionsOf(given);
    const bytes = yield* withFile(file, options, (fd) => readAll(fd, options.signal));
    return options.encoding ? bytes.toString(options.encoding) : bytes;
  },
  *readlink(path, options) {
    return encoded(yield ["readlink", pathOf(path)], options);
  },
  *realpath(path, options) {
    return encoded(yield ["realpath", pathOf(path)], options);
  },
  *rename(source, target) {
    yield ["rename", pathOf(source, "oldPath"), pathOf(target, "newPath")];
  },
  stat: statting("stat", pathOf),
  *symlink(target, path) {
    yield ["symlink", pathOf(target, "target"), pathOf(path)];
  },
  *truncate(path, length) {
    expectType("len", "number", length ?? 0);
    yield* withFile(path, { flag: "r+" }, (fd) => onDescriptors.ftruncate(fd, length));
  },
  *unlink(path) {
    yield ["unlink", pathOf(path)];
  },
  *utimes(path, accessed, modified) {
    yield ["utime", pathOf(path), secondsOf(accessed), secondsOf(modified)];
  },
  writeFile: writing("w", false),
};

/** @type {Operations} */
const onDescriptors = {
  *close(fd) {
    yield ["close", descriptorOf(fd)];
  },
  fstat: statting("fstat", descriptorOf),
  *fsync(fd) {
    yield ["fsync", descriptorOf(fd)];
  },
  *ftruncate(fd, length = 0) {
    expectInteger("len", length, Number.MIN_SAFE_INTEGER);
    yield ["ftruncate", descriptorOf(fd), Math.max(length, 0)];
  },
  *read(fd, buffer, ...rest) {
    if (!ArrayBuffer.isView(buffer)) {
      if (buffer != null) expectType("buffer", "object", buffer);
      [buffer, rest] = [buffer?.buffer ?? Buffer.alloc(16 * 1024), [buffer]];
    }
    const [target, position] = rangeOf(viewOf(buffer), rest);
    const bytes = yield ["read", descriptorOf(fd), target.length, position];
    target.set(bytes);
    return { bytesRead: bytes.length, buffer };
  },
  *write(fd, buffer, ...rest) {
    const [bytes, position] =
      typeof buffer === "string"
        ? [bytesOf(buffer, rest[1]), positionOf(rest[0])]
        : rangeOf(bytesOf(buffer, undefined, "buffer"), rest);
    return { bytesWritten: yield ["write", descriptorOf(fd), bytes, position], buffer };
  },
};

/** The versions of `fs/promises`, which also take iterables and streams. @type {Operations} */
const streamedWrites = { appendFile: writing("a", true), writeFile: writing("w", true) };

module.exports = { encoded, onDescriptors, onPaths, streamedWrites, writeAll };
