// Lowers real packages whole.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import {
  binary,
  listFiles,
  packages,
  run,
  temporaryDirectory,
  unwait,
} from "../support/command.mjs";
import { findUnlowered } from "../support/syntax.mjs";

/** @param {string} name @param {string[]} options */
function lowerPackage(name, ...options) {
  const output = join(temporaryDirectory(), name);
  const { status, stderr } = unwait([join(packages, name), "-d", output, ...options]);
  assert.equal(status, 0, stderr);
  return output;
}

for (const name of ["npm", "puppeteer-core", "mongodb", "playwright-core", "pdfjs-dist"]) {
  it(`${name}: skim equals whole, no async function is left, and other files are unchanged`, () => {
    const directories = [
      join(packages, name),
      lowerPackage(name),
      lowerPackage(name, "--parse", "whole"),
    ];
    const files = listFiles(directories[1]);
    assert.deepEqual(listFiles(directories[2]), files);
    const missing = listFiles(directories[0]).filter(
      (file) => /\.[cm]?js$/.test(file) && !files.includes(file),
    );
    assert.deepEqual(missing, []);
    for (const file of files) {
      const [source, skimmed, whole] = directories.map((directory) =>
        readFileSync(join(directory, file)),
      );
      assert.ok(skimmed.equals(whole), `${file}: --parse whole gives other bytes`);
      if (!source.includes("async")) {
        assert.ok(skimmed.equals(source), `${file} has changed`);
        continue;
      }
      assert.doesNotThrow(() => assert.equal(findUnlowered(String(skimmed)), undefined), file);
      assert.ok(skimmed.equals(source) || findUnlowered(String(source)), `${file} has changed`);
    }
  });
}

it("npm, lowered in either form or to ES5, packs a package as the original does", () => {
  const [original, ...lowered] = [
    join(packages, "npm"),
    lowerPackage("npm", "--copy-files"),
    lowerPackage("npm", "--copy-files", "--form", "state-machine", "--generators"),
    // That module has top-level `await` and exports.
    lowerPackage("npm", "--copy-files", "--target", "es5", "--ignore", "**/jackspeak/dist/esm/parse-args.js"),
  ].map((home) => {
    const cwd = temporaryDirectory({
      "package.json": JSON.stringify({
        name: "sample",
        version: "1.0.0",
        files: ["lib"],
        bin: "lib/a.js",
      }),
      "README.md": "# Sample\n",
      "lib/a.js": "a();\n",
      "lib/deep/b.js": "b();\n",
      "notes.txt": "not packed\n",
    });
    const env = {
      PATH: process.env.PATH,
      HOME: temporaryDirectory(),
      npm_config_update_notifier: "false",
    };
    return run(
      process.execPath,
      [join(home, "bin/npm-cli.js"), "pack", "--dry-run", "--json", "--offline"],
      { cwd, env },
    );
  });
  assert.equal(JSON.parse(original.stdout)[0].entryCount, 4);
  assert.deepEqual(lowered, [original, original, original]);
});

it("npm is lowered under `ulimit -v`, however many threads are asked for", () => {
  const args = [binary, join(packages, "npm"), "-j64", "-d", temporaryDirectory()];
  const { status, stderr } = run("sh", ["-c", 'ulimit -v 100000; exec "$0" "$@"', ...args]);
  assert.equal(status, 0, stderr);
});
