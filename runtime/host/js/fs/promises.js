// Node's `fs/promises`.
const { constants } = require("binding:fs");
const { defineHidden } = require("internal/classes");
const { lacking } = require("internal/failures");
const directories = require("internal/fs/directories");
const { onDescriptors, onPaths, streamedWrites } = require("internal/fs/files");
const { runAsPromise } = require("internal/fs/run");

class FileHandle {
  #fd;
  /** Closing waits for these, or they might meet another file under the same number. */
  #underWay = new Set();
  /** @type {Promise<void> | undefined} */
  #closing;

  /** @param {number} fd */
  constructor(fd) {
    this.#fd = fd;
  }

  get fd() {
    return this.#fd;
  }

  close() {
    const fd = this.#fd;
    this.#fd = -1;
    this.#closing ??= Promise.allSettled(this.#underWay).then(() =>
      runAsPromise(onDescriptors.close(fd)),
    );
    return this.#closing;
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }

  /** @param {object} [options] */
  createReadStream(options) {
    return require("fs").createReadStream(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  createWriteStream(options) {
    return require("fs").createWriteStream(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  readLines(options) {
    return require("readline").createInterface(this.createReadStream(options), undefined);
  }

  /** @param {string} name @param {(...args: any[]) => Generator<any, any, any>} operation @param {unknown[]} args */
  #run(name, operation, args) {
    if (this.#closing)
      return Promise.reject(
        Object.assign(new Error("file closed"), { code: "EBADF", syscall: name }),
      );
    const promise = runAsPromise(operation(this.#fd, ...args));
    this.#underWay.add(promise);
    return promise.finally(() => this.#underWay.delete(promise));
  }

  static {
    const { read, write, fstat: stat, fsync: sync, ftruncate: truncate } = onDescriptors;
    const operations = {
      ...streamedWrites,
      readFile: onPaths.readFile,
      read,
      write,
      stat,
      sync,
      datasync: sync,
      truncate,
    };
    for (const [name, operation] of Object.entries(operations)) {
      /** @this {FileHandle} @param {...unknown} args */
      function method(...args) {
        return this.#run(name, operation, args);
      }
      defineHidden(this.prototype, name, method);
    }
    lacking(
      this.prototype,
      "FileHandle.prototype",
      "chmod chown readableWebStream readv utimes writev",
    );
  }
}

/** @param {...unknown} args */
function* open(...args) {
  return new FileHandle(yield* onPaths.open(...args));
}

/** @type {any} */
const promises = { constants };
for (const [name, operation] of Object.entries({
  ...onPaths,
  ...directories,
  ...streamedWrites,
  open,
})) {
  promises[name] = async (/** @type {unknown[]} */ ...args) => {
    try {
      return await runAsPromise(operation(...args));
    } catch (/** @type {any} */ error) {
      if (error?.syscall) Error.captureStackTrace(error); // here it gets the awaiting callers
      throw error;
    }
  };
  Object.defineProperty(promises[name], "name", { value: name });
}

module.exports = lacking(
  promises,
  "fs/promises",
  "chown lchmod lchown lutimes opendir statfs watch",
);
