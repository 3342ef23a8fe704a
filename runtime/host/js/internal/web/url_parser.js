// Parses URLs as the URL Standard does, except that a host name must be ASCII.
const { decode, encode } = require("internal/web/percent");

/**
 * @typedef {object} Parts
 * @property {string} scheme
 * @property {string} username
 * @property {string} password
 * @property {string | null} host
 * @property {string} port
 * @property {string} path
 * @property {boolean} isOpaque whether the path is plain text, as after "mailto:"
 * @property {string | null} query
 * @property {string | null} fragment
 */

/** The special schemes. */
const DEFAULT_PORTS = new Map(
  Object.entries({ file: "", ftp: "21", http: "80", https: "443", ws: "80", wss: "443" }),
);

/** @param {string} text */
function ipv4Number(text) {
  if (/^0x[\da-f]*$/.test(text)) return parseInt(`0${text.slice(2)}`, 16);
  if (/^0[0-7]*$/.test(text)) return parseInt(text, 8);
  return /^[1-9]\d*$/.test(text) ? Number(text) : NaN;
}

/** @param {string} text */
function parseIpv4(text) {
  const numbers = text.replace(/\.$/, "").split(".").map(ipv4Number);
  const last = Number(numbers.pop());
  if (numbers.length > 3 || !numbers.every((n) => n < 256) || !(last < 256 ** (4 - numbers.length)))
    return undefined;
  const address = numbers.reduce((sum, n, i) => sum + n * 256 ** (3 - i), last);
  return [24, 16, 8, 0].map((shift) => (address >>> shift) & 255).join(".");
}

/** @param {string} text without its brackets */
function parseIpv6(text) {
  if (text.includes("%") || require("binding:handles").ipVersion(text) !== 6) return undefined;
  const hex = text.replace(/(\d+)\.(\d+)\.(\d+)\.(\d+)$/, (_, a, b, c, d) =>
    [a * 256 + +b, c * 256 + +d].map((group) => group.toString(16)).join(":"),
  );
  const [left, right = []] = hex.split("::").map((side) => side.split(":").filter(Boolean));
  const groups = [...left, ...new Array(8 - left.length - right.length).fill("0"), ...right];
  const full = `:${groups.map((group) => parseInt(group, 16).toString(16)).join(":")}:`;
  const zeros = full
    .match(/(:0){2,}:/g)
    ?.reduce((longest, run) => (run.length > longest.length ? run : longest));
  return `[${(zeros ? full.replace(zeros, "::") : full).replace(/^:(?!:)|(?<!:):$/g, "")}]`;
}

/** @param {string} text @param {string} scheme */
function parseHost(text, scheme) {
  if (text[0] === "[") return text.endsWith("]") ? parseIpv6(text.slice(1, -1)) : undefined;
  if (!DEFAULT_PORTS.has(scheme))
    return /[\0 #/:<>?@[\\\]^|]/.test(text) ? undefined : encode.opaque(text);
  const name = decode(text).toLowerCase();
  if (scheme === "file" && (name === "" || name === "localhost")) return "";
  if (name === "" || /[^!-~]|[#%/:<>?@[\\\]^|]/.test(name)) return undefined;
  return /(^|\.)(\d+|0x[\da-f]*)\.?$/.test(name) ? parseIpv4(name) : name;
}

/** @param {string} digits @param {string} scheme */
function parsePort(digits, scheme) {
  if (!/^\d*$/.test(digits) || Number(digits) > 65535) return undefined;
  const port = digits && String(Number(digits));
  return port === DEFAULT_PORTS.get(scheme) ? "" : port;
}

/** @param {string} text @param {string} scheme */
function parseAuthority(text, scheme) {
  const at = text.lastIndexOf("@");
  const [username, ...password] = text.slice(0, Math.max(at, 0)).split(":");
  const [, hostText, portText = ""] =
    /^(\[[^\]]*\]|[^:]*)(?::(.*))?$/s.exec(text.slice(at + 1)) ?? [];
  const [host, port] = [parseHost(hostText, scheme), parsePort(portText, scheme)];
  const hasExtras = at >= 0 || hostText !== text;
  if (host === undefined || port === undefined || (hasExtras && (!host || scheme === "file")))
    return undefined;
  return {
    username: encode.userinfo(username),
    password: encode.userinfo(password.join(":")),
    host,
    port,
  };
}

/** @param {string} text empty, or starting with a slash @param {string} scheme */
function parsePath(text, scheme) {
  const isSpecial = DEFAULT_PORTS.has(scheme);
  const names = (text || (isSpecial ? "/" : "")).split(isSpecial ? /[/\\]/ : "/").slice(1);
  /** @type {string[]} */
  const segments = [];
  names.forEach((name, index) => {
    const dots = name.replace(/%2e/gi, ".");
    if (dots === "..") segments.pop();
    if (dots !== "." && dots !== "..") segments.push(`/${encode.path(name)}`);
    else if (index === names.length - 1) segments.push("/");
  });
  return segments.join("");
}

/** @param {string} text @param {string} scheme */
const parseQuery = (text, scheme) =>
  (DEFAULT_PORTS.has(scheme) ? encode.specialQuery : encode.query)(text);

/** The parts between the scheme and the query. @param {string} text @param {string} scheme @param {Parts} [base] */
function parseLocation(text, scheme, base) {
  const isSpecial = DEFAULT_PORTS.has(scheme);
  if (isSpecial) text = text.replaceAll("\\", "/");
  const needsHost = isSpecial && scheme !== "file";
  if (text.startsWith("//") || (needsHost && !base)) {
    const [, authorityText, path] =
      /^([^/]*)(.*)/s.exec(text.replace(needsHost ? /^\/*/ : "//", "")) ?? [];
    const authority = parseAuthority(authorityText, scheme);
    return authority && { ...authority, path: parsePath(path, scheme), isOpaque: false };
  }
  const { username = "", password = "", host = isSpecial ? "" : null, port = "" } = base ?? {};
  const isOpaque = base ? base.isOpaque : !isSpecial && text[0] !== "/";
  const directory =
    text[0] === "/" ? "" : base?.path.slice(0, base.path.lastIndexOf("/") + 1) || "/";
  const path =
    base && !text
      ? base.path
      : isOpaque
        ? encode.opaque(text)
        : parsePath(directory + text, scheme);
  return { username, password, host, port, path, isOpaque };
}

/** @param {string} input @param {Parts} [base] @returns {Parts | undefined} */
function parseUrl(input, base) {
  const text = input.replace(/^[\0- ]+|[\0- ]+$|[\t\n\r]/g, "");
  const [, ownScheme, location, query, fragment] =
    /^(?:([a-z][a-z\d+.-]*):)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is.exec(text) ?? [];
  const scheme = ownScheme?.toLowerCase() ?? base?.scheme;
  if (!scheme || (!ownScheme && base?.isOpaque && text[0] !== "#")) return undefined;
  if (ownScheme && (scheme !== base?.scheme || !DEFAULT_PORTS.has(scheme))) base = undefined;
  const parts = parseLocation(location, scheme, base);
  const inheritedQuery = base && !location ? base.query : null;
  return (
    parts && {
      scheme,
      ...parts,
      query: query === undefined ? inheritedQuery : parseQuery(query, scheme),
      fragment: fragment === undefined ? null : encode.fragment(fragment),
    }
  );
}

module.exports = { DEFAULT_PORTS, parseHost, parsePath, parsePort, parseQuery, parseUrl };
