// What the benchmark lowers: packages as published, and each joined into one bundle.
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { listFiles, packages, readText, root } from "../tests/support/command.mjs";
import { typeScriptPackages } from "../tests/typescript/packages.mjs";
import { findNodes, parseProgram } from "../tests/support/syntax.mjs";
import { mustRun } from "./measure.mjs";

const MIN_BUNDLE_BYTES = 4e6;

/** @typedef {{name: string, directory: string}} Input */

/** @param {boolean} heldOut @returns {Input[]} */
export function findPackages(heldOut) {
  if (!heldOut) {
    const names = ["npm", "puppeteer-core", "mongodb", "playwright-core", "pdfjs-dist"];
    return names.map((name) => ({ name, directory: join(packages, name) }));
  }
  mustRun(join(root, "scripts/setup.sh"), ["held-out"]);
  const home = join(import.meta.dirname, "held-out");
  const names = Object.keys(JSON.parse(readText(home, "package.json")).dependencies);
  return names.map((name) => ({ name, directory: join(home, "node_modules", name) }));
}

/** The sources of the packages that ship them. @param {boolean} heldOut @returns {Input[]} */
export function findTypeScript(heldOut) {
  const all = heldOut
    ? findPackages(true)
    : typeScriptPackages.map((name) => ({ name, directory: join(packages, name) }));
  return all
    .map(({ name, directory }) => ({ name, directory: join(directory, "src") }))
    .filter(({ directory }) => existsSync(directory))
    .filter(({ directory }) => listFiles(directory).some((file) => /(?<!\.d)\.ts$/.test(file)));
}

/** @param {any} node */
const isModuleSyntax = (node) =>
  /^(ImportDeclaration|Export\w+Declaration)$/.test(node.type) || node.meta?.name === "import";

/** What replaces the start of a piece of module syntax, and how many characters of it.
 * @param {any} node @param {string} source @returns {[string, number]} */
function replacement(node, source) {
  if (!node.declaration) return [node.meta ? "module.meta" : ";", node.end - node.start];
  const keywords =
    /^export(\s+default\b)?/.exec(source.slice(node.start, node.declaration.start))?.[0] ?? "";
  const isAnonymous = keywords.endsWith("default") && !node.declaration.id;
  return [isAnonymous ? ";exports.default =" : "", keywords.length];
}

/** A file as a function in a bundle's table, with its comments and layout kept.
 * @param {string} name @param {string} source */
function toEntry(name, source) {
  const tree = parseProgram(source);
  let body = "";
  let copied = 0;
  for (const node of findNodes(tree, isModuleSyntax).sort((a, b) => a.start - b.start)) {
    const [text, length] = replacement(node, source);
    body += source.slice(copied, node.start) + text;
    copied = node.start + length;
  }
  body = (body + source.slice(copied)).replace(/^#!/, "//");
  const entry = (/** @type {string} */ keyword) =>
    `modules[${JSON.stringify(name)}] = ${keyword} () {\n${body}\n};\n`;
  return parses(entry("function")) ? entry("function") : entry("async function"); // top-level await
}

/** @param {string} code */
function parses(code) {
  try {
    return Boolean(new Script(code));
  } catch {
    return false;
  }
}

/** @param {string} directory */
export const joinFiles = (directory) =>
  listFiles(directory)
    .filter((file) => /\.[cm]?js$/.test(file))
    .map((file) => toEntry(file, readText(directory, file)))
    .join("");

/** The package's files in one, repeated until it is large enough. Kept in build/ between runs.
 * @param {Input} input @returns {Input} */
export function toBundle({ name, directory }) {
  const { version } = JSON.parse(readText(directory, "package.json"));
  const home = join(root, "build/bundles", `${name}@${version}`);
  if (!existsSync(join(home, "bundle.js"))) {
    const entries = joinFiles(directory);
    mkdirSync(home, { recursive: true });
    writeFileSync(
      join(home, "partial"),
      "var modules = {};\n" + entries.repeat(Math.ceil(MIN_BUNDLE_BYTES / entries.length)),
    );
    renameSync(join(home, "partial"), join(home, "bundle.js"));
  }
  return { name, directory: home };
}
