// Node's `process`.
const core = require("binding:core");
const system = require("binding:process");
const EventEmitter = require("events");
const { entry } = require("internal/loader");

const NODE_VERSION = core.model === "node10" ? "10.24.1" : "20.20.2";
const EPIPE = -32;

/** Standard output or error. Writes are synchronous. */
class Output extends EventEmitter {
  writable = true;
  /** The callbacks of the writes that have failed since the last "error". @type {Function[] | undefined} */
  #failed;
  /** As on Node, the first failure is no uncaught error if `console` met it. @type {boolean | undefined} */
  #isExcused;

  /** @param {number} fd */
  constructor(fd) {
    super();
    this.fd = fd;
    if (core.isTerminal(fd)) this.isTTY = true;
    Object.defineProperty(require("console"), fd === 1 ? "_stdout" : "_stderr", { value: this });
  }

  /** @param {string | Uint8Array} data @param {unknown} [encoding] @param {unknown} [callback] */
  write(data, encoding, callback = encoding) {
    if (typeof data !== "string" && !ArrayBuffer.isView(data)) {
      const expected = "of type string or an instance of Buffer, TypedArray, or DataView";
      throw require("internal/failures").wrongType("chunk", expected, data);
    }
    const isEncoded = typeof data === "string" && typeof encoding === "string";
    const chunk = isEncoded ? require("buffer").Buffer.from(data, encoding) : data;
    const isWritten = core.write(this.fd, chunk);
    if (!isWritten) this.#fail(callback);
    else if (typeof callback === "function") system.nextTick(callback);
    return isWritten;
  }

  /** How `console` writes. @param {string} line */
  _log(line) {
    if (this.write(line) === false) this.#isExcused ??= true;
  }

  /** The reader is gone. All the writes before the next tick share one error. @param {unknown} callback */
  #fail(callback) {
    if (!this.#failed) system.nextTick(() => this.#report());
    this.#failed ??= [];
    if (typeof callback === "function") this.#failed.push(callback);
  }

  #report() {
    const error = require("internal/failures").systemError(EPIPE, "write");
    const [callbacks = [], isExcused] = [this.#failed, this.#isExcused];
    this.#failed = undefined;
    this.#isExcused = false;
    for (const callback of callbacks) callback(error);
    if (!isExcused || this.listenerCount("error") > 0) this.emit("error", error);
    this.emit("close");
  }

  /** The descriptor stays open. @param {string | Uint8Array | Function} [data] @param {unknown[]} rest */
  end(data = "", ...rest) {
    if (typeof data === "function") this.write("", data);
    else this.write(data, ...rest);
    system.nextTick(() => this.#failed || this.emit("finish"));
    return this;
  }
}

function readEnvironment() {
  const pairs = system.environment().map((line) => /^([^=]*)=?([^]*)/.exec(line)?.slice(1) ?? []);
  return new Proxy(Object.fromEntries(pairs), {
    set: (variables, name, value) => Reflect.set(variables, name, `${value}`),
  });
}

/** @param {[number, number]} [earlier] */
function hrtime(earlier = [0, 0]) {
  const nanoseconds = Math.round(core.now() * 1e6) - earlier[0] * 1e9 - earlier[1];
  return [Math.floor(nanoseconds / 1e9), nanoseconds % 1e9];
}
hrtime.bigint = () => BigInt(Math.round(core.now() * 1e6));

/** @param {number} [status] */
function exit(status) {
  if (status !== undefined) process.exitCode = status;
  require("internal/lifecycle").exit(0);
  system.exit(Number(process.exitCode ?? 0));
}

/** @param {any} warning @param {any} [type] or options @param {string} [code] */
function emitWarning(warning, type = "Warning", code = type.code) {
  if (typeof warning === "string") {
    const name = typeof type === "string" ? type : (type.type ?? "Warning");
    warning = Object.assign(new Error(warning), { name }, code && { code });
  }
  system.nextTick(() => {
    const label = warning.code ? `[${warning.code}] ` : "";
    core.write(2, `(unwait:${process.pid}) ${label}${warning.name}: ${warning.message}\n`);
    process.emit("warning", warning);
  });
}

function memoryUsage() {
  const [rss, heap] = system.memory();
  return { rss, heapTotal: heap, heapUsed: heap, external: 0, arrayBuffers: 0 };
}

/** @param {string} name @param {() => unknown} create */
function defineLazily(name, create) {
  /** @param {unknown} value */
  function set(value) {
    Object.defineProperty(process, name, { value, writable: true });
    return value;
  }
  Object.defineProperty(process, name, {
    get: () => set(create()),
    set,
    enumerable: true,
    configurable: true,
  });
}

const execPath = system.executable();
const [pid, ppid] = system.ids();

/** @type {any} */
const process = Object.assign(new EventEmitter(), {
  title: "unwait",
  version: `v${NODE_VERSION}`,
  versions: { node: NODE_VERSION },
  release: { name: "node" },
  platform: "linux",
  arch: system.ARCHITECTURE,
  argv: [execPath, ...(entry.path ? [entry.path] : []), ...system.programArguments()],
  execArgv: [],
  execPath,
  pid,
  ppid,
  exitCode: undefined,
  cwd: system.cwd,
  chdir: system.chdir,
  nextTick: system.nextTick,
  uptime: () => core.now() / 1e3,
  emitWarning,
  exit,
  hrtime,
  /** @param {number} target @param {string | number} [signal] */
  kill: (target, signal) => require("internal/signals").kill(target, signal),
  memoryUsage,
});
Object.defineProperty(process, Symbol.toStringTag, { value: "process" });
defineLazily("env", readEnvironment);
defineLazily("stdin", () => require("internal/stdin"));
defineLazily("stdout", () => new Output(1));
defineLazily("stderr", () => new Output(2));

/** @param {unknown} name @returns {name is string} */
const isSignal = (name) => typeof name === "string" && name.startsWith("SIG");
process.on("removeListener", (/** @type {unknown} */ name) => {
  if (isSignal(name) && process.listenerCount(name) === 0) require("internal/signals").unwatch(name);
});
process.on("newListener", (/** @type {unknown} */ name) => {
  if (isSignal(name)) require("internal/signals").watch(name);
});

module.exports = process;
