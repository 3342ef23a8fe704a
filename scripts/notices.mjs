// Prints the licences of all that is linked, bundled or generated into the npm package's binaries,
// and of the npm packages whose folders are the arguments.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

process.chdir(join(import.meta.dirname, ".."));

/** Their grammar, code or data is compiled in. */
const COMPILED_IN = ["tree-sitter-javascript", "cjs-module-lexer", "@babel/compat-data", /^unicode-/];

/** @param {string[]} parts */
const read = (...parts) => readFileSync(join(...parts), "utf8");

/** @param {string} directory */
function licenceIn(directory) {
  const names = readdirSync(directory).filter((name) => /^(licen[sc]e|copyright)/i.test(name));
  if (!names.length) throw new Error(`${directory} has no licence`);
  return names.map((name) => read(directory, name)).join("\n");
}

/** @type {Map<string, string>} by the library's name */
const notices = new Map();

/** @param {string} prefix @param {string} name */
function condaLicence(prefix, name) {
  const records = readdirSync(join(prefix, "conda-meta")).filter((file) => file.endsWith(".json"));
  const record = records
    .map((file) => JSON.parse(read(prefix, "conda-meta", file)))
    .find((each) => each.name === name);
  return licenceIn(join(record.extracted_package_dir, "info/licenses"));
}

notices.set("QuickJS", condaLicence(".deps/conda", "quickjs"));
notices.set("tree-sitter", condaLicence(".deps/conda", "tree-sitter-cli"));

const folder = readdirSync(".deps/wasm/lib").find((name) => name.startsWith("emscripten-"));
const emscripten = `.deps/wasm/lib/${folder}`;
notices.set("emscripten", licenceIn(emscripten));
notices.set("musl", licenceIn(`${emscripten}/system/lib/libc/musl`));

// The static libraries and sources that CMake found on the system.
const FOUND = /^\w+(?:_LIBRARY:\w+=(\/usr\/.*\.a)|(?:_SOURCES|_HEADER):\w+=(\/usr\/.*))$/gm;
for (const [, library, sources] of read("build/CMakeCache.txt").matchAll(FOUND)) {
  const [name] = execFileSync("dpkg", ["--search", library ?? sources], { encoding: "utf8" }).split(":");
  const text = read("/usr/share/doc", name, "copyright");
  notices.set(name, text);
  for (const [path, title] of text.matchAll(/\/usr\/share\/common-licenses\/(Apache-2\.0|BSD)/g))
    notices.set(title, read(path));
}

// esbuild names each file that it bundles in a comment.
const bundles = readdirSync("build/runtime/bundled").map((name) => read("build/runtime/bundled", name));
const bundled = bundles.join("").match(/(?<=^\/\/ (?:\.\.\/)*)(?:node_modules\/(?:@[\w-]+\/)?[\w.-]+\/)+/gm);
const compiledIn = Object.keys(JSON.parse(read("package.json")).devDependencies)
  .filter((name) => COMPILED_IN.some((pattern) => name.match(pattern)))
  .map((name) => `node_modules/${name}`);
// The inspect page has d3-dag, whose one file holds what it depends on.
const inPages = new Set(["node_modules/d3-dag"]);
for (const directory of inPages) {
  for (const name in JSON.parse(read(directory, "package.json")).dependencies) inPages.add(`node_modules/${name}`);
}
for (const directory of new Set([...(bundled ?? []), ...compiledIn, ...inPages, ...process.argv.slice(2)])) {
  const { name, license } = JSON.parse(read(directory, "package.json"));
  const hasFile = readdirSync(directory).some((file) => /^licen[sc]e/i.test(file));
  notices.set(name, hasFile ? licenceIn(directory) : `Licence: ${license}`);
}

console.log("unwait's binaries hold these works of others.");
for (const [name, text] of notices) console.log(`\n== ${name}\n\n${text.trim()}`);
