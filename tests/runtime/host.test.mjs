// The host's APIs that need more than a case program: a server, input, or packages.
import assert from "node:assert/strict";
import { once } from "node:events";
import { closeSync, constants, openSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { spawn } from "node:child_process";
import { after, describe, it } from "node:test";
import { binary, FORMS, packages, readText, root, run, temporaryDirectory, unwait } from "../support/command.mjs";
import { startServer } from "../support/http-server.mjs";
import { assertLikeNode, runFiles, runInRuntime } from "../support/runtime.mjs";

const cases = join(import.meta.dirname, "../cases");

/** @param {string[]} args */
async function outputOf(args) {
  const { status, stdout, stderr } = await runInRuntime(args);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  return stdout;
}

describe("HTTP", async () => {
  const server = await startServer();
  after(server.stop);
  /** @param {string} code */
  const request = (code, model = "node") =>
    outputOf(["--loop", model, "-e", `const ORIGIN = "${server.origin}";${code}`]);

  for (const [name, model, answer] of [
    ["fetch", "node", "node"],
    ["fetch", "node10", "node"],
    ["fetch", "browser", "browser"],
    ["xhr", "browser", "browser"],
  ]) {
    it(`${name} under ${model}`, async () => {
      const printed = await request(readText(cases, `http/${name}.js`), model);
      assert.equal(printed, readText(cases, `http/${name}.${answer}.out`));
    });
  }

  it("credentials follow a redirect only within their origin", async () => {
    const other = await startServer();
    const printed = await request(`
      for (const target of ["/echo", "${other.origin}/echo"]) {
        const response = await fetch(ORIGIN + "/redirect-to?" + target, { headers: { authorization: "key" } });
        console.log((await response.json()).authorization);
      }`).finally(other.stop);
    assert.equal(printed, "key\nundefined\n");
  });

  it("neither a URL nor a redirect reaches a local file", async () => {
    const file = `file://${temporaryDirectory({ "a.txt": "private" })}/a.txt`;
    const printed = await request(`
      for (const url of ["${file}", ORIGIN + "/redirect-to?${file}"]) {
        await fetch(url).catch((error) => console.log(error.cause.message));
      }`);
    assert.equal(printed, "unknown scheme\nURL scheme must be a HTTP(S) scheme\n");
  });

  it("a refused connection is the cause of the failure", async () => {
    const gone = await startServer();
    gone.stop();
    const printed = await request(
      `fetch("${gone.origin}").catch((error) => console.log(error.cause.message))`,
    );
    assert.equal(printed, `connect ECONNREFUSED ${new URL(gone.origin).host}\n`);
  });

  it("an idle connection is closed, so that its server can end, and a new one is made", async () => {
    const printed = await request(`
      const reply = "HTTP/1.1 200 OK\\r\\nContent-Length: 2\\r\\n\\r\\nhi";
      const server = require("net").createServer((peer) => peer.on("data", () => peer.write(reply)));
      server.listen(0, "127.0.0.1", async () => {
        console.log(await (await fetch("http://127.0.0.1:" + server.address().port)).text());
        server.close(() => fetch(ORIGIN + "/text").then((response) => console.log(response.status)));
      })`);
    assert.equal(printed, "hi\n200\n");
  });

  it("a request beats a long timer in virtual time", async () => {
    const code = `fetch("${server.origin}/text", { signal: AbortSignal.timeout(1e6) }).then((r) => r.text()).then(console.log)`;
    assert.equal(await outputOf(["--virtual-time", "-e", code]), "héllo\n");
  });
});

describe("standard input", () => {
  const lines = `for await (const line of require("readline").createInterface(process.stdin)) console.log([line])`;
  const program = ["run", "-e", `(async () => { ${lines} })()`];
  const expected = "[ 'één' ]\n[ 'two' ]\n";

  it("is read from a pipe", () => {
    assert.equal(unwait(program, { input: "één\r\ntwo" }).stdout, expected);
  });

  it("is read from a file", () => {
    const fd = openSync(join(temporaryDirectory({ input: "één\ntwo\n" }), "input"), "r");
    assert.equal(unwait(program, { stdio: [fd, "pipe", "pipe"] }).stdout, expected);
    closeSync(fd);
  });

  it("stays blocking for the next command of a pipeline", () => {
    const script = `echo | { "$0" run -e "process.stdin"; grep flags /proc/self/fdinfo/0; }`;
    const flags = parseInt(run("sh", ["-c", script, binary]).stdout.split("\t")[1], 8);
    assert.equal(flags, constants.O_RDONLY);
  });

  it("lets the program end once it is paused, although it stays open", async () => {
    const code = `
      const prompt = require("readline/promises").createInterface(process.stdin, process.stdout);
      prompt.question("name? ").then((name) => { console.log("hello", name); prompt.close(); })`;
    const child = spawn(binary, ["run", "-e", code], { timeout: 60_000 });
    const printed = child.stdout.toArray();
    child.stdin.write("Ann\n");
    assert.deepEqual(await once(child, "exit"), [0, null]);
    assert.equal((await printed).join(""), "name? hello Ann\n");
  });
});

describe("libraries from npm print what they print on Node", () => {
  for (const file of readdirSync(join(cases, "libraries")).filter((name) =>
    name.endsWith(".mjs"),
  )) {
    it(file, async () => {
      const directory = temporaryDirectory({ [file]: readText(cases, "libraries", file) });
      symlinkSync(packages, join(directory, "node_modules"));
      for (const form of FORMS) {
        const printed = await outputOf(["--form", form, "--virtual-time", join(directory, file)]);
        assert.equal(printed, readText(cases, "libraries", file.replace(/mjs$/, "out")));
      }
    });
  }
});

it("process.execPath runs a script", () =>
  assertLikeNode({
    "a.js": `require("child_process").execFile(process.execPath, ["b.js", "one"], console.log);`,
    "b.js": `(async () => console.log(await process.argv[2]))();`,
  }));

it("a failed promise of fs names who awaited it", () => {
  const program = `async function load() { await require("fs/promises").readFile("no"); }\nload();`;
  assert.match(runFiles({ "a.js": program }).stderr, /ENOENT.*\n +at async load \(a\.js:1:/);
});

describe("what is missing", () => {
  for (const [file, code] of [
    ["a.js", `require("fs").watch(".")`],
    ["a.mjs", `import { watch } from "node:fs"; watch(".")`],
  ]) {
    it(`fails by name: ${code}`, () => {
      const { status, stderr } = runFiles({ [file]: code });
      assert.equal(status, 1);
      assert.match(
        stderr,
        /unwait does not provide fs\.watch; docs\/host-apis\.md lists what it does/,
      );
    });
  }

  it("suggests the browser model for a browser's global", () => {
    assert.match(runFiles({ "a.js": "document.body" }).stderr, /--loop browser/);
  });

  it("can be looked up: the manual names every built-in module", () => {
    const modules = run(binary, [
      "run",
      "-e",
      `console.log(require("module").builtinModules.join())`,
    ]);
    const manual = readText(root, "docs/host-apis.md");
    const unnamed = modules.stdout
      .trim()
      .split(",")
      .filter((name) => !manual.includes(`\`${name}\``));
    assert.deepEqual(unnamed, []);
  });
});
