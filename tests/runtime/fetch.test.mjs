// `fetch` against servers that misbehave. Each program must print what it prints on Node.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer as createSecureServer } from "node:https";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, it } from "node:test";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { binary, readText, run, runAsync, temporaryDirectory } from "../support/command.mjs";

/** @typedef {import("node:net").Socket} Socket */
/** @typedef {import("node:test").TestContext} Test */

const PRELUDE = `
  const show = (...values) => console.log(values.join(" "));
  const failure = (error) => [error.name, error.message, error.cause?.code].join(" ");
  const outcome = (url, init) => fetch(url, init).then((r) => r.text()).catch(failure);`;

/** Listens until the test ends, and returns the host and port.
 * @param {Test} test @param {import("node:net").Server} server */
async function listen(test, server) {
  server.on("connection", (socket) => {
    socket.on("error", () => {});
    test.after(() => socket.destroy());
  });
  test.after(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
}

/** @param {Test} test @param {(socket: Socket, path: string, head: string) => unknown} answer */
async function serve(test, answer) {
  const server = createServer((socket) => {
    socket.on("data", (bytes) => {
      const [, path] = /^[A-Z]+ \/(\S*) HTTP/.exec(`${bytes}`) ?? [];
      if (path !== undefined) answer(socket, path, `${bytes}`);
    });
  });
  return `http://${await listen(test, server)}/`;
}

/** @param {string | Buffer} body */
function reply(body, fields = "", status = "200 OK") {
  const head = `HTTP/1.1 ${status}\r\n${fields}Content-Length: ${body.length}\r\n\r\n`;
  return Buffer.concat([Buffer.from(head), Buffer.from(body)]);
}

/** Returns what both print. @param {string} code
 * @param {{env?: object, prefix?: string[]}} [options] `prefix` is a command to run them under */
async function assertLikeNode(code, { env, prefix = [] } = {}) {
  const source = `${PRELUDE} (async () => { ${code} })()`;
  const [expected, actual] = await Promise.all(
    [[process.execPath], [binary, "run"]].map((command) => {
      const [program, ...args] = [...prefix, ...command, "-e", source];
      const variables = { ...process.env, UNWAIT_CHECK_LEAKS: "1", ...env };
      return runAsync(program, args, { env: variables, timeout: 60_000 });
    }),
  );
  assert.equal(expected.status, 0, expected.stderr);
  assert.deepEqual([actual.stdout, actual.status], [expected.stdout, 0], actual.stderr || undefined);
  return actual;
}

/** Fetches each of the raw answers, after which the server hangs up.
 * @param {Test} test @param {Record<string, string | Buffer>} answers */
async function assertAnswers(test, answers) {
  const origin = await serve(test, (socket, path) => socket.end(answers[path]));
  const paths = JSON.stringify(Object.keys(answers));
  const code = `for (const path of ${paths}) show(path, await outcome("${origin}" + path, { method: "PUT" }))`;
  return (await assertLikeNode(code)).stdout;
}

const CLOSE = "Connection: close\r\n";

describe("a request", () => {
  for (const kept of [1, 3]) {
    it(`is sent once when a reused connection dies, with ${kept} kept`, async (test) => {
      /** @type {string[]} */
      const orders = [];
      const origin = await serve(test, (socket, path) =>
        path === "order" ? orders.push(path) && socket.end() : socket.write(reply("ok")),
      );
      await assertLikeNode(`
        await Promise.all(Array.from({ length: ${kept} }, () => outcome("${origin}")));
        await new Promise((resolve) => setTimeout(resolve, 20));
        show(await outcome("${origin}order", { method: "POST", body: "one" }));
        show(await outcome("${origin}"));`);
      assert.equal(orders.length, 2, "one from Node, and one from us");
    });
  }

  it("is refused for a forbidden method or an unknown redirect mode", async (test) => {
    const origin = await serve(test, (socket) => socket.write(reply("sent")));
    await assertLikeNode(`
      for (const method of ["TRACE", "track", "CONNECT"]) show(await outcome("${origin}", { method }));
      show(await outcome("${origin}", { redirect: "nope" }));`);
  });

  it("asks for no compression with a range", async (test) => {
    const origin = await serve(test, (socket, _, head) =>
      socket.write(reply(`${head.match(/(?<=^accept-encoding: ).*/gim)}`)),
    );
    await assertLikeNode(`
      for (const headers of [{}, { range: "bytes=0-1" }, { "accept-encoding": "br" }])
        show(await outcome("${origin}", { headers }));`);
  });

  it("ends when its stream stalls and it is aborted, or when its stream fails", async (test) => {
    const origin = await serve(test, () => {});
    await assertLikeNode(`
      const send = (source, signal) =>
        outcome("${origin}", { method: "POST", duplex: "half", body: new ReadableStream(source), signal });
      const controller = new AbortController();
      setTimeout(() => controller.abort(), 20);
      show(await send({}, controller.signal), await send({}, controller.signal));
      show(await send({ pull() { throw Object.assign(new Error(), { code: "MINE" }); } }));`);
  });

  it("follows no redirect with credentials, nor one that needs its stream again", async (test) => {
    const origin = await serve(test, (socket, path) => {
      const [status, user = ""] = path.split("-");
      const location = `Location: //${user}127.0.0.1:${socket.localPort}/\r\n`;
      socket.write(path ? reply("", CLOSE + location, `${status} Moved`) : reply("arrived", CLOSE));
    });
    await assertLikeNode(`
      show(await outcome("${origin}302-user:pass@"), await outcome("${origin}302-user@"));
      for (const status of [303, 307]) {
        const body = new Response("text").body;
        show(await outcome("${origin}" + status, { method: "POST", duplex: "half", body }));
        show(await outcome(new Request("${origin}" + status, { method: "POST", body: "text" }).clone()));
      }`);
  });
});

describe("a response", () => {
  it("is decoded, unless its coding is unknown", async (test) => {
    const coded = (/** @type {string} */ coding, /** @type {string | Buffer} */ body) =>
      reply(body, `${CLOSE}Content-Encoding: ${coding}\r\n`);
    const printed = await assertAnswers(test, {
      unknown: coded("utf-8", "as it is"),
      partlyKnown: coded("gzip, utf-8", "as it is"),
      identity: coded("identity", "as it is"),
      gzip: coded("X-GZip", gzipSync("text")),
      members: coded("gzip", Buffer.concat([gzipSync("one"), gzipSync("two"), Buffer.alloc(3)])),
      cutShort: coded("gzip", gzipSync("text").subarray(0, -8)),
      empty: coded("gzip", ""),
      broken: coded("gzip", "not gzip"),
      deflate: coded("deflate", deflateSync("text")),
      raw: coded("deflate", deflateRawSync("text")),
      brotli: coded("br", brotliCompressSync("long".repeat(50_000))),
      twice: coded("gzip, br", brotliCompressSync(gzipSync("long".repeat(50_000)))),
      tooMany: coded("gzip,gzip,gzip,gzip,gzip,gzip", "x"),
    });
    assert.match(printed, /^unknown as it is$/m);
  });

  it("that breaks the protocol fails with Node's code", async (test) => {
    const OK = "HTTP/1.1 200 OK\r\n";
    await assertAnswers(test, {
      twoLengths: reply("abc", `${CLOSE}Content-Length: 2\r\n`),
      lengthAndChunks: reply("0\r\n\r\n", `${CLOSE}Transfer-Encoding: chunked\r\n`),
      spaceInName: reply("abc", `${CLOSE}Bad Name: 1\r\n`),
      bareLineFeeds: reply("abc", CLOSE).toString().replaceAll("\r", ""),
      hugeHead: reply("abc", `${CLOSE}Big: ${"x".repeat(20_000)}\r\n`),
      notHttp: "Welcome\r\n\r\n",
      badChunk: `${OK}Transfer-Encoding: chunked\r\n\r\nxyz\r\n`,
      nothing: "",
      halfAHead: `${OK}Content-`,
      halfABody: `${OK}Content-Length: 9\r\n\r\npart`,
      halfALastBody: `${OK}${CLOSE}Content-Length: 9\r\n\r\npart`,
      untilClosed: `${OK}\r\nall of it`,
      afterHints: `HTTP/1.1 103 Early Hints\r\nLink: <a>\r\n\r\n${reply("final", CLOSE)}`,
    });
  });

  it("that is reset says so", async (test) => {
    const origin = await serve(test, (socket, path) =>
      path ? socket.resetAndDestroy() : socket.write(reply("ok")),
    );
    const { stdout } = await assertLikeNode(`
      show(await outcome("${origin}reset"), await outcome("${origin}"));
      await new Promise((resolve) => setTimeout(resolve, 20));
      show(await outcome("${origin}reset"));`);
    assert.equal(stdout.match(/ECONNRESET/g)?.length, 2);
  });

  it("is checked against `integrity`", async (test) => {
    const origin = await serve(test, (socket) =>
      socket.write(reply(gzipSync("text"), "Content-Encoding: gzip\r\n")),
    );
    const sum = (/** @type {string} */ name, text = "text") =>
      `${name}-${createHash(name).update(text).digest("base64")}`;
    const lists = [
      ...["sha256", "sha384", "sha512"].flatMap((name) => [sum(name), sum(name, "other")]),
      `${sum("sha256")} ${sum("sha512", "other")}`,
      `${sum("sha256", "other")} ${sum("sha512", "other")} ${sum("sha512")}`,
      sum("sha256").replace("=", ""),
      sum("md5", "other"),
    ];
    await assertLikeNode(`
      for (const integrity of ${JSON.stringify(lists)}) show(await outcome("${origin}", { integrity }));
      show(await outcome("${origin}", { method: "HEAD", integrity: "${sum("sha256", "")}" }));`);
  });

  it("that is not read holds the server back, and lets the program end", async (test) => {
    const SIZE = 2 ** 26;
    /** @type {Map<string, Socket>} */
    const senders = new Map();
    const large = reply(Buffer.alloc(SIZE));
    const origin = await serve(test, (socket, path) => {
      const sender = senders.get(path);
      if (sender) socket.write(reply(sender.writableLength > 0 ? "held back" : "all sent"));
      else senders.set(path, socket).get(path)?.write(large);
    });
    const { stdout } = await assertLikeNode(`
      const response = await fetch("${origin}" + process.pid);
      await new Promise((resolve) => setTimeout(resolve, 500));
      show(await outcome("${origin}" + process.pid), (await response.arrayBuffer()).byteLength);
      await fetch("${origin}unread" + process.pid);`);
    assert.equal(stdout, `held back ${SIZE}\n`);
  });

  it("that is dropped unread gives up its connection", async (test) => {
    const large = reply(Buffer.alloc(2 ** 20));
    const origin = await serve(test, (socket) => socket.write(large));
    const code = `
      for (let i = 0; i < 300; i++) await fetch("${origin}");
      console.log((await import("fs")).readdirSync("/proc/self/fd").length)`;
    const { stdout } = await runAsync(binary, ["run", "-e", code]);
    assert.ok(parseInt(stdout) < 150, stdout);
  });

  it("that is not read is not decompressed either", async (test) => {
    const body = reply(gzipSync(Buffer.alloc(2 ** 26)), "Content-Encoding: gzip\r\n");
    const origin = await serve(test, (socket) => socket.write(body));
    const code = `
      const response = await fetch("${origin}");
      await new Promise((resolve) => setTimeout(resolve, 300));
      console.log(process.memoryUsage().heapUsed < 2 ** 24, (await response.bytes()).length);`;
    assert.equal((await runAsync(binary, ["run", "-e", code])).stdout, `true ${2 ** 26}\n`);
  });
});

describe("TLS", () => {
  const cwd = temporaryDirectory();
  /** @param {string} name @param {string} options */
  function certify(name, options) {
    const command = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name}
      -keyout ${name}.key -out ${name}.pem ${options}`;
    const { status, stderr } = run("openssl", command.trim().split(/\s+/), { cwd });
    assert.equal(status, 0, stderr);
    return { key: readText(cwd, `${name}.key`), cert: readText(cwd, `${name}.pem`) };
  }
  const selfSigned = certify("authority", "");
  const signed = "-CA authority.pem -CAkey authority.key -addext subjectAltName=";
  const [right, misnamed] = [certify("a", `${signed}IP:127.0.0.1`), certify("b", `${signed}DNS:b`)];

  /** @param {Test} test @param {object} identity */
  const serveSecurely = (test, identity) =>
    listen(
      test,
      createSecureServer(identity, (_, response) => response.end("secret")),
    );
  /** @param {string[]} hosts */
  const fetchAll = (hosts) => hosts.map((host) => `show(await outcome("https://${host}"));`).join("");

  it("fails with Node's codes", async (test) => {
    const plain = createServer((socket) => socket.on("data", () => socket.end(reply("plain"))));
    const rude = createServer((socket) => socket.on("data", () => socket.end()));
    const hosts = [selfSigned, right].map((identity) => serveSecurely(test, identity));
    await assertLikeNode(fetchAll(await Promise.all([...hosts, listen(test, plain), listen(test, rude)])));
  });

  it("trusts NODE_EXTRA_CA_CERTS, for the right name only", async (test) => {
    const code = fetchAll([await serveSecurely(test, right), await serveSecurely(test, misnamed)]);
    const trusting = (/** @type {string} */ file) =>
      assertLikeNode(code, { env: { NODE_EXTRA_CA_CERTS: join(cwd, file) } });
    assert.match((await trusting("authority.pem")).stdout, /^secret\n.*ALTNAME_INVALID\n$/);
    assert.match((await trusting("absent.pem")).stderr, /Ignoring extra certs from `.*absent.pem`/);
  });
});

// libfaketime and AddressSanitizer both replace the clock, and cannot share it.
it("silence ends in a timeout, with clocks sped up", { skip: "ASAN_OPTIONS" in process.env }, async (test) => {
  const origin = await serve(test, (socket, path) => path && socket.write(reply("part").subarray(0, -1)));
  const { stdout } = await assertLikeNode(
    `const urls = ["${origin.replace("http", "https")}", "${origin}", "${origin}body"];
    show((await Promise.all(urls.map((url) => outcome(url)))).join("\\n"));`,
    { prefix: ["faketime", "-f", "+0 x100"] },
  );
  assert.match(stdout, /CONNECT_TIMEOUT\n.*HEADERS_TIMEOUT\n.*BODY_TIMEOUT/);
});
