// A random program as a tree of text, and the smaller trees that it can shrink to.

/** @typedef {"expression" | "statement" | "target" | "other"} Kind */
/** @typedef {{kind: Kind, parts: (string | Tree)[]}} Tree */
/** @typedef {string | number | Tree | (string | Tree)[]} Part */

/** A template tag that builds trees of `kind`. @param {Kind} kind */
const builder =
  (kind) =>
  /** @param {TemplateStringsArray} texts @param {Part[]} values @returns {Tree} */
  (texts, ...values) => ({
    kind,
    parts: texts
      .flatMap((text, index) => [text, values[index] ?? ""].flat())
      .map((part) => (typeof part === "number" ? String(part) : part)),
  });

export const expression = builder("expression");
export const statement = builder("statement");
export const target = builder("target");
export const other = builder("other");

/** @param {Tree | string} tree @returns {string} */
export const toText = (tree) => (typeof tree === "string" ? tree : tree.parts.map(toText).join(""));

/** @type {Record<Kind, string>} */
const simplest = { expression: "0", statement: "", target: "a", other: "" };

/** The topmost subtrees of `kind` below `tree`. @param {Tree} tree @param {Kind} kind @returns {Tree[]} */
const nearest = (tree, kind) =>
  tree.parts.flatMap((part) =>
    typeof part === "string" ? [] : part.kind === kind ? [part] : nearest(part, kind),
  );

/** Every tree that is `tree` with one subtree made simpler, the greatest changes first.
 * @param {Tree} tree @returns {Tree[]} */
export function simplifications(tree) {
  /** @param {Tree} node @param {(replacement: Tree) => Tree} rebuild @returns {Tree[]} */
  function visit(node, rebuild) {
    const own = [{ kind: node.kind, parts: [simplest[node.kind]] }, ...nearest(node, node.kind)];
    const below = node.parts.flatMap((part, index) =>
      typeof part === "string"
        ? []
        : visit(part, (child) =>
            rebuild({ kind: node.kind, parts: node.parts.with(index, child) }),
          ),
    );
    return [...own.map(rebuild), ...below];
  }
  const length = toText(tree).length;
  return visit(tree, (root) => root)
    .map((candidate) => ({ candidate, size: toText(candidate).length }))
    .filter(({ size }) => size < length)
    .sort((first, second) => first.size - second.size)
    .map(({ candidate }) => candidate);
}
