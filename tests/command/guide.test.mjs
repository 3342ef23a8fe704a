// The `console` blocks of the manual hold what their commands print. UPDATE=1 rewrites them.
import assert from "node:assert/strict";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { it } from "node:test";
import { binary, readText, root, run } from "../support/command.mjs";

const BLOCK = /^```console\n\$ (.*)\n([^]*?)^```$/gm;

/** @param {string} command */
function outputOf(command) {
  const env = { ...process.env, COLUMNS: "100", NO_COLOR: "1", UNWAIT: binary };
  const result = run("sh", ["-c", command.replace(/^unwait/, '"$UNWAIT"')], { cwd: root, env });
  const status = /^diff |^unwait explore examples\/bugs\/\w+\.js$/.test(command) ? 1 : 0;
  assert.deepEqual([result.status, result.stderr], [status, ""]);
  return result.stdout;
}

for (const page of ["docs/guide.md", "docs/inspecting.md", "docs/explore.md"]) {
  if (process.env.UPDATE) {
    const updated = readText(root, page).replace(
      BLOCK,
      (_, command) => `\`\`\`console\n$ ${command}\n${outputOf(command)}\`\`\``,
    );
    writeFileSync(join(root, page), updated);
  }
  for (const [, command, shown] of readText(root, page).matchAll(BLOCK)) {
    it(`${page}: ${command}`, () => assert.equal(outputOf(command), shown));
  }
}

it("the manual describes every option", () => {
  const pages = { "": "command", check: "command", run: "runtime", inspect: "inspecting", trace: "inspecting", explore: "explore" };
  for (const [command, page] of Object.entries(pages)) {
    const manual = readText(root, `docs/${page}.md`);
    const options = outputOf(`unwait ${command} --help`).match(/--(?!help|eval)[a-z][a-z-]+/g);
    for (const option of options ?? assert.fail()) assert.ok(manual.includes(option), option);
  }
});

it("the README's lowered code is what the command prints", () => {
  const examples = [...readText(root, "README.md").matchAll(/\/\/ before\n([^]*?)\n\/\/ after `(.*?)`.*\n([^]*?)```/g)];
  assert.equal(examples.length, 2);
  for (const [, before, options, after] of examples)
    assert.equal(run(binary, ["-", ...options.split(" ")], { input: before }).stdout.slice(0, after.length), after);
});

it("the table of old engines counts the programs in limits.txt", () => {
  const setUps = readText(root, "tests/engines/limits.txt")
    .split("\n")
    .filter((line) => !line.startsWith("#"))
    .flatMap((line) => line.split(" ").slice(1).map((setUp) => ({ program: line.split(" ")[0], setUp })));
  const countOn = (/** @type {string} */ name) =>
    new Set(setUps.filter(({ setUp }) => setUp === name).map(({ program }) => program)).size;
  const rows = [...readText(root, "docs/old-engines.md").matchAll(/\| `(\w+)` \| ?(\d*) \| ?(\d*) \|/g)];
  assert.equal(rows.length, 6);
  for (const [, target, alone, withCoreJs] of rows) {
    const engine = { chrome38: "node012", chrome51: "node6" }[target] ?? target;
    assert.deepEqual([target, +alone, +withCoreJs], [target, countOn(engine), countOn(`${engine}+core-js`)]);
  }
});

/** @param {string} page */
const proseOf = (page) => readText(root, page).replace(/```[^]*?```|`.*?`/g, "code");

/** As GitHub makes them. @param {string} page */
const anchorsOf = (page) =>
  Array.from(readText(root, page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

it("every link between pages leads to a file, and to a heading in it", () => {
  const docs = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
  const broken = ["README.md", "CHANGELOG.md", ...docs.map((name) => `docs/${name}`)].flatMap((page) =>
    [...proseOf(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  assert.deepEqual(broken, []);
});
