// What each kind of object shows in `inspect`, besides its own properties.
const core = require("binding:core");
const { classOf, iteratorSource } = require("binding:objects");
const { counted } = require("internal/inspect/text");
const types = require("util/types");

const PLAIN = classOf({});

/**
 * @typedef {InstanceType<typeof import("internal/inspect").Printer>} Printer
 *
 * @typedef {object} Shape
 * @property {string} [label] stands for the object, alone or before its properties
 * @property {string} [style] the label's, when it stands alone
 * @property {string} [prefix] stands before the brackets, and those are always printed
 * @property {boolean} [isList] square brackets; short entries go into columns
 * @property {() => string[]} [contents] the entries before the properties, unless there are none
 * @property {PropertyKey[]} [keys] the properties, if not the usual ones
 *
 * @typedef {object} Names
 * @property {string | null} maker the constructor's name; null without a prototype
 * @property {string} tag Symbol.toStringTag, where it adds to that
 */

/** `Map(2)`, `Foo [tag]` or `[Object: null prototype]`. @param {Names} names */
function title({ maker, tag }, kind = "Object", size = "") {
  if (maker !== null) return `${maker}${size}${tag && ` [${tag}]`}`;
  return `[${kind}${size}: null prototype]${tag && tag !== kind ? ` [${tag}]` : ""}`;
}

/** @param {PropertyKey} key */
const isIndex = (key) =>
  typeof key === "string" && /^(0|[1-9]\d*)$/.test(key) && +key < 2 ** 32 - 1;

/** The keys after the indices, which come first. @param {PropertyKey[]} keys */
const withoutIndices = (keys) => keys.slice(keys.findLastIndex(isIndex) + 1);

/** @param {string[]} entries @param {number} rest */
const andMore = (entries, rest) =>
  rest > 0 ? [...entries, `... ${counted(rest, "more item")}`] : entries;

/** @param {Printer} printer @param {unknown[]} array @param {PropertyKey[]} keys */
function arrayEntries(printer, array, keys) {
  const entries = [];
  let index = 0;
  while (index < array.length && entries.length < printer.maxArrayLength) {
    if (Object.hasOwn(array, index)) {
      entries.push(printer.propertyValue(array, index++));
      continue;
    }
    const next = Number(keys.find((key) => isIndex(key) && Number(key) > index) ?? array.length);
    entries.push(printer.stylize(`<${counted(next - index, "empty item")}>`, "undefined"));
    index = next;
  }
  return andMore(entries, array.length - index);
}

/**
 * @param {Printer} printer @param {Iterable<any>} items @param {number} size
 * @param {(item: any) => string} show
 */
function listed(printer, items, size, show = (item) => printer.nested(item)) {
  if (size === 0) return undefined;
  return () => {
    const entries = [];
    for (const item of items) {
      if (entries.length >= printer.maxArrayLength) break;
      entries.push(show(item));
    }
    return andMore(entries, size - entries.length);
  };
}

/** @param {Printer} printer @param {unknown[]} array @param {Names} names @returns {Shape} */
function arrayShape(printer, array, names) {
  const keys = printer.keysOf(array);
  const isPlain = names.maker === "Array" && !names.tag;
  return {
    prefix: isPlain ? "" : title(names, "Array", `(${array.length})`),
    isList: true,
    contents: array.length > 0 ? () => arrayEntries(printer, array, keys) : undefined,
    keys: withoutIndices(keys),
  };
}

/** @param {Printer} printer @param {any} collection @param {Names} names @returns {Shape} */
function collectionShape(printer, collection, names) {
  const isMap = types.isMap(collection);
  const { prototype } = isMap ? Map : Set;
  const size = Reflect.get(prototype, "size", collection);
  const items = Reflect.apply(prototype[Symbol.iterator], collection, []);
  const showPair = (/** @type {unknown[]} */ [key, value]) =>
    `${printer.nested(key)} => ${printer.nested(value)}`;
  return {
    prefix: title(names, isMap ? "Map" : "Set", `(${size})`),
    contents: listed(printer, items, size, isMap ? showPair : undefined),
  };
}

/** @param {Printer} printer */
const unknownItems = (printer) => () => [printer.stylize("<items unknown>", "special")];

/** @param {Printer} printer @param {object} iterator @returns {Shape} */
function iteratorShape(printer, iterator) {
  const kind = types.isMapIterator(iterator) ? "Map" : "Set";
  const source = iteratorSource(iterator);
  if (!source) return { prefix: `[${kind} Iterator]`, contents: unknownItems(printer) };
  const [collection, method] = source;
  const items = collection ? [...collection[method]()] : [];
  return {
    prefix: `[${kind} ${method === "entries" ? "Entries" : "Iterator"}]`,
    contents: listed(printer, items, items.length) ?? (() => []),
  };
}

