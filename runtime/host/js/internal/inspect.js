// `util.inspect`: any value as Node prints it.
const { proxyTarget } = require("binding:objects");
const { INSPECT } = require("internal/classes");
const { enclose, intoRows } = require("internal/inspect/layout");
const { shapeOf, title } = require("internal/inspect/shapes");
const { colour, counted, escape, quote } = require("internal/inspect/text");
const { isProxy } = require("util/types");

const DEFAULTS = {
  showHidden: false,
  depth: /** @type {number | null} */ (2),
  colors: false,
  customInspect: true,
  maxArrayLength: /** @type {number | null} */ (100),
  maxStringLength: /** @type {number | null} */ (10000),
  breakLength: 80,
  compact: /** @type {number | boolean} */ (3),
  sorted: /** @type {boolean | ((a: string, b: string) => number)} */ (false),
  getters: false,
};

/** @typedef {Partial<typeof DEFAULTS>} Options */

/** The name of the nearest constructor that `value` is an instance of.
 * @param {object} value @returns {string | null} */
function makerOf(value) {
  for (let holder = value; holder !== null; holder = Object.getPrototypeOf(holder)) {
    const maker = Object.getOwnPropertyDescriptor(holder, "constructor")?.value;
    const isMaker = typeof maker === "function" && maker.name && maker.prototype;
    if (isMaker && Object.prototype.isPrototypeOf.call(maker.prototype, value)) {
      return String(maker.name);
    }
  }
  const prototype = Object.getPrototypeOf(value);
  return prototype && `Object <${inspect(prototype, { depth: -1, customInspect: false })}>`;
}

/** @param {any} value */
function namesOf(value) {
  const maker = makerOf(value);
  const tag = value[Symbol.toStringTag];
  const isListed = Object.prototype.propertyIsEnumerable.call(value, Symbol.toStringTag);
  return { maker, tag: typeof tag === "string" && tag !== maker && !isListed ? tag : "" };
}

/** One call of `inspect`. */
class Printer {
  indent = 0;
  /** The objects being printed, outermost first. @type {object[]} */
  #path = [];
  /** Those of them that turned up inside themselves. @type {object[]} */
  #circular = [];
  /** The level of the object that was opened last. */
  #lastLevel = 0;

  /** @param {Options} [options] */
  constructor(options) {
    this.options = { ...DEFAULTS, ...options };
    const { colors, compact, breakLength, maxArrayLength } = this.options;
    this.stylize = colors ? colour : (/** @type {string} */ text, _style = "") => text;
    this.compact = compact === true ? Infinity : Number(compact);
    this.breakLength = breakLength;
    this.maxArrayLength = maxArrayLength ?? Infinity;
  }

  /** @param {any} value @returns {string} */
  print(value) {
    if (Object(value) !== value) return this.primitive(value);
    const target = isProxy(value) ? proxyTarget(value) : value;
    if (target === null) return this.stylize("<Revoked Proxy>", "special");
    const custom = this.#customText(target, value);
    if (custom !== undefined) return custom;
    if (!this.#path.includes(target)) return this.#object(target);
    if (!this.#circular.includes(target)) this.#circular.push(target);
    return this.stylize(`[Circular *${this.#circular.indexOf(target) + 1}]`, "special");
  }

  /** @param {unknown} value */
  nested(value) {
    this.indent += 2;
    const text = this.print(value);
    this.indent -= 2;
    return text;
  }

  /** @param {string} text */
  indented(text) {
    return text.replaceAll("\n", `\n${" ".repeat(this.indent)}`);
  }

  /** @param {unknown} value @param {(text: string, style: string) => string} stylize */
  primitive(value, stylize = this.stylize) {
    if (typeof value === "string") return this.#string(value, stylize);
    const text = Object.is(value, -0) ? "-0" : String(value);
    if (value === null) return stylize(text, "null");
    return stylize(typeof value === "bigint" ? `${text}n` : text, typeof value);
  }

  /** @param {string} whole @param {(text: string, style: string) => string} stylize */
  #string(whole, stylize) {
    const text = whole.slice(0, this.options.maxStringLength ?? Infinity);
    const rest = whole.length - text.length;
    const isLong = text.length > Math.max(16, this.breakLength - this.indent - 4);
    const lines = isLong && this.compact < Infinity ? text.split(/(?<=\n)/) : [text];
    const quoted = lines.map((line) => stylize(quote(line), "string")).join(" +\n  ");
    return this.indented(quoted) + (rest > 0 ? `... ${counted(rest, "more character")}` : "");
  }

  /** @param {any} target @param {object} receiver */
  #customText(target, receiver) {
    const method = this.options.customInspect && target[INSPECT];
    if (typeof method !== "function" || method === inspect) return undefined;
    if (target.constructor?.prototype === target) return undefined;
    const depth = this.options.depth === null ? null : this.options.depth - this.#path.length;
    const options = { ...this.options, depth, stylize: this.stylize };
    const result = method.call(receiver, depth, options, inspect);
    if (result === receiver) return undefined;
    return typeof result === "object" ? this.print(result) : this.indented(String(result));
  }

