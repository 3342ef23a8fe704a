// `http` in real time, and with a peer in another process. cases/host has what goes over the wire.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { it } from "node:test";
import { setTimeout } from "node:timers/promises";
import { binary } from "../support/command.mjs";
import { assertLikeNode } from "../support/runtime.mjs";

/** Runs `server`, an expression, until the test ends, and connects to it.
 * @param {import("node:test").TestContext} test @param {string} server @param {string[]} [options] */
async function connectTo(test, server, options = []) {
  const code = `const http = require("http"), server = ${server};
    server.listen(0, "127.0.0.1", () => console.log(server.address().port))`;
  const child = spawn(binary, ["run", ...options, "-e", code]);
  test.after(() => child.kill());
  const [port] = await once(child.stdout, "data");
  const socket = connect(parseInt(port), "127.0.0.1").setEncoding("latin1");
  test.after(() => socket.destroy());
  return socket.on("error", () => {});
}

it("a request that stalls is answered with 408", () =>
  assertLikeNode({
    "a.js": `
      const options = { headersTimeout: 200, requestTimeout: 300, connectionsCheckingInterval: 20 };
      const server = require("http").createServer(options, () => {}).listen(0, "127.0.0.1", async () => {
        for (const text of ["", "GET / HT", "PUT / HTTP/1.1\\r\\nHost: h\\r\\nContent-Length: 2\\r\\n\\r\\nx"]) {
          const socket = require("net").connect(server.address().port, "127.0.0.1");
          socket.write(text);
          console.log(await socket.setEncoding("latin1").toArray());
        }
        server.close();
      });`,
  }));

it("an idle connection is closed, but not by a jump of the virtual clock", async (test) => {
  const server = `http.createServer({ keepAliveTimeout: 1000 }, (req, res) => res.end(req.url))`;
  const socket = await connectTo(test, server, ["--virtual-time"]);
  for (const path of ["/one", "/two"]) {
    await setTimeout(50);
    socket.write(`GET ${path} HTTP/1.1\r\nHost: h\r\n\r\n`);
  }
  assert.match((await socket.toArray()).join(""), /200 OK[^]*\/oneHTTP[^]*\/two$/);
});

for (const [title, request] of [
  ["a body that is not read", `PUT / HTTP/1.1\r\nHost: h\r\nContent-Length: ${2 ** 30}\r\n\r\n`],
  ["a pipeline of requests that are not answered", ""],
]) {
  it(`${title} holds the client back`, async (test) => {
    const socket = await connectTo(test, `http.createServer(() => {})`);
    const filler = `GET / HTTP/1.1\r\nHost: h\r\nFiller: ${"x".repeat(8000)}\r\n\r\n`;
    socket.write(request + filler.repeat(4000));
    await setTimeout(1000);
    assert.ok(socket.writableLength > 0 && !socket.destroyed);
  });
}
