// Chooses the modules of core-js that a target needs, by the names that the code uses.
"use strict";

const NAME = /[A-Za-z_$][\w$]*/g;
const END_OF_KEY = /['"`]|\s*[:,}=]/y;

/** Their values come from syntax or from other calls, so the code need not name them. */
const UNNAMED_OWNERS = new Set(["array", "string", "number", "regexp", "function", "object", "iterator", "domcollections"]);
const ITERATES = /\b(Symbol|Promise|(Weak)?(Map|Set)|URL\w*|from\w*|entries|keys|values|of)\b|\.\.\./;
/** Syntax and the helpers use these without a name. */
const ITERATION = [
  ...["es.symbol", "es.symbol.iterator", "es.object.to-string"],
  ...["es.array.iterator", "es.string.iterator", "web.dom-collections.iterator"],
];
/** Their names are common, and each brings every method of iterators. */
const ITERATOR_STATICS = /^iterator\.(from|concat|zip)/;
const TYPED_ARRAY = /\b(Int|Uint|Float)\d+(Clamped)?Array\b/;

/** Stand for an edition or engine of which core-js knows nothing. */
const OLDEST = { ie: "9", android: "4.0", safari: "5.1", phantom: "1.9" };
const UNKNOWN_TO_CORE_JS = /^(es|duktape|mujs)/;

/** "flat-map" and "flatMap" become the same. @param {string} name */
const plain = (name) => name.replace(/[-_]/g, "").toLowerCase();

/** The type of a value is not known, so `.includes` counts for arrays and for strings.
 * @param {string} code */
function namesIn(code) {
  const [globals, members] = [new Set(), new Set()];
  for (const { 0: name, index } of code.matchAll(NAME)) {
    if (name.length < 2) continue;
    const isAfterDot = code[index - 1] === "." && code[index - 2] !== ".";
    // Without a dot it may be a key in a pattern, or a string that is used as one.
    END_OF_KEY.lastIndex = index + name.length;
    if (isAfterDot || END_OF_KEY.test(code)) members.add(plain(name));
    globals.add(name);
  }
  const constructors = new Set([...globals].filter((name) => /^[A-Z]/.test(name)).map(plain));
  if (TYPED_ARRAY.test(code)) constructors.add("typedarray");
  if (/Error\b/.test(code)) constructors.add("error");
  const functions = new Set([...globals].filter((name) => /^[a-z]/.test(name)).map(plain));
  return { constructors, functions, members };
}

/** All that the code may use, on any engine. @param {string} code */
function modulesUsedBy(code) {
  const { entries, modules } = /** @type {any} */ (require("core-js-compat"));
  const { constructors, functions, members } = namesIn(code);
  /** @param {string} owner @param {string} member */
  const usesMember = (owner, member) =>
    (constructors.has(owner) || (UNNAMED_OWNERS.has(owner) && !ITERATOR_STATICS.test(`${owner}.${member}`))) &&
    (members.has(member) || (owner === "typedarray" && constructors.has(member)));
  const used = new Set(ITERATES.test(code) ? ITERATION : []);

  // A module is named as in es.map, es.regexp.constructor, es.set.union.v2 or es.array.unscopables.flat.
  for (const module of /** @type {string[]} */ (modules)) {
    const [, owner, ...rest] = module.replace(/\.v\d$/, "").split(".").map(plain);
    const member = rest.at(-1) ?? "constructor";
    if (member === "constructor" ? constructors.has(owner) : usesMember(owner, member)) used.add(module);
  }
  // An entry also lists what its feature relies on. That of a constructor would bring every method.
  const paths = Object.keys(entries).map((path) => path.split("/"));
  const owners = new Set(paths.filter((parts) => parts.length > 3).map((parts) => parts[2]));
  for (const parts of paths) {
    const [, kind, owner, member, more] = parts;
    if (kind !== "stable" || !owner || more || /^(constructor|virtual)$/.test(member)) continue;
    const isUsed = member
      ? usesMember(plain(owner), plain(member))
      : !owners.has(owner) && /-|^(atob|btoa|self)$/.test(owner) && functions.has(plain(owner));
    if (isUsed) for (const module of entries[parts.join("/")]) used.add(module);
  }
  return used;
}

/** In the order in which they must load.
 * @param {string} code @param {string[]} target @param {string} version of core-js @returns {string[]} */
function choosePolyfills(code, target, version) {
  const compat = /** @type {any} */ (require("core-js-compat"));
  const needed = new Set(
    target.flatMap((item) => {
      const [, engine, release] = /^([a-z_]+)(.*)$/i.exec(item) ?? [];
      const targets = UNKNOWN_TO_CORE_JS.test(engine) || !release ? OLDEST : { [engine]: release };
      return compat({ targets, version, modules: "core-js/stable" }).list;
    }),
  );
  const used = modulesUsedBy(code);
  return compat.modules.filter((/** @type {string} */ name) => needed.has(name) && used.has(name));
}

module.exports = { choosePolyfills };
