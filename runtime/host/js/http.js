// Node's `http`: servers and clients for HTTP/1.1.
const { METHODS } = require("binding:http_parser");
const { lacking } = require("internal/failures");
const { Agent } = require("internal/http/agent");
const { ClientRequest } = require("internal/http/client");
const { IncomingMessage, MAX_HEADER_SIZE } = require("internal/http/incoming");
const { OutgoingMessage, validateHeaderName, validateHeaderValue } = require("internal/http/outgoing");
const { Server, ServerResponse } = require("internal/http/server");
const { STATUS_CODES } = require("internal/http/status_codes");

module.exports = {
  Agent,
  ClientRequest,
  IncomingMessage,
  METHODS: METHODS.trim().split(" ").sort(),
  OutgoingMessage,
  STATUS_CODES,
  Server,
  ServerResponse,
  /** @param {any} [options] @param {(...args: any[]) => unknown} [listener] */
  createServer: (options, listener) => new Server(options, listener),
  get: (/** @type {unknown[]} */ ...args) => new ClientRequest(...args).end(),
  globalAgent: new Agent({ keepAlive: true, timeout: 5000 }),
  maxHeaderSize: MAX_HEADER_SIZE,
  request: (/** @type {unknown[]} */ ...args) => new ClientRequest(...args),
  validateHeaderName,
  validateHeaderValue,
};
lacking(module.exports, "http", "setMaxIdleHTTPParsers");
