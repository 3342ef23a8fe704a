// Joins the helpers for files to share: node bundle.mjs C_FILE PACKAGE_DIR
//
// C_FILE gets the scripts that `unwait helpers` prints, and PACKAGE_DIR the two forms of
// `unwait/helpers`. They serve both forms of output.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { helperNamed, helpers, isMarker, readFunctions, withDependencies } from "./sources.mjs";

/** @typedef {import("./sources.mjs").Helper} Helper */

const [cFile, packageDirectory] = process.argv.slice(2);

// Any of the files that share them may call `$keepPromise`.
const shared = helpers.filter(({ replaces }) => !replaces);
const variants = shared.map((helper) => helpers.find(({ replaces }) => replaces === helper.name) ?? helper);
const names = shared.map(({ name }) => name.slice(1));

/**
 * What stands for `$carried`: the helpers, and the object through which lowered code calls them.
 * @param {Helper[]} carried @param {string} holder
 */
function carriedList(carried, holder) {
  const all = withDependencies(carried).map(({ name }) => name);
  const pairs = all.map((name) => `"${name.slice(1)}", ${name}`).join(", ");
  return `$sharedText("${holder}", [${pairs}])`;
}

/** @param {Helper[]} functions @param {string} carried */
const textOf = (functions, carried) =>
  functions.flatMap(({ words }) => words.map(({ text, kind }) => (kind === "carried" ? carried : text))).join("");

/** @param {Helper[]} carried @param {string} holder */
const declarations = (carried, holder) =>
  textOf([...variants, ...readFunctions("shared/text.js")], carriedList(carried, holder));

// A bundler must be able to drop the rest, so a module's functions bring along only the drivers.
const drivers = ["$spawn", "$spawnFast", "$spawnOnce", "$spawnPlain", "$spawnMachine", "$run"]
  .filter((name) => names.includes(name.slice(1)))
  .map(helperNamed)
  .filter((helper) => !isMarker(helper));
const table = `{\n${names.map((name) => `  ${name}: $${name}`).join(",\n")}\n}`;
const heading = "// The helpers for code that unwait has lowered.\n";

/** @param {string} more */
const script = (more) =>
  `${heading}(function () {\n${declarations(shared, "unwaitHelpers")}$global().unwaitHelpers = ${table};\n${more}})();\n`;

/** @param {string} name @param {string} text */
const cFunction = (name, text) =>
  `const char *${name}(void) {\n  return ${JSON.stringify(text).replaceAll("?", "\\?")};\n}\n`;

const promise = `${textOf(readFunctions("promise/promise.js"), "")}installPromise($global());\n`;
writeFileSync(
  cFile,
  '#include "unwait.h"\n' +
    cFunction("unwait_helpers_script", script("")) +
    cFunction("unwait_helpers_script_with_promise", script(promise)),
);
writeFileSync(
  join(packageDirectory, "helpers.cjs"),
  `${heading}${declarations(shared, "_uw_helpers")}${names.map((name) => `exports.${name} = $${name};\n`).join("")}`,
);
writeFileSync(
  join(packageDirectory, "helpers.mjs"),
  `${heading}${declarations(drivers, "_uw_helpers")}export {\n${names.map((name) => `  $${name} as ${name},\n`).join("")}};\n`,
);
