// TypeScript's own compiler, as the judge of what a file should become.
import { parseProgram } from "../support/syntax.mjs";
import { requireTool } from "../support/toolchains.mjs";

const ts = requireTool("typescript");

/** What tsc makes of one file alone, at `esnext`; undefined if it finds a syntax error.
 * @param {string} source @param {string} fileName @param {object} [options] tsc's */
export function compileWithTsc(source, fileName, options) {
  const isCommonJs = /(^|[;}])\s*(export\s*=|(export\s+)?import\s+\w+\s*=\s*require)/m.test(source);
  const { outputText, diagnostics } = ts.transpileModule(source, {
    fileName,
    reportDiagnostics: true,
    compilerOptions: {
      target: "esnext",
      module: isCommonJs ? "preserve" : "esnext",
      jsx: "preserve",
      ...options,
    },
  });
  return diagnostics.length ? undefined : /** @type {string} */ (outputText);
}

const LAYOUT = new Set(["start", "end", "raw", "directive"]);

/** `;`, and an `export {}`, whose effect shows in the program's `sourceType`. @param {any} node */
const isEmpty = (node) =>
  node?.type === "EmptyStatement" ||
  (node?.type === "ExportNamedDeclaration" && !node.declaration && !node.source && !node.specifiers.length);

/** tsc drops the parentheses of `(a?.b as T)?.c` and of `a * (b * c as T)`. @param {any} node @returns {any} */
function regrouped(node) {
  const link = node?.optional && (node.object ? "object" : "callee");
  if (link && node[link].type === "ChainExpression") return { ...node, [link]: node[link].expression };
  if (node?.type !== "BinaryExpression" || !/^[*|&^]$/.test(node.operator)) return node;
  if (node.right.operator !== node.operator) return node;
  return regrouped({ ...node, left: { ...node, right: node.right.left }, right: node.right.right });
}

/** The tokens of `code` and their grouping, one a line, without layout, comments, semicolons and
 * needless parentheses. @param {string} code */
export function structureOf(code) {
  return JSON.stringify(parseProgram(code), (key, value) => {
    if (LAYOUT.has(key)) return undefined;
    if (Array.isArray(value)) return value.filter((item) => !isEmpty(item));
    return typeof value === "bigint" ? `${value}n` : regrouped(value);
  }).replaceAll('{"type"', '\n{"type"');
}
