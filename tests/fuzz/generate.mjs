// Random programs for the world of world.mjs. Few names are used, so that they often shadow each
// other, are captured, or are read too early. `o` always holds an object. A few come out invalid.
import { chance, oneOf, pick, random, some, startFrom } from "./random.mjs";
import { expression as E, other as O, statement as S, target as T } from "./tree.mjs";

/** @typedef {import("./tree.mjs").Tree} Tree */

/**
 * @typedef {object} Context
 * @property {number} depth how much more may be nested
 * @property {boolean} [canAwait]
 * @property {boolean} [canYield]
 * @property {boolean} [hasSuper]
 * @property {string[]} [privates] the private names that are in scope
 * @property {boolean} [hasNoArguments]
 * @property {boolean} [inLoop]
 * @property {boolean} [inSwitch]
 * @property {boolean} [strict]
 * @property {{name: string, isLoop: boolean}[]} labels
 * @property {Set<string>} declared in the innermost block
 */

const LEXICAL = ["a", "b", "c", "d"];
const NAMES = [...LEXICAL, "a", "b", "v", "w", "f", "g"];

export const OWN_NAME = "/* own name */ f";

let ids = 0;
let caution = 0; // how likely a statement is to be kept from ending its function with an error

/** @param {(Tree | string)[]} items */
const commas = (items) => items.map((item, index) => O`${index ? `,${gap()}` : ""}${item}`);
const id = () => ++ids;
const gap = () => (chance(0.9) ? " " : pick(["", "\n", " /* c */ ", " // c\n", "\r\n\t"]));
const end = () => (chance(0.9) ? ";\n" : pick([";", "\n", "; // c\n", " /* c\n */ "]));
/** @param {Context} context @param {Partial<Context>} [changes] @returns {Context} */
const deeper = (context, changes) => ({ ...context, depth: context.depth - 1, ...changes });
/** @param {Context} context @param {Partial<Context>} [changes] */
const inBlock = (context, changes) => deeper(context, { declared: new Set(), ...changes });

/** @param {Context} c @returns {Tree} */
function suspension(c) {
  const value = operand(deeper(c));
  return oneOf(
    c.canAwait && (() => E`(await${gap() || " "}${value})`),
    c.canAwait && (() => E`(await ${pick(["later", "later", "thenable", "log"])}(${value}))`),
    // Without parentheses, it ends where the code around it does. Before `**` it is invalid.
    c.canAwait && chance(0.5) && (() => E`await ${value}`),
    c.canAwait && chance(0.1) && (() => E`(await failing(${id()}))`),
    c.canYield && (() => E`(yield ${value})`),
    c.canYield && chance(0.5) && (() => E`(yield* ${iterable(deeper(c), c.canAwait)})`),
    c.canYield && chance(0.2) && (() => E`(yield)`),
  );
}

/** @param {Context} c @returns {Tree} */
function leaf(c) {
  return oneOf(
    () => E`${pick(NAMES)}`,
    () => E`${pick(NAMES)}`,
    () => E`log(${id()})`,
    () => E`${pick(["0", "1", "'s'", "null", "undefined", "true", "`l\n  m`"])}`,
    // Without its parentheses, acorn would misread the regular expression after some `yield`s.
    chance(0.1) && (() => E`${pick(["0b11", "0o17", "1_0", "'\\u{41}'", "(/a.b/su.test('a\\nb'))"])}`),
    c.privates && chance(0.5) && (() => E`${privateMember(c)}`),
    chance(0.3) && (() => E`${pick(["this", "new.target", ...(c.hasNoArguments ? [] : ["arguments.length", "arguments[0]"])])}`),
    c.hasSuper && chance(0.5) && (() => E`super.x`),
  );
}

/** Mostly of the right object. @param {Context} c @returns {Tree} */
function privateMember(c) {
  const owner = chance(0.7) ? "this" : pick(["self", "self", pick(NAMES), "(log(1), this)"]);
  return O`${owner}.${pick(c.privates ?? [])}`;
}

