// The tree that src/syntax/tree.h describes, made from acorn's.
import { readFileSync } from "node:fs";

import { Parser } from "acorn";
import jsx from "acorn-jsx";

const header = readFileSync(new URL("../../src/syntax/tree.h", import.meta.url), "utf8").replace(
  /\/\/.*/g,
  "",
);

/** The members of the enum whose names start with `prefix`, in order. */
const members = (prefix) =>
  [...header.matchAll(new RegExp(`\\b${prefix}_(\\w+)(?:,| = )`, "g"))].map((match) => match[1]);

export const KINDS = members("NODE");
const FLAG = Object.fromEntries(members("FLAG").map((name, bit) => [name, 1 << bit]));
const BINARY =
  "= + - * / % ** << >> >>> & | ^ < <= > >= in instanceof == != === !== && || ??".split(" ");
const UNARY = "! ~ + - typeof void delete ++ --".split(" ");
const DECLARATIONS = ["var", "let", "const", "using", "await using"];
const METHODS = { init: 0, method: 0, get: 1, set: 2, constructor: 3 };

const node = (kind, { start, end }, children = [], op = 0, flags = 0) => ({
  kind,
  start,
  end,
  children,
  op,
  flags,
});

const flagIf = (condition, name) => (condition ? FLAG[name] : 0);
const hasUseStrict = (body) => body.some((statement) => statement.directive === "use strict");

// Kinds whose children are these properties of acorn's node.
const PLAIN = {
  BlockStatement: "BLOCK body",
  EmptyStatement: "EMPTY",
  IfStatement: "IF test consequent alternate",
  ForStatement: "FOR init test update body",
  WhileStatement: "WHILE test body",
  DoWhileStatement: "DO_WHILE body test",
  SwitchStatement: "SWITCH discriminant cases",
  SwitchCase: "CASE test consequent",
  TryStatement: "TRY block handler finalizer",
  WithStatement: "WITH object body",
  ReturnStatement: "RETURN argument",
  ThrowStatement: "THROW argument",
  DebuggerStatement: "DEBUGGER",
  ExportAllDeclaration: "EXPORT_LIST",
  ExportDefaultDeclaration: "EXPORT_DEFAULT declaration",
  ClassBody: "CLASS_BODY body",
  ThisExpression: "THIS",
  Super: "SUPER",
  TemplateLiteral: "TEMPLATE expressions",
  TaggedTemplateExpression: "TAGGED tag quasi",
  ArrayExpression: "ARRAY elements",
  ObjectExpression: "OBJECT properties",
  SpreadElement: "SPREAD argument",
  ParenthesizedExpression: "PARENTHESIZED expression",
  ConditionalExpression: "CONDITIONAL test consequent alternate",
  SequenceExpression: "SEQUENCE expressions",
  AwaitExpression: "AWAIT argument",
};

class Converter {
  constructor(source, tokens) {
    this.source = source;
    this.tokens = tokens;
    this.strict = false;
  }

