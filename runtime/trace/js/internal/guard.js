// `explore` runs a program many times, so its runs must not change the outside world. Each export
// covers the binding of its name. Files get an overlay; of sockets, a function that is not listed here
// is refused.

/** @typedef {(what: string) => void} Report */
/** @typedef {(self: any, ...args: any[]) => string | undefined} Rule what a call must not do */

const OWN_HOSTS = ["localhost", "127.0.0.1", "::1", "[::1]", "0.0.0.0", "::"];

/** The program's servers. @type {any[]} */
const servers = [];

/** @type {Rule} */
const allow = () => undefined;

/** @param {string} names @returns {Record<string, Rule>} */
const allowing = (names) => Object.fromEntries(names.split(" ").map((name) => [name, allow]));

/** @param {any} functions @param {Record<string, Rule>} rules @param {Rule} otherwise @param {Report} report */
function restrict(functions, rules, otherwise, report) {
  for (const name of Object.getOwnPropertyNames(functions)) {
    const original = functions[name];
    if (typeof original !== "function" || rules[name] === allow) continue;
    /** @param {unknown[]} args */
    functions[name] = function (...args) {
      const what = rules[name] ? rules[name](this, ...args) : otherwise(name, ...args);
      if (what === undefined) return original.apply(this, args);
      report(what);
      const message = `explore runs the program many times, so it does not allow ${what}`;
      throw Object.assign(new Error(message), { code: "ERR_UNWAIT_EXPLORE" });
    };
  }
}

/** @param {string} host @param {number} port */
function connecting(host, port) {
  /** @param {any} server */
  function listensThere(server) {
    const [address, ownPort] = server.address(false);
    const isAnywhere = address === "::" || address === (host.includes(":") ? "::" : "0.0.0.0");
    return ownPort === port && (isAnywhere || host === "localhost" || host.includes(address));
  }
  const isOwn = OWN_HOSTS.includes(host) && servers.filter(isListening).some(listensThere);
  return isOwn ? undefined : `connecting to ${host}${port ? `:${port}` : ""}`;
}

/** @param {any} server */
const isListening = (server) => Array.isArray(server.address(false));

/** @type {typeof import("internal/overlay") | undefined} */
let overlay;

/** @param {any} binding @param {Explorer} explorer */
exports.fs = (binding, explorer) => {
  overlay = require("internal/overlay");
  overlay.install(binding, explorer);
};

/** @param {any} binding */
exports.process = (binding) => {
  const { chdir, cwd } = binding;
  binding.cwd = () => overlay?.directory() ?? cwd();
  /** @param {string} path */
  binding.chdir = (path) => (overlay ? overlay.changeDirectory(path, chdir) : chdir(path));
};

/** @param {any} binding @param {Explorer} explorer */
exports.handles = (binding, { report }) => {
  const sample = binding.newTcp();
  sample.close();
  /** @type {Record<string, Rule>} */
  const methods = {
    ...allowing("setListener setReferenced setReading write shutDown close address"),
    ...allowing("setNoDelay setKeepAlive setAlarm"),
    listen: (server, address) =>
      binding.ipVersion(address) ? void servers.push(server) : `listening on ${address}`,
    connect: (_, address, port) => connecting(address, port),
  };
  /** @type {Record<string, Rule>} */
  const functions = {
    ...allowing("newTcp newPipe openStandardInput ipVersion newAlarm watchSignal"),
    kill: () => "sending a signal",
    lookUp: (_, host) => (OWN_HOSTS.includes(host) ? undefined : `looking up ${host}`),
    spawn: (_, args) => `spawning ${args[0]}`,
  };
  restrict(Object.getPrototypeOf(sample), methods, (name) => name, report);
  restrict(binding, functions, (name) => name, report);
};

/** @param {any} binding @param {Explorer} explorer */
exports.curl = (binding, { report }) => {
  /** @type {Rule} */
  function start(_, [, url]) {
    const [, host, port = 80] = /^http:\/\/([\w.-]+|\[::1\])(?::(\d+))?\//.exec(url) ?? [];
    return host ? connecting(host, Number(port)) : `connecting to ${url}`;
  }
  restrict(binding, { start, ...allowing("cancel setPaused") }, (name) => name, report);
};

/** Random bytes follow Math.random, so that a run can be repeated. @param {any} binding */
exports.crypto = (binding) => {
  const { encode } = require("binding:text");
  const { random } = Math;
  let blocks = 0;
  binding.fillRandomly = (/** @type {Uint8Array} */ bytes) => {
    const draw = random();
    for (let at = 0, block; at < bytes.length; at += block.length) {
      const hash = binding.newHash("SHA512");
      hash.update(encode(`${draw} ${blocks++}`));
      block = hash.digest().subarray(0, bytes.length - at);
      bytes.set(block, at);
    }
  };
};
