// Turns a JavaScript program into TypeScript, by adding types at random.
import { findNodes, parseProgram } from "../support/syntax.mjs";
import { chance, oneOf, pick } from "./random.mjs";
import * as text from "./type_text.mjs";

const WRAPPABLE = /^(Binary|Call|Member|Object|Function|Class|Array|Unary|Await|New)Expression$/;

/** @param {string} source @param {number} density the chance of a type at each place that can have one */
export function sprinkleTypes(source, density) {
  /** @type {{at: number, added: string, removed: number}[]} */
  const edits = [];
  /** @param {number} at @param {() => string} make */
  const add = (at, make, likelihood = density, removed = 0) =>
    chance(likelihood) && edits.push({ at, added: make(), removed });
  const annotation = () => `:${text.gap()}${text.type()}`;

  /** @param {any} node an expression whose value is read */
  function cast(node, mayBeBare = true) {
    if (!node || !(WRAPPABLE.test(node.type) || node.type === "Identifier")) return;
    const operator = () => ` ${pick(["as", "satisfies"])}${text.gap()}${text.type()}`;
    if (!chance(density / 2)) return;
    const takesPrefix = source[node.start] !== "#"; // a private name cannot be cast
    const [before, after] = oneOf(
      mayBeBare && (() => ["", operator()]),
      () => ["(", `${operator()})`],
      takesPrefix && (() => [`<${text.type(2)}>${pick(["", "", " ", "\n"])}`, ""]),
      takesPrefix && (() => ["(<any>", ")"]),
      /^(Call|Member|Id)/.test(node.type) && (() => ["", "!"]),
    );
    add(node.start, () => before, 1);
    edits.unshift({ at: node.end, added: after, removed: 0 }); // inner ones close first
  }

  /** @param {any} node */
  function typeFunction(node) {
    const open = source.lastIndexOf("(", (node.params[0] ?? node.body).start - 1);
    const close = source.lastIndexOf(")", node.body.start - 1);
    if (open < node.start || close < (node.params.at(-1)?.end ?? open)) return;
    add(open, text.typeParameters, density / 2);
    for (const parameter of node.params) {
      if (parameter.type !== "AssignmentPattern") add(parameter.end, () => (chance(0.2) ? "?" : "") + annotation());
      else add(parameter.left.end, annotation);
    }
    if (!source.slice(close, node.body.start).includes("(")) {
      add(close + 1, () => `:${text.gap()}${text.returnType()}`);
    }
  }

  /** @param {any} member */
  function typeMember(member) {
    add(member.start, text.erasedMember, density / 2);
    if (member.type === "StaticBlock") return;
    add(member.start, () => pick(["public ", "private ", "protected "]));
    if (member.type === "PropertyDefinition" && !member.computed) {
      add(member.key.end, () => pick(["", "?", "!"]) + annotation());
    }
  }

  /** @param {any[]} statements */
  function typeStatements(statements) {
    for (const statement of statements) {
      if (!statement.directive) add(statement.start, () => text.declaration(statement.type === "BlockStatement"), density / 3);
      // Without its semicolon it may well be another program, which is as good a test.
      if (source[statement.end - 1] === ";") add(statement.end - 1, () => "\n", density / 2, 1);
    }
  }

  const nodes = /** @type {any[]} */ (findNodes(parseProgram(source), () => true));
  for (const node of nodes) {
    if (node.params) typeFunction(node);
    if (/^(Program|BlockStatement)$/.test(node.type)) typeStatements(node.body);
    if (node.type === "VariableDeclarator" && node.init) add(node.id.end, annotation);
    if (node.type === "ClassBody") {
      add(node.start, () => `implements I${text.typeArguments()} `);
      node.body.forEach(typeMember);
    }
    if (node.arguments && !node.optional && source[node.callee.end] === "(") {
      if (node.callee.type !== "Super") add(node.callee.end, text.typeArguments, density / 2);
      node.arguments.forEach((/** @type {any} */ each) => cast(each));
    }
    if (/^(Binary|Logical)Expression$/.test(node.type) && !/^[|&]$/.test(node.operator)) {
      [node.left, node.right].forEach((/** @type {any} */ each) => cast(each)); // a type would go on through `|` and `&`
    }
    if (node.type === "MemberExpression") cast(node.object, false);
    if (node.type === "ArrowFunctionExpression" && node.expression) cast(node.body);
    if (node.type === "ConditionalExpression") [node.consequent, node.alternate].forEach((/** @type {any} */ each) => cast(each));
    if (/^(Return|Throw|Expression)Statement$|^(Yield|Await)Expression$/.test(node.type)) {
      cast(node.argument ?? node.expression);
    }
  }

  let [result, copied] = ["", 0];
  for (const { at, added, removed } of edits.sort((a, b) => a.at - b.at)) {
    result += source.slice(copied, at) + added;
    copied = Math.max(copied, at + removed);
  }
  return result + source.slice(copied);
}
