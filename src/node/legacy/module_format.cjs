// Turns a chunk that is an ES module into a script for loader.js.
//
// before:  import { a as count } from "./dep.js"; let total = count; export { total as t };
// after:   unwaitDefine("main.js", ["dep.js"], function (__module) { "use strict"; var count;
//            __module.link({ "t": function () { return total; } }, function () { count = __module.get(0, "a"); });
//            let total = count; });
//
// An import is a copy. It stays live because each assignment to an exported name has the importers
// copy again. That may be too often, as for a name that is shadowed, which does no harm.
"use strict";
const { posix } = require("node:path");

const MODULE = "__module";
const quote = JSON.stringify;

/** @param {any} node @param {(node: any, inFunction: boolean) => void} visit children first */
function walk(node, visit, inFunction = false) {
  const isInside = inFunction || node.type.includes("Function");
  for (const key in node) {
    const value = node[key];
    if (value?.type) walk(value, visit, isInside);
    else if (Array.isArray(value)) for (const item of value) if (item) walk(item, visit, isInside);
  }
  visit(node, inFunction);
}

/** @param {any} pattern @returns {string[]} */
function boundNames(pattern) {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap(boundNames);
    case "ArrayPattern":
      return pattern.elements.flatMap(boundNames);
    case "VariableDeclaration":
      return pattern.declarations.flatMap(boundNames);
    case "MemberExpression":
    case undefined:
      return [];
    default:
      return boundNames(pattern.id ?? pattern.left ?? pattern.argument ?? pattern.value);
  }
}

/** @param {any} node an identifier or a string */
const nameOf = (node) => node.name ?? node.value;

/** Takes the imports and exports out of the text.
 * @param {any} program @param {any} text a MagicString @param {(specifier: string) => string} fileOf */
function takeLinks(program, text, fileOf) {
  /** @type {string[]} */
  const files = [];
  /** @type {Map<string, string>} the expression for each local name, and for each exported one */
  const imports = new Map(),
    exports = new Map();
  /** @param {any} source @param {string} [name] all of them, if there is none */
  function imported(source, name) {
    const file = fileOf(source.value);
    if (!files.includes(file)) files.push(file);
    return `${MODULE}.get(${files.indexOf(file)}${name === undefined ? "" : `, ${quote(name)}`})`;
  }
  for (const statement of program.body) {
    const { type, source, specifiers = [], declaration, start, end } = statement;
    if (!/^(Import|Export)/.test(type)) continue;
    if (type === "ExportAllDeclaration" || (type === "ExportDefaultDeclaration" && !declaration.id))
      throw new Error(`unwait: a legacy chunk cannot have \`${text.original.slice(start, start + 40)}\``);
    if (source) imported(source);
    for (const each of specifiers) {
      if (type === "ImportDeclaration") {
        const name = each.type === "ImportDefaultSpecifier" ? "default" : each.imported && nameOf(each.imported);
        imports.set(each.local.name, imported(source, name));
      } else {
        exports.set(nameOf(each.exported), source ? imported(source, nameOf(each.local)) : each.local.name);
      }
    }
    for (const name of boundNames(declaration))
      exports.set(type === "ExportDefaultDeclaration" ? "default" : name, name);
    text.remove(start, declaration?.start ?? end);
  }
  return { files, imports, exports };
}

/** Rewrites `import()`, `import.meta` and assignments to `exported`. Whether it awaits at top level.
 * @param {any} program @param {any} text @param {Set<string>} exported @param {(specifier: string) => string | null} findFile */
function rewriteUses(program, text, exported, findFile) {
  let awaits = false;
  const isExported = (/** @type {any} */ target) => boundNames(target).some((name) => exported.has(name));
  walk(program, (node, inFunction) => {
    const { type, start, end } = node;
    if (type === "AwaitExpression" || node.await || node.kind === "await using") awaits ||= !inFunction;
    if (type === "MetaProperty" && node.meta.name === "import") {
      text.update(start, end, `${MODULE}.meta`);
    } else if (type === "ImportExpression") {
      text.update(start, start + "import".length, `${MODULE}.load`);
      const file = findFile(node.source.value ?? node.source.quasis?.[0].value.cooked ?? "");
      if (file) text.update(node.source.start, node.source.end, quote(file));
    } else if (/^(Assignment|Update)Expression$/.test(type) && isExported(node.left ?? node.argument)) {
      text.prependRight(start, `${MODULE}.sync(`).appendLeft(end, ")");
    } else if (/^For(In|Of)/.test(type) && isExported(node.left)) {
      text.prependRight(node.body.start, `{ ${MODULE}.sync(); `).appendLeft(end, " }");
    }
  });
  return awaits;
}

/** @param {string} fileName @param {Record<string, {imports: string[]}>} chunks */
function isInCycle(fileName, chunks) {
  const reached = new Set(chunks[fileName].imports);
  for (const name of reached) for (const next of chunks[name]?.imports ?? []) reached.add(next);
  return reached.has(fileName);
}

/**
 * Edits `text`, a MagicString of the chunk, whose tree is `program`.
 * @param {any} text @param {any} program @param {string} fileName @param {Record<string, {imports: string[]}>} chunks
 */
function toScript(text, program, fileName, chunks) {
  /** @param {string} specifier */
  function findFile(specifier) {
    const file = posix.join(posix.dirname(fileName), specifier);
    return Object.hasOwn(chunks, file) ? file : null;
  }
  const { files, imports, exports } = takeLinks(program, text, (specifier) => {
    const file = findFile(specifier);
    if (file) return file;
    throw new Error(`unwait: a browser without modules cannot import the external "${specifier}"`);
  });
  const exported = new Set(exports.values());
  const awaits = rewriteUses(program, text, exported, findFile);
  // In a cycle, an importer may be called before this chunk has run to its end.
  for (const { type, end, declaration } of isInCycle(fileName, chunks) ? program.body : [])
    if (/^(Variable|Class)Declaration$/.test(declaration?.type ?? type)) text.appendLeft(end, `; ${MODULE}.sync();`);

  const getters = [...exports].map(([name, value]) => `${quote(name)}: function () { return ${value}; }`);
  const copies = [...imports].map(([name, value]) => `${name} = ${value};`);
  if ([...exported].some((value) => imports.has(value) || value.startsWith(`${MODULE}.`)))
    copies.push(`${MODULE}.sync();`);
  const head = [
    `unwaitDefine(${quote(fileName)}, ${quote(files)}, ${awaits ? "async " : ""}function (${MODULE}) { "use strict";`,
    imports.size ? `var ${[...imports.keys()].join(", ")};` : "",
    `${MODULE}.link({ ${getters.join(", ")} }, function () { ${copies.join(" ")} });\n`,
  ];
  if (program.hashbang) text.remove(program.hashbang.start, program.hashbang.end);
  text.prepend(head.join(" ")).append(`\n}${awaits ? ", true" : ""});`);
}

module.exports = { toScript };
