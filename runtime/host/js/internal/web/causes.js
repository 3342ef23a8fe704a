// The `cause` of a failed `fetch`, with the name and the code that it has on Node.
const { connectError, lookupError } = require("internal/endpoints");
const { systemError } = require("internal/failures");

/** OpenSSL's verdicts on a certificate, by its numbers. @type {Record<number, string>} */
const VERDICTS = {
  7: "CERT_SIGNATURE_FAILURE",
  9: "CERT_NOT_YET_VALID",
  10: "CERT_HAS_EXPIRED",
  18: "DEPTH_ZERO_SELF_SIGNED_CERT",
  19: "SELF_SIGNED_CERT_IN_CHAIN",
  20: "UNABLE_TO_VERIFY_LEAF_SIGNATURE", // libcurl stops at the missing issuer; Node goes on to this
  21: "UNABLE_TO_VERIFY_LEAF_SIGNATURE",
  26: "INVALID_PURPOSE",
};

/** @param {string} name @param {string | undefined} code @param {string} message */
const named = (name, code, message) => Object.assign(new Error(message), { name, code });

/** @param {string} [code] llhttp's @param {string} [reason] */
function protocolError(code = "HPE_INVALID_CONSTANT", reason = "Expected HTTP/") {
  if (code === "HPE_HEADER_OVERFLOW")
    return named("HeadersOverflowError", "UND_ERR_HEADERS_OVERFLOW", "Headers Overflow Error");
  return named("HTTPParserError", code, `Response does not match the HTTP/1.1 protocol (${reason})`);
}

/** @param {string} description libcurl's, which quotes OpenSSL's reason if there is one */
function tlsError(description) {
  const [, reason] = /SSL routines:\w*:([\w /]+)/.exec(description) ?? [];
  const isHangUp = !reason || reason.includes("unexpected eof");
  const code = isHangUp ? "ECONNRESET" : `ERR_SSL_${reason.toUpperCase().replaceAll(" ", "_")}`;
  return named("Error", code, description);
}

/** @typedef {{get(name: string): string | null}} Fields */

/** @param {Fields} [headers] */
function closedError(headers) {
  if (!headers?.get("content-length") || headers.get("connection")?.toLowerCase() !== "close")
    return named("SocketError", "UND_ERR_SOCKET", "other side closed");
  const message = "Response body length does not match content-length header";
  return named("ResponseContentLengthMismatchError", "UND_ERR_RES_CONTENT_LENGTH_MISMATCH", message);
}

/** @param {TransferFailure} failure @param {any} url
 * @param {Fields} [headers] the response's, if its head has come */
function causeOf([kind, description, errno, verdict], { hostname, port, protocol }, headers) {
  const portNumber = Number(port) || (protocol === "https:" ? 443 : 80);
  switch (kind) {
    case "lookup":
      return lookupError(errno, hostname);
    case "connect":
      return errno ? connectError(errno, hostname, portNumber) : new Error(description);
    case "connectTimeout": {
      const message = `Connect Timeout Error (attempted address: ${hostname}:${portNumber})`;
      return named("ConnectTimeoutError", "UND_ERR_CONNECT_TIMEOUT", message);
    }
    case "silence":
      return headers
        ? named("BodyTimeoutError", "UND_ERR_BODY_TIMEOUT", "Body Timeout Error")
        : named("HeadersTimeoutError", "UND_ERR_HEADERS_TIMEOUT", "Headers Timeout Error");
    case "handshake":
      return tlsError(description);
    case "certificate": {
      const otherwise = verdict > 1 ? "CERT_REJECTED" : "ERR_TLS_CERT_ALTNAME_INVALID";
      return named("Error", VERDICTS[verdict] ?? otherwise, description);
    }
    case "read":
    case "write":
      if (errno) return systemError(errno, kind);
      if (/chunk/i.test(description)) return protocolError("HPE_INVALID_CHUNK_SIZE", description);
      return /alert/.test(description) ? tlsError(description) : closedError(headers);
    case "closed":
      return errno ? systemError(errno, "read") : closedError(headers);
    case "protocol":
      return protocolError(undefined, description);
    default:
      return new Error(description);
  }
}

module.exports = { causeOf, protocolError };
