// WebAssembly gives what the native build gives: on Node, as the command, and in a browser.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as native from "unwait";
import * as wasm from "unwait/wasm";
import { binary, listFiles, readText, root, run, temporaryDirectory, unwait } from "../support/command.mjs";
import { runInChromium } from "../support/sites.mjs";
import { buildWithVite, project } from "../support/toolchains.mjs";

const ASYNC = "async function f(a) {\n  return await a;\n}\n";
const cases = join(root, "tests/cases");

function outcome({ transform }, ...args) {
  try {
    return transform(...args);
  } catch (error) {
    return [error.name, error.message, error.diagnostics];
  }
}

const assertSame = (code, options) =>
  assert.deepEqual(outcome(wasm, code, options), outcome(native, code, options), options?.filename);

for (const options of [{}, { form: "state-machine", generators: true }, { target: "es5" }, { target: "es2015" }]) {
  test(`every case gives the same code, map and messages: ${JSON.stringify(options)}`, () => {
    const names = listFiles(cases).filter((name) => /\.[cm]?[jt]s$/.test(name));
    assert.ok(names.length > 100);
    for (const filename of names)
      assertSame(readText(cases, filename), { ...options, filename, sourceMap: true });
  });
}

test("so do odd strings, deep nesting, and a source that makes the memory grow", () => {
  for (const text of ["\ufeff", "é€😀\ud7ff", "\ud83d", "a\ude00\ud83db😀", "\0"])
    assertSame(`\ufeffasync () => await "${text}"; // ${text}`, { sourceMap: "inline" });
  for (const depth of [990, 9_990, 20_000]) {
    for (const options of [{}, { form: "state-machine" }, { target: "es5" }])
      assertSame(`async () => ${"[".repeat(depth)}await 1${"]".repeat(depth)}`, options);
  }
  assertSame(ASYNC.repeat(100_000), { sourceMap: true });
});

test("it reads the files that the native build reads", () => {
  const directory = temporaryDirectory({
    "package.json": '{"type": "module"}',
    "a.js": ASYNC,
    "a.js.map": '{"version":3,"sources":["a.ts"],"names":[],"mappings":"AAAA"}',
  });
  const options = { filename: join(directory, "a.js"), helpers: "import", sourceMap: true, inputSourceMap: true };
  for (const url of ["a.js.map", "missing.map", "."])
    assertSame(`${ASYNC}//# sourceMappingURL=${url}`, options);
  assert.match(wasm.transform(ASYNC, options).code, /^import /);
});

test("`inspect` gives the data of the command's page", () => {
  const cwd = temporaryDirectory({ "a.js": ASYNC });
  unwait(["inspect", "a.js", "--html", "a.html"], { cwd });
  const { diagnostics, ...data } = wasm.inspect(ASYNC, { filename: "a.js" });
  assert.ok(readText(cwd, "a.html").includes(JSON.stringify(data).replaceAll("<", "\\u003c")));
  assert.deepEqual(diagnostics, []);
  assert.throws(() => wasm.inspect("async () => {"), SyntaxError);
});

describe("the command, without the native files", () => {
  const copy = temporaryDirectory();
  for (const name of ["src/node", "build/unwait-command.cjs", "build/unwait-command.wasm"])
    cpSync(join(root, name), join(copy, name), { recursive: true });
  const command = join(copy, "src/node/command.cjs");

  function session(program, script) {
    const cwd = temporaryDirectory({ "src/a.js": ASYNC, "src/é/b.txt": "b", "bad.js": "async () => {" });
    symlinkSync("a.js", join(cwd, "src/link.js"));
    const result = run("sh", ["-c", script, program], { cwd, input: ASYNC, timeout: 60_000 });
    return [result, listFiles(cwd).map((name) => [name, readText(cwd, name)])];
  }

  for (const script of [
    'mkfifo src/pipe.js; chmod 750 src/a.js; "$0" src -d out -sD; stat -c "%a %F" out out/*',
    '"$0" - --form state-machine; cat src/a.js | "$0" /dev/stdin -o /dev/stdout',
    '"$0" src/a.js -o src/link.js; "$0" missing.js; "$0" check bad.js src',
    '"$0" helpers --promise; "$0" --help; "$0" --unknown',
  ]) {
    test(script, () => assert.deepEqual(session(command, script), session(binary, script)));
  }

  test("--watch", { timeout: 120_000 }, async (context) => {
    const cwd = temporaryDirectory({ "src/a.js": "1" });
    const child = spawn(command, ["src", "-wd", "out"], { cwd, stdio: "ignore" });
    context.after(() => child.kill());
    const output = () => existsSync(join(cwd, "out/a.js")) && readText(cwd, "out/a.js");
    while (output() !== "1") await sleep(20, null, context);
    writeFileSync(join(cwd, "src/a.js"), ASYNC);
    while (output() !== native.transform(ASYNC).code) await sleep(20, null, context);
  });
});

test("the package's command passes on the native one's status and signal", async () => {
  const command = join(root, "src/node/command.cjs");
  assert.equal(run(command, ["run", "-e", "process.exit(7)"]).status, 7);
  const child = spawn(command, ["run", "-e", "console.log(1); setTimeout(() => {}, 60000)"]);
  await once(child.stdout, "data");
  child.kill();
  assert.deepEqual(await once(child, "close"), [null, "SIGTERM"]);
});

describe("in a browser", () => {
  const page = (from) => `<meta charset="utf-8"><body><script type="module">
    import { init, inspect, transform } from "${from}";
    await init();
    const result = [transform(${JSON.stringify(ASYNC)}).code, inspect("async function é() {}").functions[0].name];
    document.body.append(Object.assign(document.createElement("pre"), { id: "done", textContent: result.join() }));
  </script>`;
  const expected = `${native.transform(ASYNC).code},é`;

  test("as two files", async () => {
    const files = { "index.html": page("./unwait.browser.mjs") };
    for (const name of ["unwait.browser.mjs", "unwait.wasm"])
      files[name] = readFileSync(join(root, "build", name));
    assert.equal(await runInChromium(temporaryDirectory(files)), expected);
  });

  test("through a bundler", async () => {
    const { dist } = await buildWithVite(project({ "index.html": page("unwait/wasm") }));
    assert.equal(await runInChromium(dist), expected);
  });
});
