// Parts of the language that the engine lacks, or that must lower code. engine/language.c installs
// them, and this module is loaded when one is first called.
const engine = require("binding:loader");

const EVAL_NAME = "<eval>";

/** What `eval` is given in place of its argument. @param {unknown} source */
function lower(source) {
  if (typeof source !== "string") return source;
  return engine.lower({ name: EVAL_NAME, source, type: engine.SCRIPT, evaluated: true }).code;
}

// Written here, the name would be lowered.
const engineEval = engine.evaluate("eval", "");

/** Indirect `eval`. */
const evaluate = { eval: (/** @type {unknown} */ source) => engineEval(lower(source)) }.eval;

/** What lowered code reads in place of `eval`, other than to call it directly. @param {unknown} value */
function indirect(value) {
  return value === engineEval ? evaluate : value;
}

/** A page's timer may be given code. @param {unknown} source */
function evaluateLater(source) {
  const text = `${source}`;
  return () => evaluate(text);
}

/**
 * @param {string} keyword
 * @param {unknown[]} parts the parameters, and then the body
 * @param {any} newTarget
 */
function construct(keyword, parts, newTarget) {
  const texts = parts.map((part) => `${part}`);
  const source = `(${keyword} anonymous(${texts.slice(0, -1)}\n) {\n${texts.at(-1) ?? ""}\n})`;
  const result = evaluate(source);
  const prototype = newTarget?.prototype;
  return Object(prototype) === prototype ? Object.setPrototypeOf(result, prototype) : result;
}

/** @param {string} keyword */
function maker(keyword) {
  return /** @this {unknown} */ function (/** @type {unknown[]} */ ...parts) {
    return construct(keyword, parts, this);
  };
}

/** @param {symbol} key */
function nameFromSymbol({ description }) {
  return description === undefined ? "" : `[${description}]`;
}

/** @this {Iterator<unknown>} */
function closeIterator() {
  this.return?.();
}

/** @this {AsyncIterator<unknown>} */
async function closeAsyncIterator() {
  const close = this.return;
  if (close != null) await Reflect.apply(close, this, []);
}

/** @param {any} value */
function isConstructor(value) {
  try {
    return Boolean(Reflect.construct(new Proxy(value, { construct: () => ({}) }), []));
  } catch {
    return false;
  }
}

/** @param {object} object @param {number} index @param {unknown} value */
function defineItem(object, index, value) {
  Object.defineProperty(object, index, {
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
}

/** An iterable that does not look the method up again. @param {any} items @param {symbol} key */
function pinIterable(items, key) {
  const method = items[key];
  if (method == null) return undefined;
  if (typeof method !== "function") throw new TypeError(`${key.description} is not a function`);
  return /** @type {any} */ ({ __proto__: null, [key]: () => Reflect.apply(method, items, []) });
}

/** @this {any} @param {any} items @param {unknown} [map] @param {unknown} [self] */
async function fromAsync(items, map, self) {
  if (map !== undefined && typeof map !== "function")
    throw new TypeError("the mapper is not a function");
  const Result = isConstructor(this) ? this : Array;
  const iterable = pinIterable(items, Symbol.asyncIterator) ?? pinIterable(items, Symbol.iterator);
  const arrayLike = Object(items);
  const length = iterable
    ? 0
    : Math.min(Math.max(Math.trunc(+arrayLike.length) || 0, 0), Number.MAX_SAFE_INTEGER);
  const result = iterable ? new Result() : new Result(length);
  let index = 0;
  if (iterable) {
    for await (const item of iterable) {
      defineItem(result, index, map ? await Reflect.apply(map, self, [item, index]) : item);
      index++;
    }
  }
  for (; index < length; index++) {
    const item = await arrayLike[index];
    defineItem(result, index, map ? await Reflect.apply(map, self, [item, index]) : item);
  }
  result.length = index;
  return result;
}

module.exports = {
  lower,
  evaluate,
  indirect,
  evaluateLater,
  makeFunction: maker("function"),
  makeAsyncFunction: maker("async function"),
  makeAsyncGenerator: maker("async function*"),
  nameFromSymbol,
  closeIterator,
  closeAsyncIterator,
  fromAsync,
};