/** An expression that can stand beside any operator. @param {Context} c @returns {Tree} */
function operand(c) {
  if ((c.canAwait || c.canYield) && c.depth > -2 && chance(0.25)) return suspension(c);
  if (c.depth <= 0 || chance(0.25)) return leaf(c);
  const d = deeper(c);
  return oneOf(
    () => E`(${anyExpression(d)})`,
    () => E`(${anyExpression(d)})`,
    () => E`(${assignment(d)})`,
    () => E`log(${list(d)})`,
    () => chain(d),
    () => literal(d),
    () => E`${chance(0.5) ? "keep(" : `run(${id()}, `}${closure(d)})`,
  );
}

/** @param {Context} c @returns {Tree} */
function anyExpression(c) {
  const x = () => operand(c);
  return oneOf(
    x,
    () => E`${x()} ${pick(["+", "-", "*", "<", "===", "|", "**"])}${gap()}${x()}`,
    () => E`${x()} + ${x()} * ${x()} + ${x()}`,
    () => E`${x()} ${pick(["&&", "||", "??"])}${gap()}${x()}`,
    () => E`${x()} && ${x()} || !${x()}`,
    () => E`${x()} ?${gap() || " "}${x()} :${gap()}${anyExpression(deeper(c))}`,
    () => E`(${x()}, ${x()}${chance(0.5) ? O`, ${x()}` : ""})`,
    () => E`${pick(["!", "-", "typeof ", "void "])}${x()}`,
    () => assignment(c),
    c.canAwait && (() => E`await ${x()}`),
    c.canAwait && (() => E`${x()} + await ${x()} * ${x()}`),
    c.canYield && (() => E`yield ${x()}`),
    chance(0.3) && (() => E`delete ${chain({ ...c, privates: undefined })}`),
    c.privates && (() => E`${pick(c.privates ?? [])} in (${x()}, ${pick(["this", "self", "{}", "1"])})`),
    chance(0.3) && (() => closure(c)),
    chance(0.1) && (() => E`delete (${x()}, ${x()})`),
    chance(0.1) && (() => E`${classOf(deeper(c), "")}`),
    chance(0.2) && (() => E`more() && ${callOfName(deeper(c))}`),
  );
}

/** @param {Context} c @returns {Tree} */
function callOfName(c) {
  const name = pick(LEXICAL);
  const use = pick([
    O`${name}(${list(c)})`,
    O`new ${name}(${list(c)})`,
    O`${name}\`\${${operand(c)}}\``,
  ]);
  return E`(${name} = thing("t${id()}"), ${use})`;
}

/** @param {Context} c @returns {Tree} */
function assignment(c) {
  const operator = pick(["=", "=", "+=", "*=", "**=", "&&=", "||=", "??="]);
  return oneOf(
    () => E`${simpleTarget(c)} ${operator}${gap()}${anyExpression(deeper(c))}`,
    () => E`${pick(NAMES)} = ${anyExpression(deeper(c))}`,
    () => E`${pick(NAMES)}++`,
    chance(0.3) && (() => E`o = (${operand(deeper(c))}, thing("t${id()}"))`),
    (c.privates || c.hasSuper) && (() => (chance(0.5) ? E`${simpleTarget(c)}--` : E`++${simpleTarget(c)}`)),
    () => E`(${arrayPattern(c, assignee(c))} = ${iterable(c)})`,
    () => E`(${objectPattern(c, assignee(c))} = ${object(c)})`,
  );
}

/** Most likely an object. @param {Context} c @returns {Tree} */
function object(c) {
  const thing = E`thing("t${id()}")`;
  return oneOf(
    () => thing,
    () => E`o`,
    () => E`(${operand(c)}, ${thing})`,
    () => E`({ x: ${operand(c)}, y: 2 })`,
    c.canAwait && (() => E`(await ${thing})`),
  );
}

/** @param {Context} c @param {boolean} [mayBeAsync] @returns {Tree} */
function iterable(c, mayBeAsync) {
  // Against the standard, V8 closes a sync iterator whose `next` throws in an async loop.
  const items = () => E`items(${id() % 11 === 0 && mayBeAsync ? id() : ids})`;
  return oneOf(
    items,
    () => E`[${list(c)}]`,
    () => E`(${operand(c)}, ${items()})`,
    mayBeAsync && (() => E`stream(${id()})`),
    mayBeAsync && c.depth > 0 && (() => E`(async function* ${signature(c, true, true)})()`),
    c.depth > 0 && chance(0.3) && (() => E`(function* ${signature(c, false, true)})()`),
  );
}

// Engines differ in when, and how often, they convert a key that is an object.
/** @param {Context} c */
const key = (c) => O`[${chance(0.3) ? "'x'" : O`typeof ${operand(c)}`}]`;

/** @param {Context} c */
function list(c) {
  const d = deeper(c);
  return commas(some(3, () => (chance(0.12) ? O`...${iterable(d)}` : anyExpression(d))));
}

/** @param {Context} c @returns {Tree} */
function chain(c) {
  const optional = chance(0.4);
  const link = () => {
    const stop = optional && chance(0.5) ? "?." : "";
    return oneOf(
      () => O`${stop || "."}${optional && chance(0.3) ? "nil" : "x"}`,
      () => O`${stop}${key(c)}`,
      () => O`${stop}(${list(c)})`,
      () => O`${stop || "."}m(${list(c)})`,
      !optional && chance(0.3) && (() => O`\`a\${${operand(c)}}b\${${operand(c)}}\``),
    );
  };
  const base = oneOf(
    () => E`thing("t${id()}")`,
    () => E`o`,
    () => E`(${object(c)}, thing("t${id()}"))`,
    c.depth > 0 && (() => E`(${chain(deeper(c))})`),
    c.depth > 0 && chance(0.3) && (() => E`new (thing("k"))(${list(c)})`),
    c.hasSuper && (() => E`super${chance(0.5) ? ".m" : key(c)}`),
    c.privates && (() => E`${optional ? `${pick(["this", "null"])}?.${pick(c.privates ?? [])}` : privateMember(c)}`),
  );
  return E`${base}${some(3, link)}`;
}

/** @param {Context} c @returns {Tree} */
function literal(c) {
  const dataProperty = () =>
    oneOf(
      () => O`k${id()}: ${anyExpression(c)}`,
      () => O`[${operand(c)}]: ${operand(c)}`,
      () => O`${pick(NAMES)}`,
      () => O`...${object(c)}`,
      () => O`${chance(0.5) ? key(c) : "q"}: ${chance(0.7) ? closure(c) : classOf(deeper(c), "")}`,
      chance(0.3) && (() => O`p: ${operand(c)}`),
    );
  const property = () =>
    oneOf(
      ...Array.from({ length: 5 }, () => dataProperty),
      () => O`get p() { return ${pick(NAMES)}; }`,
      chance(0.3) && (() => O`${pick(["get p()", "set p(a)", O`get ${key(c)}()`])} { return log(a); }`),
    );
  const base = `__proto__: { x: 1, m: thing("m") }`;
  return oneOf(
    () => E`[${list(c)}]`,
    // V8 defines accessors last in a literal that starts with a spread.
    () => E`({ k: 0, ${commas(some(3, property))} })`,
    () => E`({ ${commas(some(3, dataProperty))} })`,
    () => E`\`\${${operand(c)}}\n  \${${operand(c)}}\``,
    () => E`run(${id()}, { ${base}, ${property()}, ${method(c, "m")}, ${property()} }.m)`,
    () => E`run(${id()}, (self = new ${classOf(c, pick(["", "", "d"]))}(${list(c)})).m, self)`,
  );
}

/** A field's value or a static block. @param {Context} c @returns {Context} */
const inInitialiser = (c) => ({
  ...inBlock(c, { labels: [], inLoop: false, inSwitch: false, hasSuper: true }),
  depth: Math.min(c.depth - 1, 1),
  canAwait: false,
  canYield: false,
  hasNoArguments: true,
});

/** @param {Context} c @param {string} name */
function privateDeclaration(c, name) {
  const prefix = chance(0.15) ? "static " : "";
  return oneOf(
    () => O`${prefix}${name} = ${chance(0.5) ? `thing("t${id()}")` : operand(inInitialiser(c))};`,
    () => O`${prefix}${method(deeper(c), name)}`,
    // V8 throws for a missing setter before it calls the getter, so this one logs nothing.
    () => O`${prefix}get ${name}() { return 1; }`,
    () => O`${prefix}get ${name}() { return log(${id()}); } ${prefix}set ${name}(a) { log(a); }`,
  );
}

/** @param {Context} c @param {boolean} isDerived */
function constructorOf(c, isDerived) {
  const d = { ...inInitialiser(c), hasNoArguments: false };
  const call = oneOf(
    () => O`super(${list(d)});`,
    () => O`log(super(...arguments));`,
    () => O`(() => super())();`,
    () => O`if (more()) super(1);`,
  );
  const before = chance(0.3) ? plainStatement(d) : "";
  return O`constructor(v) {\n${before}${isDerived ? call : ""}\n${statements(d)}}`;
}

/** @param {Context} c @param {string} name */
function classOf(c, name) {
  const own = chance(0.4) ? [...new Set(some(2, () => pick(["#p", "#q", "#r"])))] : [];
  const privates = [...own, ...(c.privates ?? [])];
  const outside = { ...c, strict: true };
  const d = { ...outside, privates: privates.length ? privates : undefined };
  const prefix = () => pick(["", "static "]);
  const member = () =>
    oneOf(
      () => O`${prefix()}${key(outside)} = log(${pick(NAMES)});`,
      () => O`${prefix()}${method(d, key(outside))}`,
      () => O`p${id()} = keep(${pick(["", "async "])}() => ${pick(NAMES)});`,
      () => O`${prefix()}p${id()} = ${anyExpression(inInitialiser(d))};`,
      () => O`${prefix()}get x() { return log(${pick(NAMES)}); }`,
      () => O`static { log(${pick(NAMES)}, ${operand(inInitialiser(d))}); }`,
    );
  const base = `class { constructor(...all) { log(new.target, all); } m() { return 1; } }`;
  const heritage = chance(0.5) ? O`extends (${operand(outside)}, ${base}) ` : "";
  const members = [
    ...own.map((each) => privateDeclaration(d, each)),
    ...some(2, member),
    ...(chance(0.3) ? [constructorOf(d, !!heritage)] : []),
  ];
  return O`class ${name} ${heritage}{ ${members} ${method(d, chance(0.8) ? "m" : "['m']")} }`;
}

/** @param {Context} c @returns {Tree} */
function simpleTarget(c) {
  if (c.privates && chance(0.4)) return T`${privateMember(c)}`;
  if (c.hasSuper && chance(0.1)) return T`super.y`;
  if (chance(0.5)) return T`${pick(NAMES)}`;
  return T`${chance(0.5) ? "o" : `thing("t${id()}")`}${chance(0.5) ? ".x" : key(deeper(c))}`;
}

/** Against the standard, V8 evaluates a member target before it rejects a value of null.
 * @param {Context} c @returns {(mayLackValue?: boolean) => Tree} */
const assignee = (c) => (mayLackValue) => (mayLackValue ? T`${pick(NAMES)}` : simpleTarget(c));

/** @param {Context} c @param {(mayLackValue?: boolean) => Tree} name @returns {Tree} */
function element(c, name) {
  const d = deeper(c);
  if (c.depth > 0 && chance(0.15)) return O`${arrayPattern(d, name)} = ${iterable(d)}`;
  if (c.depth > 0 && chance(0.1)) return O`${objectPattern(d, () => name(true))} = ${object(d)}`;
  return O`${name()}${chance(0.6) ? O` = ${chance(0.1) ? closure(d) : operand(d)}` : ""}`;
}

/** @param {Context} c @param {() => Tree} name */
function arrayPattern(c, name) {
  const elements = some(2, () => (chance(0.1) ? "" : element(c, name)));
  return T`[${commas(elements)}${chance(0.2) ? O`, ...${name()}` : ""}]`;
}

/** @param {Context} c @param {() => Tree} name */
function objectPattern(c, name) {
  const property = () => O`${chance(0.3) ? key(deeper(c)) : pick(["x", "z"])}: ${element(c, name)}`;
  return T`{ ${commas(some(2, property))}${chance(0.2) ? O`, ...${name()}` : ""} }`;
}

/** @param {Context} c @param {string[]} [names] */
function fresh(c, names = LEXICAL) {
  const name = pick(names.filter((each) => !c.declared.has(each))) ?? `n${id()}`;
  c.declared.add(name);
  return name;
}

/** @param {Context} c @param {string} keyword */
const binder = (c, keyword) => () => T`${keyword === "var" ? pick(["v", "w"]) : fresh(c)}`;

/** Parameters and a body. @param {Context} c @param {boolean} canAwait @param {boolean} canYield @returns {Tree} */
function signature(c, canAwait, canYield, { arrow = "", hasSuper = false } = {}) {
  const inner = inBlock(c, { labels: [], inLoop: false, inSwitch: false, hasSuper });
  if (!arrow) inner.hasNoArguments = false;
  const outside = { ...inner, depth: 0, canAwait: false, canYield: false };
  const isSimple = chance(0.7);
  const parameters = isSimple
    ? pick(["", "v", fresh(inner), `v, ${fresh(inner)}`])
    : oneOf(
        () => O`v, ${fresh(inner)} = ${chance(0.3) ? O`keep(() => ${pick(NAMES)})` : leaf(outside)}`,
        () => O`v, ${arrayPattern(outside, binder(inner, "let"))} = ${iterable(outside)}, w${pick(["", ","])}`,
        () => O`${objectPattern(outside, binder(inner, "let"))}, ${fresh(inner)} = ${operand(outside)}`,
        () => O`v, ...${chance(0.7) ? fresh(inner) : arrayPattern(outside, binder(inner, "let"))}`,
      );
  const strict = isSimple && chance(0.15);
  Object.assign(inner, { canAwait, canYield, strict: strict || c.strict });
  if (arrow && chance(0.4)) return O`(${parameters})${arrow} ${anyExpression(inner)}`;
  return O`(${parameters})${arrow} {${strict ? '"use strict";' : ""}\n${statements(inner)}}`;
}

const kindOf = () =>
  pick([
    [true, false],
    [true, false],
    [true, true],
    [false, true],
    [false, false],
  ]);

/** @param {Context} c @param {string} name */
function functionOf(c, name, [isAsync, isGenerator] = kindOf()) {
  const head = `${isAsync ? "async " : ""}function${isGenerator ? "*" : ""} ${name}`;
  return O`${head}${signature(c, isAsync, isGenerator)}`;
}

/** @param {Context} c @param {string | Tree} name */
function method(c, name, [isAsync, isGenerator] = kindOf()) {
  const head = `${isAsync ? "async " : ""}${isGenerator ? "*" : ""}`;
  return O`${head}${name}${signature(c, isAsync, isGenerator, { hasSuper: true })}`;
}

/** @param {Context} c @returns {Tree} */
function closure(c) {
  const isAsync = chance(0.5);
  const asArrow = { arrow: " =>", hasSuper: !!c.hasSuper };
  return oneOf(
    () => E`() => log(${pick(NAMES)}, ${pick(NAMES)}${pick(["", "", "++"])})`,
    () => E`function () { return ${pick(NAMES)}; }`,
    () => E`${isAsync ? "async " : ""}${signature(c, isAsync, false, asArrow)}`,
    () => E`${functionOf(c, pick(["", "", OWN_NAME]))}`,
  );
}

/** @param {Context} c @returns {Tree} */
function declaration(c, keyword = pick(["let", "let", "const", "const", "var"])) {
  const name = binder(c, keyword);
  const declarator = () =>
    oneOf(
      () => O`${name()} =${gap()}${anyExpression(deeper(c))}`,
      () => O`${name()} = ${operand(deeper(c))}`,
      keyword !== "const" && (() => O`${name()}`),
      chance(0.4) && (() => O`${arrayPattern(c, name)} = ${iterable(deeper(c))}`),
      chance(0.4) && (() => O`${objectPattern(c, name)} = ${object(deeper(c))}`),
      chance(0.2) && (() => O`{ ${name()} = ${operand(deeper(c))} } = {}`),
    );
  return O`${keyword} ${commas(some(2, declarator))}`;
}

/** @param {Context} c @returns {Tree} */
const block = (c) => O`{${gap()}${statements(inBlock(c))}}${gap()}`;

/** @param {Context} c @returns {Tree} */
const body = (c) => (chance(0.8) ? S`${block(c)}` : plainStatement(deeper(c)));

/** @param {Context} c @returns {Tree} */
function loop(c) {
  const label = chance(0.3) ? `l${id()}` : "";
  const labels = label ? [...c.labels, { name: label, isLoop: true }] : c.labels;
  const d = inBlock(c, { inLoop: true, labels });
  const test = () => (chance(0.5) ? "more()" : O`(${operand(d)}, more())`);
  const head = () => {
    const keyword = pick(["let", "const", "var", ""]);
    /** @type {(mayLackValue?: boolean) => Tree} */
    const name = keyword ? binder(d, keyword) : assignee(d);
    return O`${keyword} ${chance(0.2) ? pick([objectPattern, arrayPattern])(d, () => name(true)) : name()}`;
  };
  const counter = pick(LEXICAL);
  const text = oneOf(
    () => O`while (${test()}) ${body(d)}`,
    chance(0.3) && (() => O`for (${assignment(c)}; more(); ) ${body(d)}`),
    () => O`do ${body(d)} while (${test()})${end()}`,
    () => O`for (${declaration(d)}; ${test()}; ${anyExpression(d)}) ${body(d)}`,
    () => O`for (let ${counter} = 0; ${counter} < 2 && more(); ${counter}++) ${body(d)}`,
    () => O`for (${head()} of ${iterable(d)}) ${body(d)}`,
    () => O`for (${head()} in { p: ${operand(d)}, q: 2 }) ${body(d)}`,
    c.canAwait && (() => O`for await (${head()} of ${iterable(d, true)}) ${body(d)}`),
  );
  return S`${label && `${label}: `}${text}`;
}

/** @param {Context} c @returns {Tree} */
function jump(c) {
  const label = pick(c.labels);
  return oneOf(
    () => S`return ${anyExpression(c)}${end()}`,
    () => S`throw ${operand(c)}${end()}`,
    (c.inLoop || c.inSwitch) && (() => S`break${end()}`),
    c.inLoop && (() => S`continue${end()}`),
    label && (() => S`break ${label.name}${end()}`),
    label?.isLoop && (() => S`continue ${label.name}${end()}`),
  );
}

/** @param {Context} c @returns {Tree} */
function tryStatement(c) {
  const d = inBlock(c);
  const name = fresh(d);
  const parameter = pick([`(${name})`, `(${name})`, "", O`({ ${name} = ${operand(d)} })`]);
  const handler = O`catch ${parameter} { log(${name});\n${statements(d)}}`;
  const finalizer = () => O`finally ${block(c)}`;
  return S`try ${block(c)}${oneOf(
    () => handler,
    () => handler,
    finalizer,
    () => O`${handler} ${finalizer()}`,
  )}`;
}

/** Code that has an `o` of its own, and little else that uses it. @param {Context} c @returns {Tree} */
function withOwnObject(c) {
  const d = inBlock(c);
  const thing = () => `thing("t${id()}")`;
  const suspended = () => (c.canAwait ? O`await ${operand(d)}` : c.canYield ? O`yield ${operand(d)}` : operand(d));
  const code = oneOf(
    () => statements(d),
    () => plainStatement(d),
    () => S`o${pick([".x", "[typeof o]"])} ${pick(["=", "+=", "??="])} ${suspended()};`,
    () => S`var { z: v = o.x } = ${suspended()};`,
  );
  return oneOf(
    () => S`try { throw ${thing()}; } catch (o) { ${code} }\n`,
    () => S`{ ${pick(["let", "const"])} o = ${thing()}; ${code} }\n`,
    () => S`for (let o of [${thing()}, ${thing()}]) { ${code} }\n`,
  );
}

/** @param {Context} c @returns {Tree} */
function switchStatement(c) {
  const d = inBlock(c, { inSwitch: true });
  const value = () => (chance(0.5) ? pick(["0", "1"]) : O`(${operand(d)}, ${pick([0, 1])})`);
  const labels = some(3, () => O`case ${value()}`);
  if (chance(0.6)) labels[Math.floor(random() * labels.length)] = O`default`;
  return S`switch (${value()}) {\n${labels.map((label) => O`${label}:${gap()}${statements(d)}`)}}\n`;
}

/** A statement that declares nothing in the block around it. @param {Context} c @returns {Tree} */
function plainStatement(c) {
  const simple = () =>
    oneOf(
      () => S`log(${anyExpression(c)})${end()}`,
      () => S`log(${pick(NAMES)}, ${operand(c)})${end()}`,
      () => S`${pick(["0, ", "void ", "more() && "])}${operand(c)}${end()}`,
      () => S`${assignment(c)}${end()}`,
      () => S`keep(${closure(c)})${end()}`,
      chance(0.5) && (() => S`run(${id()}, ${pick(["f", "g", "a"])})${end()}`),
      chance(0.4) && (() => S`${declaration(c, "var")}${end()}`),
      chance(0.3) && (() => jump(c)),
      chance(0.5) && (() => S`if (more()) ${jump(c)}`),
      chance(0.3) && (() => S`more() && ${callOfName(deeper(c))}${end()}`),
      !c.hasNoArguments && chance(0.1) && (() => S`log(arguments[0] = ${operand(c)}, v)${end()}`),
    );
  if (c.depth <= 0 || chance(0.45)) return simple();
  const label = { name: `l${id()}`, isLoop: false };
  return oneOf(
    () => S`if (${anyExpression(deeper(c))}) ${body(c)}${chance(0.5) ? O` else ${body(c)}` : ""}`,
    () => loop(c),
    () => loop(c),
    () => tryStatement(c),
    () => withOwnObject(c),
    !c.strict &&
      chance(0.2) &&
      (() => S`if (${operand(c)}) function g() { return ${pick(NAMES)}; }\n`),
    () => S`try ${block(c)} catch (error) { log(error); }\n`,
    () => switchStatement(c),
    () => S`${label.name}: ${block({ ...c, labels: [...c.labels, label] })}`,
  );
}

/** @param {Context} c @returns {Tree[]} */
function statements(c) {
  const using = (/** @type {string} */ keyword, /** @type {string} */ method) =>
    S`${keyword} ${fresh(c)} = (${operand(deeper(c))}, resource(${id()}, "${method}"));\n`;
  const early = chance(caution * 0.7)
    ? some(2, () => S`let ${fresh(c)} = ${c.canAwait && chance(0.5) ? "await " : ""}${id()};\n`)
    : [];
  const rest = some(c.depth > 0 ? 5 : 2, () => {
    if (chance(caution * 0.7))
      return S`try { ${plainStatement(c)} } catch (error) { log(error); }\n`;
    if (chance(0.7)) return plainStatement(c);
    return oneOf(
      () => S`${declaration(c)}${end()}`,
      () => S`${declaration(c)}${end()}`,
      c.depth > 0 && (() => S`${functionOf(c, fresh(c, ["f", "g"]))}\n`),
      c.depth > 0 && chance(0.3) && (() => S`${classOf(deeper(c), `K${id()}`)}\n`),
      !c.inSwitch && c.canAwait && chance(0.2) && (() => using("await using", "asyncDispose")),
      !c.inSwitch && c.canAwait && chance(0.1) && (() => using("using", "dispose")),
    );
  });
  return [...early, ...rest];
}

/** @param {number} seed @returns {Tree} */
export function generate(seed) {
  startFrom(seed);
  ids = Math.floor(random() * 50);
  caution = pick([0.1, 0.5, 1]);
  /** @type {Context} */
  const top = {
    depth: pick([2, 3, 4, 4, 5]),
    labels: [],
    declared: new Set(),
    strict: chance(0.3),
  };
  const main = () => {
    const kind = pick([
      [true, false],
      [true, false],
      [true, true],
      [false, true],
      [false, false],
    ]);
    return S`run(${id()}, ${functionOf(top, "", kind)});\n`;
  };
  const variables = 'var a = 1, b = 2, c = 3, d = 4, v = 5, w = 6, f = 7, g = 8, o = thing("o"), self;\n';
  return O`${top.strict ? '"use strict";\n' : ""}${variables}${some(2, main)}`;
}
