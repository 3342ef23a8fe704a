// Node's `url`.
const { coded, lacking } = require("internal/failures");
const legacy = require("internal/url");
const { URL, URLSearchParams } = require("internal/web/url");

/** @param {unknown} url */
function fileURLToPath(url) {
  const { protocol, hostname, pathname } = new URL(url);
  if (protocol !== "file:")
    throw coded(TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  if (hostname) {
    throw coded(
      TypeError,
      "ERR_INVALID_FILE_URL_HOST",
      'File URL host must be "localhost" or empty on linux',
    );
  }
  if (/%2f/i.test(pathname)) {
    throw coded(
      TypeError,
      "ERR_INVALID_FILE_URL_PATH",
      "File URL path must not include encoded / characters",
    );
  }
  return decodeURIComponent(pathname);
}

/** @param {string} path */
function pathToFileURL(path) {
  const absolute = require("path")
    .resolve(path)
    .replace(/(?<=.)$/, path.endsWith("/") ? "/" : "");
  return new URL(`file://${absolute.replace(/[\0- %#?\\[\]^|]/g, encodeURIComponent)}`);
}

/** @param {InstanceType<typeof URL>} url */
function urlToHttpOptions({ protocol, hostname, hash, search, pathname, href, port, username, password }) {
  const auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return {
    __proto__: null,
    ...{ protocol, hostname: hostname.replace(/^\[|\]$/g, ""), hash, search, pathname },
    ...{ path: pathname + search, href },
    ...(port && { port: Number(port) }),
    ...(auth !== ":" && { auth }),
  };
}

/** @param {any} url */
function format(url, { auth = true, fragment = true, search = true } = {}) {
  if (!(url instanceof URL)) return legacy.format(url);
  const blanks = [auth || { username: "", password: "" }, fragment || { hash: "" }, search || { search: "" }];
  return Object.assign(new URL(url), ...blanks).href;
}

/** @param {unknown[]} args */
function parse(...args) {
  const url = legacy.parse(...args);
  url.search ||= null; // the package has "", as Node 8 had
  return url;
}

const { Url, resolve, resolveObject } = legacy;
module.exports = {
  URL,
  URLSearchParams,
  Url,
  fileURLToPath,
  format,
  parse,
  pathToFileURL,
  resolve,
  resolveObject,
  urlToHttpOptions,
};
lacking(module.exports, "url", "domainToASCII domainToUnicode");
