// Reads the helpers beside this file. A helper is a top-level function named `$name`. In its comment,
//
//   @native          says that the runtime behind `unwait run` provides it in C;
//   @replaces $name  makes it the variant of that helper for files that call `$keepPromise`.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "acorn";

/**
 * @typedef {object} Word a token, or the line break and indentation between two
 * @property {string} text
 * @property {"helper" | "global" | "carried"} [kind]
 * @typedef {{name: string, native: boolean, replaces?: string, words: Word[]}} Helper
 */

/** The built-ins that helpers may name. The probes of `$global` stay as they are. */
export const GLOBALS = [
  ...["Array", "Error", "Function", "Map", "Math", "Number", "Object", "Promise", "Proxy", "RangeError"],
  ...["ReferenceError", "Reflect", "RegExp", "Set", "String", "Symbol", "SyntaxError", "TypeError"],
  ...["SuppressedError", "WeakMap", "WeakSet"],
];

/** What stays of the text between two tokens: line breaks and indentation, but no comments.
 * @param {string} gap */
function withoutComments(gap) {
  const lines = gap.replace(/\/\*[^]*?\*\/ ?|\/\/.*/g, "").split("\n");
  return lines.length > 1 ? "\n" + lines.at(-1) : lines[0];
}

/** A file's top-level functions, without comments. @param {string} file @returns {Helper[]} */
export function readFunctions(file) {
  const typed = readFileSync(join(import.meta.dirname, file), "utf8");
  const source = typed.replace(/\/\*\* @type \{.*?\} \*\/ \(([\w$]+)\)/g, "$1"); // casts
  /** @type {import("acorn").Token[]} */
  const tokens = [];
  const { body } = parse(source, { ecmaVersion: 5, onToken: tokens });
  return body.map((node, index) => {
    if (node.type !== "FunctionDeclaration") throw new Error(`${file}: only functions may stand at the top level`);
    const own = tokens.filter((token) => token.start >= node.start && token.start < node.end);
    const words = own.flatMap(({ start, end }, at) => {
      const text = source.slice(start, end);
      const isProperty = own[at - 1]?.type.label === "." || (/[{,]/.test(own[at - 1]?.type.label) && source[end] === ":");
      /** @type {Word["kind"]} */
      let kind;
      if (/^\$\w+$/.test(text)) kind = text === "$carried" ? "carried" : "helper";
      else if (GLOBALS.includes(text) && !isProperty) kind = "global";
      return [{ text: at ? withoutComments(source.slice(own[at - 1].end, start)) : "" }, { text, kind }];
    });
    const comment = source.slice(body[index - 1]?.end ?? 0, node.start);
    const replaces = /@replaces (\$\w+)/.exec(comment)?.[1];
    if (replaces) words[3].text = replaces;
    return { name: node.id.name, native: comment.includes("@native"), replaces, words: [...words, { text: "\n" }] };
  });
}

export const helpers = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(".js"))
  .sort()
  .flatMap(readFunctions);

/** @param {string} name */
export function helperNamed(name) {
  const helper = helpers.find((candidate) => candidate.name === name);
  if (!helper) throw new Error(`there is no helper ${name}`);
  return helper;
}

/** `roots` and all the helpers that they need. @param {Helper[]} roots */
export function withDependencies(roots) {
  const all = new Set(roots);
  for (const { words } of all) {
    for (const { text, kind } of words) if (kind === "helper") all.add(helperNamed(text));
  }
  return [...all];
}

/** Whether it gives functions a text that lists the carried helpers. @param {Helper} helper */
export const isMarker = (helper) =>
  withDependencies([helper]).some(({ words }) => words.some(({ kind }) => kind === "carried"));
