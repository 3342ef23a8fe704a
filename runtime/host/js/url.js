// Node's `url`, without the legacy parser.
const { coded, lacking } = require("internal/failures");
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

module.exports = { URL, URLSearchParams, fileURLToPath, pathToFileURL };
lacking(
  module.exports,
  "url",
  "Url domainToASCII domainToUnicode format parse resolve resolveObject urlToHttpOptions",
);
