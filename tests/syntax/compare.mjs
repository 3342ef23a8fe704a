// Compares our parser with acorn. To run it on other code: node tests/syntax/compare.mjs DIR...
import { isUtf8 } from "node:buffer";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { listFiles, root } from "../support/command.mjs";
import { expectedTree, KINDS } from "./expected_tree.mjs";

/** The paths of the JavaScript files under `directory`. */
export function scriptsIn(directory) {
  const names = listFiles(directory).filter((name) => /\.(jsx|[cm]?js)$/.test(name));
  return names.map((name) => join(directory, name));
}

/**
 * Our tree or first error for each file.
 *
 * @param {{path: string, type: string}[]} files
 */
export function ourTrees(files, options = []) {
  const input = files.map(({ type, path }) => `${type} ${path}\n`).join("");
  return execFileSync(join(root, "build/dump-tree"), options, {
    input,
    encoding: "utf8",
    maxBuffer: Infinity,
  }).split("\n");
}

/** The file with acorn's tree of it under the first of `types` that acorn accepts, if any. */
function withExpectedTree(path, types) {
  const bytes = readFileSync(path);
  const source = isUtf8(bytes)
    ? bytes.toString()
    : bytes.toString("latin1").replace(/[^\0-~]/g, "_");
  for (const type of types) {
    try {
      return [{ path, type, tree: expectedTree(source, type) }];
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return [];
}

function firstDifference(ours, theirs) {
  if (ours.startsWith("error")) return ours;
  const [ourNodes, theirNodes] = [ours.split(";"), theirs.split(";")];
  const index = ourNodes.findIndex((each, i) => each !== theirNodes[i]);
  const show = (text = "") => text.replace(/^\d+/, (kind) => KINDS[kind]);
  return `ours has ${show(ourNodes[index])} where acorn has ${show(theirNodes[index])}`;
}

/**
 * Leaves out the files that acorn refuses.
 *
 * @param {string[]} paths
 * @param {object} [options]
 * @param {(path: string) => string[]} [options.typesOf] the source types to try
 * @param {boolean} [options.library] have libtree-sitter do the parsing
 */
export function compareWithAcorn(
  paths,
  { typesOf = () => ["script", "module"], library = false } = {},
) {
  const result = { compared: 0, differences: [] };
  for (let first = 0; first < paths.length; first += 200) {
    const files = paths
      .slice(first, first + 200)
      .flatMap((path) => withExpectedTree(path, typesOf(path)));
    const trees = ourTrees(files, library ? ["library"] : []);
    result.compared += files.length;
    files.forEach(({ path, tree }, i) => {
      if (trees[i] !== tree) result.differences.push(`${path}: ${firstDifference(trees[i], tree)}`);
    });
  }
  return result;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { compared, differences } = compareWithAcorn(process.argv.slice(2).flatMap(scriptsIn));
  console.log([...differences, `${compared} compared, ${differences.length} differ`].join("\n"));
  process.exitCode = differences.length ? 1 : 0;
}