/** @param {any} value @param {Names} names */
function functionLabel(value, { maker, tag }) {
  const name = typeof value.name === "string" ? value.name : "";
  const suffix = tag && ` [${tag}]`;
  if (/^class\b(?!\s*\()/.test(Function.prototype.toString.call(value))) {
    const parent = Object.getPrototypeOf(value)?.name;
    return `[class ${name || "(anonymous)"}${suffix}${parent ? ` extends ${parent}` : ""}]`;
  }
  const async = types.isAsyncFunction(value) ? "Async" : "";
  const kind = `${async}${types.isGeneratorFunction(value) ? "Generator" : ""}Function`;
  const orphan = maker === null ? " (null prototype)" : "";
  const subclass = maker === null || maker === kind ? "" : ` ${maker}`;
  return `[${kind}${orphan}${name ? `: ${name}` : " (anonymous)"}]${subclass}${suffix}`;
}

/** Puts the class of an error into a stack that starts with an inherited name.
 * @param {string} stack @param {string} name @param {Names} names */
function withClassName(stack, name, names) {
  const className = title(names, "Error");
  const startsWithName = stack.startsWith(name) && /^(:|\n|$)/.test(stack.slice(name.length));
  if (!name.endsWith("Error") || !startsWithName) return stack;
  const shown = className.includes(name) ? className : `${className} [${name}]`;
  return shown + stack.slice(name.length);
}

/** @param {Printer} printer @param {any} error @param {Names} names @returns {Shape} */
function errorShape(printer, error, names) {
  core.restack(error);
  const stack = error.stack ? String(error.stack) : Error.prototype.toString.call(error);
  const isInStack = (/** @type {PropertyKey} */ key) =>
    (key === "name" || key === "message" || key === "stack") && stack.includes(error[key]);
  const keys = printer.keysOf(error).filter((key) => !isInStack(key));
  if ("cause" in error && !keys.includes("cause")) keys.push("cause");
  if (Array.isArray(error.errors) && !keys.includes("errors")) keys.push("errors");
  const text = withClassName(stack, String(error.name ?? "Error"), names);
  return { label: printer.indented(text.includes("\n    at") ? text : `[${text}]`), keys };
}

/** @param {Printer} printer @param {object} box @param {Names} names @returns {Shape} */
function boxShape(printer, box, { maker }) {
  const type = [Number, String, Boolean, BigInt, Symbol].find((candidate) =>
    Reflect.get(types, `is${candidate.name}Object`)(box),
  );
  const primitive = Reflect.apply(/** @type {Function} */ (type).prototype.valueOf, box, []);
  const subclass = maker === type?.name ? "" : ` (${maker ?? "null prototype"})`;
  const text = printer.primitive(primitive, String);
  return {
    label: `[${type?.name}${subclass}: ${text}]`,
    style: typeof primitive,
    keys: withoutIndices(printer.keysOf(box)),
  };
}

/** @param {Printer} printer @param {ArrayBuffer} buffer */
function bufferContents(printer, buffer) {
  const shown = new Uint8Array(buffer, 0, Math.min(buffer.byteLength, printer.maxArrayLength));
  const pairs = Array.from(shown, (byte) => byte.toString(16).padStart(2, "0"));
  const rest = buffer.byteLength - shown.length;
  if (rest > 0) pairs.push(`... ${counted(rest, "more byte")}`);
  return [`${printer.stylize("[Uint8Contents]", "special")}: <${pairs.join(" ")}>`];
}

/** @param {Printer} printer @param {[string, unknown]} settlement */
function promiseContents(printer, [state, value]) {
  if (state === "pending") return [printer.stylize("<pending>", "special")];
  const mark = state === "rejected" ? `${printer.stylize("<rejected>", "special")} ` : "";
  return [mark + printer.nested(value)];
}

/** @param {Printer} printer @param {any} value @param {Names} names @returns {Shape} */
function shapeOf(printer, value, names) {
  /** @param {string} kind @param {string} text @param {string} style */
  const labelled = (kind, text, style) => {
    const className = title(names, kind);
    return { label: className === kind ? text : `${className} ${text}`, style };
  };
  /** @param {...string} keys */
  const fields = (...keys) => keys.map((key) => `${key}: ${printer.nested(value[key])}`);

  if (names.maker === "Object" && !names.tag && classOf(value) === PLAIN) return {};
  if (Array.isArray(value)) return arrayShape(printer, value, names);
  if (typeof value === "function") return { label: functionLabel(value, names), style: "special" };
  if (types.isMap(value) || types.isSet(value)) return collectionShape(printer, value, names);
  if (types.isNativeError(value) || value instanceof Error)
    return errorShape(printer, value, names);
  if (types.isTypedArray(value)) {
    const prefix = title(names, value[Symbol.toStringTag], `(${value.length})`);
    const keys = withoutIndices(printer.keysOf(value));
    return { prefix, isList: true, contents: listed(printer, value, value.length), keys };
  }
  if (types.isArgumentsObject(value)) return { prefix: "[Arguments]" };
  if (types.isMapIterator(value) || types.isSetIterator(value))
    return iteratorShape(printer, value);
  if (types.isBoxedPrimitive(value)) return boxShape(printer, value, names);
  if (types.isRegExp(value)) return labelled("RegExp", String(new RegExp(value)), "regexp");
  if (types.isDate(value)) {
    return labelled("Date", new Date(value).toJSON() ?? "Invalid Date", "date");
  }
  const prefix = title(names, types.isModuleNamespaceObject(value) ? "Module" : "Object");
  const settlement = core.promiseState(value);
  if (settlement) return { prefix, contents: () => promiseContents(printer, settlement) };
  if (types.isAnyArrayBuffer(value)) {
    return { prefix, contents: () => [...bufferContents(printer, value), ...fields("byteLength")] };
  }
  if (types.isDataView(value)) {
    return { prefix, contents: () => fields("byteLength", "byteOffset", "buffer") };
  }
  if (types.isWeakMap(value) || types.isWeakSet(value)) {
    return { prefix, contents: unknownItems(printer) };
  }
  return { prefix: prefix === "Object" ? "" : prefix };
}

module.exports = { shapeOf, title };