  /** @param {object} value @returns {PropertyKey[]} */
  keysOf(value) {
    if (this.options.showHidden) return Reflect.ownKeys(value);
    const symbols = Object.getOwnPropertySymbols(value).filter((symbol) =>
      Object.prototype.propertyIsEnumerable.call(value, symbol),
    );
    return symbols.length > 0 ? [...Object.keys(value), ...symbols] : Object.keys(value);
  }

  /** @param {any} object @param {PropertyKey} key */
  propertyValue(object, key) {
    const { get, set, value } = Object.getOwnPropertyDescriptor(object, key) ?? {
      value: object[key],
    };
    if (!get && !set) return this.nested(value);
    const kind = [get && "Getter", set && "Setter"].filter(Boolean).join("/");
    if (!get || !this.options.getters) return this.stylize(`[${kind}]`, "special");
    try {
      const got = get.call(object);
      const text = this.nested(got);
      return got && typeof got === "object" ? `[${kind}] ${text}` : `[${kind}: ${text}]`;
    } catch (error) {
      return `[${kind}: <Inspection threw (${Object(error).message})>]`;
    }
  }

  /** @param {object} object @param {PropertyKey} key */
  #keyText(object, key) {
    const name = String(key);
    if (typeof key === "symbol") return `[${this.stylize(escape(name), "symbol")}]`;
    if (key === "__proto__") return "['__proto__']";
    if (Object.getOwnPropertyDescriptor(object, key)?.enumerable === false) {
      return `[${escape(name)}]`;
    }
    return /^[a-zA-Z_]\w*$/.test(name) ? name : this.stylize(quote(name), "string");
  }

  /** @param {any} value */
  #object(value) {
    const names = namesOf(value);
    const shape = shapeOf(this, value, names);
    const { prefix, isList, contents, keys = this.keysOf(value) } = shape;
    const open = `${prefix ? `${prefix} ` : ""}${isList ? "[" : "{"}`;
    const close = isList ? "]" : "}";
    if (!contents && keys.length === 0)
      return shape.label ? this.stylize(shape.label, shape.style ?? "") : open + close;

    const level = this.#path.length;
    if (level > (this.options.depth ?? Infinity)) {
      const name = title(names, isList ? "Array" : "Object");
      return this.stylize(names.maker === null ? name : `[${name}]`, "special");
    }
    this.#lastLevel = this.#path.push(value) - 1;
    let entries = contents?.() ?? [];
    for (const key of keys) {
      entries.push(`${this.#keyText(value, key)}: ${this.propertyValue(value, key)}`);
    }
    this.#path.pop();

    const { sorted } = this.options;
    if (sorted && !isList) entries.sort(sorted === true ? undefined : sorted);
    const count = entries.length;
    if (isList && count > 6 && this.compact >= 1 && this.compact < Infinity) {
      entries = this.#rows(value, entries);
    }
    const mayShareLine = entries.length === count && this.#lastLevel - level < this.compact;
    return enclose(
      this.#withReference(value, shape.label),
      open,
      entries,
      close,
      mayShareLine,
      this,
    );
  }

  /** @param {ArrayLike<unknown>} list @param {string[]} entries */
  #rows(list, entries) {
    const isNumeric = entries.every((_, i) => ["number", "bigint"].includes(typeof list[i]));
    const isCut = entries.length > this.maxArrayLength;
    return intoRows(entries, entries.length - Number(isCut), isNumeric, this);
  }

  /** @param {object} value */
  #withReference(value, label = "") {
    const number = this.#circular.indexOf(value) + 1;
    if (number === 0) return label;
    return this.stylize(`<ref *${number}>`, "special") + (label && ` ${label}`);
  }
}

/**
 * Also takes the old form, `inspect(value, showHidden, depth, colors)`.
 * @param {unknown} value @param {Options | boolean} [options]
 * @param {number | null} [depth] @param {boolean} [colors] @returns {string}
 */
function inspect(value, options, depth = DEFAULTS.depth, colors = DEFAULTS.colors) {
  if (typeof options === "boolean") options = { showHidden: options };
  return new Printer({ depth, colors, ...options }).print(value);
}

inspect.custom = INSPECT;
Object.defineProperty(inspect, "defaultOptions", {
  get: () => DEFAULTS,
  set(options) {
    Object.assign(DEFAULTS, options);
  },
});

module.exports = { Printer, inspect };
