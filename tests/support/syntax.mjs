// What acorn sees in a program.
import { Parser } from "acorn";
import jsx from "acorn-jsx";

const JsxParser = Parser.extend(jsx());

/** Parses as a script, or else as a module. Throws the error that got further.
 * @param {string} code @param {Partial<import("acorn").Options>} [options] */
export function parseProgram(code, options) {
  /** @param {"script" | "module"} sourceType */
  const parseAs = (sourceType) =>
    JsxParser.parse(code, {
      ecmaVersion: "latest",
      sourceType,
      allowReturnOutsideFunction: sourceType === "script",
      ...options,
    });
  try {
    return parseAs("script");
  } catch (scriptError) {
    try {
      return parseAs("module");
    } catch (moduleError) {
      const [script, module] = /** @type {{pos: number}[]} */ ([scriptError, moduleError]);
      throw script.pos >= module.pos ? script : module;
    }
  }
}

/** Throws unless `code` has only the syntax of `target`, apart from module syntax.
 * @param {string} code @param {string} target an edition */
export function parseAtEdition(code, target) {
  const ecmaVersion = /** @type {import("acorn").ecmaVersion} */ (Number(target.slice(2)));
  const tree = parseProgram(code.replace(/\bimport(?=\s*(?:\/\*.*?\*\/\s*)?(?:\(|\.meta\b))/g, "Import"), { ecmaVersion, allowHashBang: false });
  if (target !== "es5") return;
  // acorn allows these in ES5; strict code on an ES5 engine does not.
  const homes = findNodes(tree, ({ type }) => /^(Program|Function)/.test(type)).flatMap((/** @type {any} */ home) => home.body.body ?? home.body);
  const allowed = new Set(homes.flatMap((node) => [node, node.declaration]));
  const [stray] = findNodes(tree, (node) => node.type === "FunctionDeclaration" && !allowed.has(node));
  if (stray) throw new SyntaxError(`a function is declared in a block: ${code.slice(stray.start, stray.start + 40)}`);
}

/** Every node that `matches`, in no set order. Safe on trees of any depth.
 * @param {import("acorn").Node} tree @param {(node: any) => boolean} matches */
export function findNodes(tree, matches) {
  /** @type {import("acorn").AnyNode[]} */
  const found = [];
  /** @type {any[]} */
  const pending = [tree];
  for (let node; (node = pending.pop());) {
    if (node.type && matches(node)) found.push(node);
    for (const key in node) {
      const child = node[key];
      if (Array.isArray(child)) for (const item of child) item && pending.push(item);
      else if (child?.type) pending.push(child);
    }
  }
  return found;
}

/** @param {{async?: boolean}} node */
export const isAsyncFunction = (node) => node.async === true;

/** @param {{generator?: boolean}} node */
export const isGenerator = (node) => node.generator === true;

/**
 * The start of a function in `code` that lowering should have removed, or undefined.
 * @param {string} code
 * @param {{generators?: boolean, tree?: import("acorn").Node}} [options] `generators` counts those too
 */
export function findUnlowered(code, { generators = false, tree = parseProgram(code) } = {}) {
  const [left] = findNodes(
    tree,
    (node) => isAsyncFunction(node) || (generators && isGenerator(node)),
  );
  return left && code.slice(left.start, Math.min(left.end, left.start + 80));
}
