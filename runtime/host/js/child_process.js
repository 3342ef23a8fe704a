// Node's `child_process`, without the synchronous functions and without a message channel.
const core = require("binding:core");
const handles = require("binding:handles");
const { nextTick } = require("binding:process");
const { signals } = require("binding:system");
const { Buffer } = require("buffer");
const EventEmitter = require("events");
const { promisifyAs } = require("internal/classes");
const { isEncoding } = require("internal/codecs");
const {
  AbortError,
  coded,
  expectType,
  lacking,
  notProvided,
  onAbort,
  systemError,
  wrongValue,
} = require("internal/failures");
const { pathOf } = require("internal/fs/arguments");
const { Socket, handOver } = require("internal/socket");
const process = require("process");

/** The streams that a child was given to read. */
const handedOver = new WeakSet();

/** What the child gets as one of its standard streams. @param {any} choice @param {number} fd */
function childEnd(choice, fd) {
  if (choice == null || choice === "pipe") return handles.newPipe();
  if (choice === "ignore") return undefined;
  if (choice === "inherit") return fd;
  if (typeof (choice.fd ?? choice) === "number") return choice.fd ?? choice;
  const descriptor = choice instanceof Socket ? handOver(choice) : undefined;
  if (descriptor === undefined) throw wrongValue("stdio", choice);
  handedOver.add(choice);
  return descriptor;
}

/** Output that nobody reads would hold up "close" for ever. @param {any} output */
function finishOutput(output) {
  if (!output?.readable) return;
  // Reading what another child has yet to read would take it from that child.
  if (handedOver.has(output) && output.isPaused()) output.destroy();
  else output.resume();
}

/** @param {string} name @param {string} text */
function withoutNul(name, text) {
  if (text.includes("\0")) throw wrongValue(name, text, "must be a string without null bytes");
  return text;
}

/** @param {Record<string, unknown>} env */
function environmentLines(env) {
  const entries = Object.entries(env).filter(([, value]) => value !== undefined);
  return entries.map(([name, value]) => withoutNul(`options.env['${name}']`, `${name}=${value}`));
}

class ChildProcess extends EventEmitter {
  /** @type {number | undefined} */
  pid;
  /** @type {number | null} */
  exitCode = null;
  /** @type {string | null} */
  signalCode = null;
  killed = false;
  connected = false;
  /** @type {Handle | undefined} */
  #handle;
  /** The exit, and the end of each output, that "close" still waits for. */
  #unfinished = 1;

  /** @param {string[]} args the program first @param {any} options */
  constructor(args, { cwd, env, stdio, detached }) {
    super();
    this.spawnfile = args[0];
    this.spawnargs = args;
    const choices = Array.isArray(stdio) ? stdio : [stdio, stdio, stdio];
    if (choices.length > 3) throw notProvided("more than three streams for a child process");
    const environment = environmentLines(env ?? process.env);
    const directory = cwd ? pathOf(cwd, "options.cwd") : undefined;
    const ends = [0, 1, 2].map((fd) => childEnd(choices[fd], fd));
    const handle = handles.spawn(args, environment, directory, ends, Boolean(detached));
    this.stdio = ends.map((end, fd) =>
      typeof end === "object" ? this.#ourEnd(end, fd, handle) : null,
    );
    this.stdin = this.stdio[0];
    this.stdout = this.stdio[1];
    this.stderr = this.stdio[2];
    if (typeof handle === "number") {
      nextTick(() => this.#failToStart(handle));
      return;
    }
    this.#handle = handle;
    this.pid = handle.pid();
    handle.setListener((_event, [status, signal]) => {
      this.signalCode = Object.keys(signals).find((name) => signals[name] === signal) ?? null;
      this.exitCode = signal ? null : status;
      this.#finish("exit", this.exitCode, this.signalCode);
    });
    nextTick(() => this.emit("spawn"));
  }

  /** @param {Handle} handle @param {number} fd @param {Handle | number} child */
  #ourEnd(handle, fd, child) {
    const hasStarted = typeof child !== "number";
    if (!hasStarted) handle.close();
    const socket = new Socket({
      handle: hasStarted && handle,
      readable: fd > 0,
      writable: fd === 0,
    });
    if (!hasStarted && fd === 0) socket.destroy();
    if (fd === 0) return socket;
    if (!hasStarted) socket.push(null);
    this.#unfinished++;
    return socket.on("close", () => this.#closeIfDone());
  }

  /** @param {number} errno */
  #failToStart(errno) {
    const [path, ...spawnargs] = this.spawnargs;
    this.exitCode = errno;
    this.#finish("error", systemError(errno, `spawn ${path}`, undefined, { path, spawnargs }));
  }

  /** @param {string} event @param {...unknown} values */
  #finish(event, ...values) {
    this.#handle = undefined;
    this.stdin?.destroy();
    this.emit(event, ...values);
    nextTick(() => [this.stdout, this.stderr].forEach(finishOutput));
    this.#closeIfDone();
  }

  #closeIfDone() {
    if (--this.#unfinished === 0) this.emit("close", this.exitCode, this.signalCode);
  }

  /** @param {string | number} signal */
  kill(signal = "SIGTERM") {
    const number = require("internal/signals").signalNumber(signal);
    const isSent = this.#handle?.kill(number) === 0;
    this.killed ||= isSent;
    return isSent;
  }

  ref() {
    this.#handle?.setReferenced(true);
  }

  unref() {
    this.#handle?.setReferenced(false);
  }
}

