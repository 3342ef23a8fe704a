// The loopback server that the programs in cases/http talk to.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";

/** @typedef {import("node:http").IncomingMessage} Request */
/** @typedef {import("node:http").ServerResponse} Response */

/** @type {Record<string, (request: Request, response: Response, query: string) => unknown>} */
const ROUTES = {
  "/text": (_, response) => response.setHeader("X-Twice", ["a", "b"]).end("héllo"),
  "/status": (_, response, status) => response.writeHead(Number(status)).end("sorry"),
  "/gzip": (_, response) => response.setHeader("Content-Encoding", "gzip").end(gzipSync("unpacked")),
  async "/echo"(request, response) {
    const { "content-type": type, "x-note": note, authorization } = request.headers;
    const body = await text(request);
    response.end(JSON.stringify({ method: request.method, type, note, authorization, body }));
  },
  "/redirect": (_, response, status) => response.writeHead(Number(status), { Location: "/echo" }).end(),
  "/redirect-to": (_, response, url) => response.writeHead(302, { Location: url }).end(),
  "/loop": (_, response) => response.writeHead(302, { Location: "/loop" }).end(),
  "/endless": (_, response) => response.setHeader("Content-Type", "text/event-stream").write("first"),
  "/silent": () => {},
  "/hang-up": (request) => request.socket.destroy(),
  "/cut-short": (request, response) =>
    response.setHeader("Content-Length", 9).write("part", () => request.socket.destroy()),
};

export async function startServer() {
  const server = createServer((request, response) => {
    const [path, query] = String(request.url).split("?");
    response.setHeader("Cache-Control", "no-store");
    if (path in ROUTES) ROUTES[path](request, response, query);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${port}`, stop: () => server.close().closeAllConnections() };
}
