// The hosts, ports and paths that sockets connect to and listen on, and the errors that name them.
const handles = require("binding:handles");
const { nextTick } = require("binding:process");
const { coded, systemError } = require("internal/failures");

/** The arguments of `connect` and `listen`, whichever way they are written.
 * @param {any[]} args @returns {[any, (() => void) | undefined]} */
function endpointArguments(args) {
  const callback = typeof args.at(-1) === "function" ? args.pop() : undefined;
  const [first, host] = args;
  if (typeof first === "object" && first !== null) return [first, callback];
  if (typeof first === "string" && !(Number(first) >= 0)) return [{ path: first }, callback];
  return [{ port: first, host: typeof host === "string" ? host : undefined }, callback];
}

/** @param {unknown} port */
function portNumber(port) {
  const number = Number(port);
  if (Number.isInteger(number) && number >= 0 && number < 65536) return number;
  throw coded(
    RangeError,
    "ERR_SOCKET_BAD_PORT",
    `Port should be >= 0 and < 65536. Received ${port}.`,
  );
}

/** Calls back later, even for an IP address.
 * @param {string} host @param {(error: Error | null, addresses: string[]) => void} callback */
function resolveHost(host, callback) {
  if (handles.ipVersion(host)) return nextTick(callback, null, [host]);
  handles.lookUp(host, (result) => {
    if (typeof result === "number") callback(lookupError(result, host), []);
    else callback(null, result);
  });
}

/** @param {number} errno @param {string} hostname */
function lookupError(errno, hostname) {
  const rename = (/** @type {string} */ code) => code.replace(/EAI_(NONAME|NODATA)/, "ENOTFOUND");
  const error = systemError(
    errno,
    "getaddrinfo",
    (code) => `getaddrinfo ${rename(code)} ${hostname}`,
    { hostname },
  );
  return Object.assign(error, { code: rename(error.code) });
}

/** @param {number} errno @param {string} address @param {number} [port] */
function connectError(errno, address, port) {
  const word = (/** @type {string} */ code) =>
    `connect ${code} ${address}${port ? `:${port}` : ""}`;
  return systemError(errno, "connect", word, port ? { address, port } : { address });
}

/** @param {Handle | undefined} handle @param {boolean} ofPeer */
function addressOf(handle, ofPeer) {
  const found = handle?.address(ofPeer);
  if (!Array.isArray(found)) return undefined;
  return { address: found[0], family: `IPv${handles.ipVersion(found[0])}`, port: found[1] };
}

module.exports = {
  addressOf,
  connectError,
  endpointArguments,
  lookupError,
  portNumber,
  resolveHost,
};
