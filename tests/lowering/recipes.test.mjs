// The chains of docs/old-engines.md, run as they are written there.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { parse } from "acorn";
import { binary, readText, root, run, temporaryDirectory } from "../support/command.mjs";
import { toolchains } from "../support/toolchains.mjs";

const APP = `
class Queue {
  items = [1, 2, 3];
  async *drain({ scale = 1 } = {}) {
    for (const item of this.items) yield (await item) * scale;
  }
}
function* halves(...numbers) { for (const n of numbers) yield n / 2; }
const main = async () => {
  const later = [];
  for await (const n of new Queue().drain({ scale: 10 })) later.push(() => n);
  try {
    await Promise.reject({ reason: "no" });
  } catch (error) {
    console.log(\`\${later.map((get) => get())} \${error?.reason ?? "?"} \${[...halves(2, 4)]}\`);
  }
};
main();
`;
const EXPECTED = "10,20,30 no 1,2\n";

/** Runs the first shell block under a heading, in a directory that holds app.js. */
function follow(heading) {
  const page = readText(root, "docs/old-engines.md");
  const [, script] = /```sh\n([^]*?)```/.exec(page.slice(page.indexOf(`## ${heading}\n`)));
  const cwd = temporaryDirectory({ "app.js": APP });
  const PATH = [dirname(binary), join(toolchains, "node_modules/.bin"), process.env.PATH].join(":");
  const { status, stdout, stderr } = run("sh", ["-ec", script], {
    cwd,
    env: { ...process.env, PATH },
  });
  assert.equal(status, 0, stdout + stderr);
  return { cwd, stdout };
}

test("to ES2015", () => {
  const code = readText(follow("To ES2015").cwd, "app.es2015.js");
  parse(code, { ecmaVersion: 2015 });
  assert.doesNotMatch(code, /__async/);
  assert.equal(run(process.execPath, [], { input: code }).stdout, EXPECTED);
});

test("to ES5, on Duktape", () => {
  const { cwd, stdout } = follow("To ES5");
  const code = readText(cwd, "app.es5.js");
  parse(code, { ecmaVersion: 5 });
  assert.doesNotMatch(code, /__awaiter|__generator/);
  assert.equal(stdout, EXPECTED);
});

for (const form of ["generator", "state-machine"]) {
  test(`esbuild may rename internal properties of the ${form} form`, () => {
    const cwd = temporaryDirectory({
      "app.js": `
        class Base { get _base() { return 1; } }
        class Store extends Base {
          async _load() { const { _a = await 0 } = { _a: 2 }; return _a + await (async () => super._base)(); }
        }
        new Store()._load().then(console.log);`,
    });
    const lowered = run(binary, ["app.js", "--form", form], { cwd }).stdout;
    const esbuild = join(toolchains, "node_modules/.bin/esbuild");
    const mangled = run(esbuild, ["--mangle-props=^_"], { input: lowered }).stdout;
    assert.doesNotMatch(mangled, /\b_load/);
    assert.equal(run(process.execPath, [], { input: mangled }).stdout, "3\n");
  });
}
