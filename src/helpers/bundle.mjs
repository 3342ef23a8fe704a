// Joins the helpers for files to share: node bundle.mjs C_FILE PACKAGE_DIR
//
// C_FILE gets the scripts that `unwait helpers` prints, and PACKAGE_DIR the two forms of
// `unwait/helpers`. They serve both forms of output, so they hold only the ES5 helpers.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "acorn";

const [cFile, packageDirectory] = process.argv.slice(2);

/** A file's code without its comments. @param {string} file */
function readCode(file) {
  const source = readFileSync(join(import.meta.dirname, file), "utf8");
  /** @type {import("acorn").Comment[]} */
  const comments = [];
  parse(source, { ecmaVersion: 5, onComment: comments });
  const kept = [...comments, { start: source.length }].map(({ start }, index) =>
    source.slice(comments[index - 1]?.end ?? 0, start),
  );
  return kept.join("").replace(/\s*\n/g, "\n").trimStart();
}

const helpers = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(".js") && !file.endsWith(".es2015.js"))
  .sort()
  .map(readCode)
  .join("");
const names = [...helpers.matchAll(/^function \$(\w+)/gm)].map((match) => match[1]);
const table = `{\n${names.map((name) => `  ${name}: $${name}`).join(",\n")}\n}`;
const heading = "// The helpers for code that unwait has lowered.\n";

/** @param {string} more */
const script = (more) =>
  `${heading}(function () {\n${helpers}$realm().global.unwaitHelpers = ${table};\n${more}})();\n`;

/** @param {string} name @param {string} text */
const cFunction = (name, text) =>
  `const char *${name}(void) {\n  return ${JSON.stringify(text).replaceAll("?", "\\?")};\n}\n`;

const promise = `${readCode("promise/promise.js")}installPromise($realm().global);\n`;
writeFileSync(
  cFile,
  '#include "unwait.h"\n' +
    cFunction("unwait_helpers_script", script("")) +
    cFunction("unwait_helpers_script_with_promise", script(promise)),
);
writeFileSync(
  join(packageDirectory, "helpers.cjs"),
  `${heading}${helpers}${names.map((name) => `exports.${name} = $${name};\n`).join("")}`,
);
writeFileSync(
  join(packageDirectory, "helpers.mjs"),
  `${heading}${helpers}export {\n${names.map((name) => `  $${name} as ${name},\n`).join("")}};\n`,
);
