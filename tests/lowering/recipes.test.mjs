// The recipes of docs/old-engines.md, run as they are written there.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { binary, FORMS, packages, readText, root, run, temporaryDirectory } from "../support/command.mjs";
import { coreJs } from "../support/engines.mjs";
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

/** The code blocks under a heading, by language. @param {string} heading @param {string} language */
function blocks(heading, language) {
  const section = readText(root, "docs/old-engines.md").split("\n## ").find((text) => text.startsWith(heading)) ?? "";
  return [...section.matchAll(/```(\w+)\n([^]*?)```/g)].flatMap(([, kind, code]) => (kind === language ? code : []));
}

/** Runs the shell block under a heading, and returns what it prints. @param {string} heading @param {string} cwd */
function follow(heading, cwd) {
  const PATH = [dirname(binary), join(toolchains, "node_modules/.bin"), process.env.PATH].join(":");
  const { status, stdout, stderr } = run("sh", ["-ec", blocks(heading, "sh")[0]], { cwd, env: { ...process.env, PATH } });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

test("a script on Duktape", () => {
  assert.equal(follow("A script", temporaryDirectory({ "app.js": APP })), EXPECTED);
});

test("p-queue and zod on Duktape", () => {
  const [app, host] = blocks("Packages", "js");
  const cwd = temporaryDirectory({ "app.js": app, "host.js": host, "node_modules/core-js-bundle/minified.js": readText(coreJs) });
  for (const name of ["p-queue", "zod"]) symlinkSync(join(packages, name), join(cwd, "node_modules", name));
  assert.equal(follow("Packages", cwd), blocks("Packages", "text")[0]);
});

for (const form of FORMS) {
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
    assert.doesNotMatch(mangled, /[."]_load/);
    assert.equal(run(process.execPath, [], { input: mangled }).stdout, "3\n");
  });
}