/** Kills the child when its time is up or its signal aborts. @param {ChildProcess} child @param {any} options */
function limit(child, { timeout, signal, killSignal }) {
  const abort = () => child.kill(killSignal) && child.emit("error", new AbortError(signal));
  if (signal?.aborted) nextTick(abort);
  const ignoreSignal = onAbort(signal, abort);
  const timer = timeout > 0 ? setTimeout(() => child.kill(killSignal), timeout) : undefined;
  child.once(child.pid ? "exit" : "close", () => {
    clearTimeout(timer);
    ignoreSignal();
  });
}

/** Programs start `process.execPath` to run a script; given only that, unwait would lower it.
 * @param {string[]} words */
function withRunCommand([file, ...args]) {
  const isUnwait = file === process.execPath && !require("internal/loader").entry.embedded;
  return isUnwait ? [file, "run", "--loop", core.model, ...args] : [file, ...args];
}

/** @param {string} file @param {any} [args] @param {any} [options] */
function spawn(file, args, options) {
  expectType("file", "string", file);
  if (!file) throw wrongValue("file", file, "cannot be empty");
  if (args != null && !Array.isArray(args)) [args, options] = [[], args];
  expectType("options", "object", (options ??= {}));
  for (const name of ["uid", "gid", "argv0"]) {
    if (options[name] != null) throw notProvided(`the option ${name} of child_process`);
  }
  let words = [file, ...(args ?? [])].map((word, i) =>
    withoutNul(i ? `args[${i - 1}]` : "file", `${word}`),
  );
  words = withRunCommand(words);
  if (options.shell)
    words = [options.shell === true ? "/bin/sh" : options.shell, "-c", words.join(" ")];
  const child = new ChildProcess(words, options);
  limit(child, options);
  return child;
}

/**
 * Gathers an output of the child. Returns a function that gives what has come.
 * @param {any} stream @param {{encoding: string, maxBuffer: number}} options @param {() => void} onOverflow
 */
function gather(stream, { encoding, maxBuffer }, onOverflow) {
  /** @type {Uint8Array[]} */
  const chunks = [];
  let length = 0;
  if (isEncoding(encoding)) stream.setEncoding(encoding);
  stream.on("data", (/** @type {any} */ chunk) => {
    chunks.push(typeof chunk === "string" ? Buffer.from(chunk, encoding) : chunk);
    length += chunks[chunks.length - 1].length;
    if (length > maxBuffer) onOverflow();
  });
  return () => {
    const bytes = Buffer.concat(chunks, Math.min(length, maxBuffer));
    return isEncoding(encoding) ? bytes.toString(encoding) : bytes;
  };
}

/** @param {string} file @param {...any} rest arguments, options and a callback, each optional */
function execFile(file, ...rest) {
  const args = rest.find(Array.isArray) ?? [];
  const callback = rest.find((value) => typeof value === "function");
  const given = rest.find((value) => value && typeof value === "object" && !Array.isArray(value));
  const options = { encoding: "utf8", maxBuffer: 1024 * 1024, ...given };
  const child = spawn(file, args, { ...options, stdio: "pipe", timeout: 0 });
  const cmd = [file, ...args].join(" ");
  let isDone = false;

  function stop() {
    child.stdout?.destroy();
    child.stderr?.destroy();
    child.kill(options.killSignal);
  }
  /** @type {Error | undefined} */
  let failure;
  const outputs = /** @type {const} */ (["stdout", "stderr"]).map((name) =>
    gather(child[name], options, () => {
      failure ??= coded(
        RangeError,
        "ERR_CHILD_PROCESS_STDIO_MAXBUFFER",
        `${name} maxBuffer length exceeded`,
      );
      stop();
    }),
  );
  const timer = options.timeout > 0 ? setTimeout(stop, options.timeout) : undefined;

  function finish() {
    if (isDone) return;
    isDone = true;
    clearTimeout(timer);
    const [stdout, stderr] = outputs.map((output) => output());
    const { exitCode: code, killed, signalCode: signal } = child;
    if (code !== 0)
      failure ??= Object.assign(new Error(`Command failed: ${cmd}\n${stderr}`), {
        code,
        killed,
        signal,
      });
    callback?.(failure ? Object.assign(failure, { cmd }) : null, stdout, stderr);
  }
  return child.on("close", finish).on("error", (error) => {
    failure = error;
    stop();
    finish();
  });
}

/** @param {string} command @param {any} [options] @param {Function} [callback] */
function exec(command, options, callback) {
  expectType("command", "string", command);
  if (typeof options === "function") [options, callback] = [{}, options];
  return execFile(command, { ...options, shell: options?.shell || true }, callback);
}

for (const run of /** @type {Function[]} */ ([exec, execFile])) {
  promisifyAs(run, (...args) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    /** @param {Error | null} error @param {unknown} stdout @param {unknown} stderr */
    const settle = (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr });
    return Object.assign(promise, { child: run(...args, settle) });
  });
}

module.exports = { ChildProcess, exec, execFile, spawn };
lacking(module.exports, "child_process", "execFileSync execSync fork spawnSync");