  /** The index of the first token that starts at `offset` or after it. */
  tokenIndex(offset) {
    let [low, high] = [0, this.tokens.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.tokens[middle].start < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  nextToken(label, offset) {
    let index = this.tokenIndex(offset);
    while (this.tokens[index].type.label !== label) index++;
    return this.tokens[index];
  }

  tokenBefore(offset, distance = 1) {
    return this.tokens[this.tokenIndex(offset) - distance];
  }

  convert(ast) {
    if (!ast) return null;
    if (!PLAIN[ast.type]) return this[ast.type](ast);
    const [kind, ...fields] = PLAIN[ast.type].split(" ");
    return node(kind, ast, this.list(fields.flatMap((field) => ast[field])));
  }

  list(asts) {
    return asts.map((ast) => this.convert(ast));
  }

  strictIf(condition, build) {
    const outer = this.strict;
    this.strict ||= condition;
    const built = build();
    this.strict = outer;
    return built;
  }

  word(kind, ast) {
    const escaped = this.source.slice(ast.start, ast.end).includes("\\");
    return node(kind, ast, [], 0, flagIf(escaped, "ESCAPED"));
  }

  name(ast) {
    return ast?.type === "Identifier" ? this.word("NAME", ast) : this.convert(ast);
  }

  key({ key, computed }) {
    if (!computed) return this.name(key);
    const range = {
      start: this.tokenBefore(key.start).start,
      end: this.nextToken("]", key.end).end,
    };
    return node("COMPUTED_KEY", range, [this.convert(key)]);
  }

  target(ast, flag) {
    const inner = (child) => this.target(child, flag);
    switch (ast?.type) {
      case undefined:
        return null;
      case "ArrayPattern":
        return node("ARRAY_PATTERN", ast, ast.elements.map(inner));
      case "ObjectPattern":
        return node("OBJECT_PATTERN", ast, ast.properties.map(inner));
      case "Property":
        return node("PROPERTY", ast, [ast.shorthand ? null : this.key(ast), inner(ast.value)]);
      case "AssignmentPattern":
        return node("DEFAULT", ast, [inner(ast.left), this.convert(ast.right)]);
      case "RestElement":
        return node("REST", ast, [inner(ast.argument)]);
      case "ParenthesizedExpression":
        return node("PARENTHESIZED", ast, [inner(ast.expression)]);
      case "VariableDeclaration":
        return this.convert(ast);
      default: {
        const reference = this.convert(ast);
        reference.flags |= FLAG[flag];
        return reference;
      }
    }
  }

  Program(ast) {
    const isModule = ast.sourceType === "module";
    this.strict = isModule || hasUseStrict(ast.body);
    const flags = flagIf(isModule, "MODULE") | flagIf(this.strict, "STRICT");
    return node("PROGRAM", { start: 0, end: this.source.length }, this.list(ast.body), 0, flags);
  }

  ExpressionStatement(ast) {
    const flags = flagIf(ast.directive !== undefined, "DIRECTIVE");
    return node("EXPRESSION_STATEMENT", ast, [this.convert(ast.expression)], 0, flags);
  }

  VariableDeclaration(ast) {
    return node("VARIABLES", ast, this.list(ast.declarations), DECLARATIONS.indexOf(ast.kind));
  }

  VariableDeclarator(ast) {
    return node("DECLARATOR", ast, [this.target(ast.id, "BINDING"), this.convert(ast.init)]);
  }

  ForInStatement(ast, kind = "FOR_IN") {
    const children = [this.target(ast.left, "ASSIGNED"), ...this.list([ast.right, ast.body])];
    return node(kind, ast, children, 0, flagIf(ast.await, "ASYNC"));
  }

  ForOfStatement(ast) {
    return this.ForInStatement(ast, "FOR_OF");
  }

  CatchClause(ast) {
    return node("CATCH", ast, [this.target(ast.param, "BINDING"), this.convert(ast.body)]);
  }

  LabeledStatement(ast) {
    return node("LABELLED", ast, [this.name(ast.label), this.convert(ast.body)]);
  }

  BreakStatement(ast) {
    return node("BREAK", ast, [this.name(ast.label)]);
  }

  ContinueStatement(ast) {
    return node("CONTINUE", ast, [this.name(ast.label)]);
  }

  ImportDeclaration(ast) {
    return node(
      "IMPORT",
      ast,
      ast.specifiers.map(({ local }) => this.target(local, "BINDING")),
    );
  }

  ExportNamedDeclaration(ast) {
    if (ast.declaration) return node("EXPORT", ast, [this.convert(ast.declaration)]);
    const names = ast.source ? [] : ast.specifiers.map(({ local }) => local);
    return node("EXPORT_LIST", ast, this.list(names));
  }

  parameters(ast, arrow) {
    const last = arrow ? this.tokenBefore(ast.body.start, 2) : this.tokenBefore(ast.body.start);
    const first = last.type.label === ")" ? this.nextToken("(", ast.start) : last;
    const children = ast.params.map((parameter) => this.target(parameter, "BINDING"));
    return node("PARAMETERS", { start: first.start, end: last.end }, children);
  }

  FunctionExpression(ast, kind = "FUNCTION") {
    return this.strictIf(ast.body.type === "BlockStatement" && hasUseStrict(ast.body.body), () => {
      const flags =
        flagIf(ast.async, "ASYNC") |
        flagIf(ast.generator, "GENERATOR") |
        flagIf(ast.type === "FunctionDeclaration", "DECLARATION") |
        flagIf(this.strict, "STRICT");
      const parameters = this.parameters(ast, kind === "ARROW");
      const children = [this.target(ast.id, "BINDING"), parameters, this.convert(ast.body)];
      return node(kind, ast, children, 0, flags);
    });
  }

  FunctionDeclaration(ast) {
    return this.FunctionExpression(ast);
  }

  ArrowFunctionExpression(ast) {
    return this.FunctionExpression(ast, "ARROW");
  }

  ClassExpression(ast) {
    return this.strictIf(true, () => {
      const children = [
        null,
        this.target(ast.id, "BINDING"),
        ...this.list([ast.superClass, ast.body]),
      ];
      return node(
        "CLASS",
        ast,
        children,
        0,
        flagIf(ast.type === "ClassDeclaration", "DECLARATION"),
      );
    });
  }

  ClassDeclaration(ast) {
    return this.ClassExpression(ast);
  }

  MethodDefinition(ast, kind = "METHOD") {
    const children = [null, this.key(ast), this.convert(ast.value)];
    return node(kind, ast, children, METHODS[ast.kind], flagIf(ast.static, "STATIC"));
  }

  PropertyDefinition(ast) {
    return this.MethodDefinition(ast, "FIELD");
  }

  StaticBlock(ast) {
    const range = { start: this.nextToken("{", ast.start).start, end: ast.end };
    return node("STATIC_BLOCK", ast, [node("BLOCK", range, this.list(ast.body))]);
  }

  Property(ast) {
    if (ast.method || ast.kind !== "init") return this.MethodDefinition(ast);
    return node("PROPERTY", ast, [ast.shorthand ? null : this.key(ast), this.convert(ast.value)]);
  }

  Identifier(ast) {
    return this.word("IDENTIFIER", ast);
  }

  PrivateIdentifier(ast) {
    return this.word("PRIVATE_NAME", ast);
  }

  Literal(ast) {
    if (/^[\d.]/.test(ast.raw)) return node("NUMBER", ast);
    return node(ast.regex ? "REGEX" : typeof ast.value === "string" ? "STRING" : "CONSTANT", ast);
  }

  MetaProperty(ast) {
    return node(ast.meta.name === "new" ? "NEW_TARGET" : "IMPORT_META", ast);
  }

  ImportExpression(ast) {
    return node("IMPORT_CALL", ast, this.list([ast.source, ast.options].filter(Boolean)));
  }

  ChainExpression(ast) {
    return this.convert(ast.expression);
  }

  MemberExpression(ast) {
    const property = ast.computed ? this.convert(ast.property) : this.name(ast.property);
    const children = [this.convert(ast.object), property];
    return node(
      ast.computed ? "INDEX" : "MEMBER",
      ast,
      children,
      0,
      flagIf(ast.optional, "OPTIONAL"),
    );
  }

  CallExpression(ast, kind = "CALL") {
    const given =
      ast.end === ast.callee.end
        ? null
        : node(
            "ARGUMENTS",
            { start: this.nextToken("(", ast.callee.end).start, end: ast.end },
            this.list(ast.arguments),
          );
    return node(kind, ast, [this.convert(ast.callee), given], 0, flagIf(ast.optional, "OPTIONAL"));
  }

  NewExpression(ast) {
    return this.CallExpression(ast, "NEW");
  }

  UnaryExpression(ast) {
    const op = BINARY.length + UNARY.indexOf(ast.operator);
    return node("UNARY", ast, [this.convert(ast.argument)], op);
  }

  UpdateExpression(ast) {
    const op = BINARY.length + UNARY.indexOf(ast.operator);
    return node(
      "UPDATE",
      ast,
      [this.target(ast.argument, "ASSIGNED")],
      op,
      flagIf(ast.prefix, "PREFIX"),
    );
  }

  BinaryExpression(ast, kind = "BINARY") {
    return node(kind, ast, this.list([ast.left, ast.right]), BINARY.indexOf(ast.operator));
  }

  LogicalExpression(ast) {
    return this.BinaryExpression(ast, "LOGICAL");
  }

  AssignmentExpression(ast) {
    const children = [this.target(ast.left, "ASSIGNED"), this.convert(ast.right)];
    return node("ASSIGN", ast, children, BINARY.indexOf(ast.operator.slice(0, -1) || "="));
  }

  YieldExpression(ast) {
    return node("YIELD", ast, [this.convert(ast.argument)], 0, flagIf(ast.delegate, "DELEGATE"));
  }

  /** What a tag's name reads, as a list of one node or none. */
  tagVariable(name) {
    let root = name;
    while (root?.type === "JSXMemberExpression") root = root.object;
    if (root?.type !== "JSXIdentifier" || (root === name && /^[a-z]|-/.test(root.name))) return [];
    return [node(root.name === "this" ? "THIS" : "IDENTIFIER", root)];
  }

  JSXElement(ast) {
    const { name, attributes = [] } = ast.openingElement ?? {};
    const evaluated = [
      ...attributes.map((each) => (each.name ? each.value : each)),
      ...ast.children,
    ];
    return node("JSX", ast, [
      ...this.tagVariable(name),
      ...this.list(evaluated.filter((each) => each && !["JSXText", "Literal"].includes(each.type))),
      ...this.tagVariable(ast.closingElement?.name),
    ]);
  }

  JSXFragment(ast) {
    return this.JSXElement(ast);
  }

  JSXExpressionContainer(ast) {
    const empty = ast.expression.type === "JSXEmptyExpression";
    return node("JSX_EXPRESSION", ast, [empty ? null : this.convert(ast.expression)]);
  }

  JSXSpreadAttribute(ast) {
    const range = { start: this.nextToken("...", ast.start).start, end: ast.argument.end };
    return node("JSX_EXPRESSION", ast, [node("SPREAD", range, [this.convert(ast.argument)])]);
  }
}

/** The UTF-8 offset of each UTF-16 offset. */
function byteOffsets(source) {
  const offsets = new Uint32Array(source.length + 1);
  for (let i = 0; i < source.length; i++) {
    const unit = source.charCodeAt(i);
    const surrogate = unit >= 0xd800 && unit < 0xe000;
    offsets[i + 1] = offsets[i] + (unit < 0x80 ? 1 : unit < 0x800 || surrogate ? 2 : 3);
  }
  return offsets;
}

const JsxParser = Parser.extend(jsx());

/**
 * What dump-tree should print for `source`. Throws if acorn refuses it.
 *
 * @param {string} source
 * @param {"script" | "module"} sourceType
 */
export function expectedTree(source, sourceType) {
  const tokens = [];
  const ast = JsxParser.parse(source, {
    ecmaVersion: "latest",
    sourceType,
    preserveParens: true,
    allowReturnOutsideFunction: sourceType === "script",
    onToken: tokens,
  });
  const bytes = byteOffsets(source);
  let text = "";
  const print = (each, index) => {
    if (!each) return;
    const { kind, op, flags, start, end, children } = each;
    text += `${KINDS.indexOf(kind)},${op},${flags},${bytes[start]},${bytes[end]},${children.length},${index};`;
    children.forEach(print);
  };
  print(new Converter(source, tokens).convert(ast), 0);
  return text;
}
