// Random TypeScript types and type-only declarations, with line breaks and comments in odd places.
import { chance, oneOf, pick, some } from "./random.mjs";

/** Between two tokens where a line may break. */
export const gap = () =>
  chance(0.9) ? " " : pick(["\n", "\n  ", " /* > */ ", " // )\n", "\r\n", " /*\n*/ "]);

const name = () => pick(["T", "U", "Key", "type", "of", "out", "async", "declare", "namespace"]);
const key = () =>
  pick(["a", "new", "get", "readonly", "in", '"b c"', "0", "[Symbol.iterator]", "class", "is"]);
/** @param {() => string} make */
const maybe = (make, probability = 0.3) => (chance(probability) ? make() : "");
/** @param {() => string} make */
const list = (make) => some(3, make).join(`,${gap()}`);

/** @param {number} depth */
export const typeArguments = (depth = 2) => `<${maybe(gap)}${list(() => type(depth - 1))}>`;

/** @param {number} depth */
export function typeParameters(depth = 2) {
  const parameter = () =>
    pick(["T", "U", "out T", "const V"]) +
    maybe(() => ` extends${gap()}${type(depth - 1)}`) +
    maybe(() => ` =${gap()}${type(depth - 1)}`, 0.1);
  return `<${maybe(gap)}${list(parameter)}${maybe(() => ",", 0.1)}>`;
}

/** @param {number} depth */
export function parameters(depth) {
  const parameter = () =>
    pick(["a", "b?", "this", "{ a, b: [c] }", "[, a]", "...rest", "readonly"]) +
    maybe(() => `:${gap()}${type(depth - 1)}`, 0.8);
  return `(${maybe(() => list(parameter), 0.7)})`;
}

/** @param {number} depth */
export const returnType = (depth = 3) =>
  chance(0.85)
    ? type(depth)
    : oneOf(
        () => `${pick(["a", "this"])} is${gap()}${type(depth - 1)}`,
        () => `asserts a${maybe(() => ` is ${type(depth - 1)}`)}`,
      );

/** @param {number} depth */
export const signature = (depth = 2) =>
  maybe(() => typeParameters(depth - 1)) +
  parameters(depth) +
  maybe(() => `:${gap()}${returnType(depth - 1)}`, 0.7);

/** @param {number} depth */
function objectType(depth) {
  const member = () =>
    oneOf(
      () => `${maybe(() => "readonly ")}${key()}${maybe(() => "?")}:${gap()}${type(depth - 1)}`,
      () => `${key()}${maybe(() => "?")}${signature(depth - 1)}`,
      () => `${maybe(() => "new ")}${signature(depth - 1)}`,
      () => `[key: string]: ${type(depth - 1)}`,
      () => `get ${key()}(): ${type(depth - 1)}`,
    ) + pick([";", ",", "\n"]);
  return `{${gap()}${maybe(() => some(3, member).join(gap()), 0.9)}}`;
}

/** @param {number} depth @returns {string} */
function primary(depth) {
  if (depth <= 0 || chance(0.3)) {
    const literals = ["'>'", '"}"', "-1", "1n", "0x1", "`a`", "true", "null", "void", "this"];
    return pick([name(), "number", "any", "A.B", "typeof a", "typeof a.b", pick(literals)]);
  }
  const inner = () => type(depth - 1);
  return oneOf(
    () => name() + typeArguments(depth),
    () => `${primary(depth - 1)}[${maybe(inner)}]`,
    () => `(${maybe(gap)}${inner()})`,
    () => `[${maybe(() => list(() => pick(["", "...", "a: ", "b?: ", "...c: "]) + inner()), 0.8)}]`,
    () => `\`<\${${inner()}}\\\`\${${inner()}}\``,
    () => `${maybe(() => "typeof ")}import("a")${maybe(() => `.B${typeArguments(depth)}`)}`,
    () => objectType(depth),
    () => {
      const [readonly, optional] = [pick(["", "-readonly ", "readonly "]), pick(["", "?", "-?"])];
      return `{ ${readonly}[K in ${inner()}${maybe(() => ` as ${inner()}`)}]${optional}: ${inner()} }`;
    },
  );
}

/** @param {number} depth */
function union(depth) {
  const operand = () => maybe(() => pick(["keyof ", "readonly "]), 0.1) + primary(depth);
  if (chance(0.7)) return operand();
  return maybe(() => "| ") + some(3, operand).join(`${gap()}${pick(["|", "&"])}${gap()}`);
}

/** @param {number} depth @returns {string} */
export function type(depth = 3) {
  if (depth <= 0 || chance(0.8)) return union(depth);
  const inner = () => type(depth - 1);
  return oneOf(
    () =>
      `${pick(["", "", "new ", "abstract new "])}${maybe(() => typeParameters(depth - 1))}` +
      `${parameters(depth)} =>${gap()}${returnType(depth - 1)}`,
    () => {
      const bound = pick([union(depth - 1), "infer U", "[infer U extends T]", "infer U extends T"]);
      return `${primary(depth - 1)} extends ${bound}${gap()}?${gap()}${inner()}${gap()}: ${inner()}`;
    },
  );
}

/** A statement that leaves no code. @param {boolean} precedesBlock which would be a function's body */
export const declaration = (precedesBlock) =>
  oneOf(
    () => `type ${name()}${maybe(typeParameters)} =${gap()}${type()}${pick([";", "\n"])}`,
    () =>
      `interface I${maybe(typeParameters)}${maybe(() => ` extends A.B${typeArguments()}, C`)}` +
      ` ${objectType(3)}`,
    () => `declare ${pick(["var", "let", "const"])} declared: ${type()}${pick([";", "\n"])}`,
    () => `declare function declared${signature()}${precedesBlock ? ";" : pick([";", "\n"])}`,
    () => `declare ${maybe(() => "abstract ")}class Declared { private a?: ${type()}; }`,
    () => `namespace Types { export type A = ${type()} }`,
  );

/** A class member that leaves no code. */
export const erasedMember = () =>
  oneOf(
    () => `declare ${maybe(() => "static ")}${key()}:${gap()}${type()}`,
    () => `${maybe(() => "protected ")}abstract ${key()}${signature()}`,
    () => `${maybe(() => "static ")}[key: string]: ${type()}`,
    () => `${maybe(() => "private ")}overloaded(a?: ${type()})${maybe(() => `: ${returnType()}`)}`,
  ) + pick([";", "\n"]);
