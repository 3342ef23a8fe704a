// Writes engine_table.h: the version of each engine from which on it has each feature.
//
// Usage: node engines.mjs FOLDER
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** @typedef {Record<string, string | undefined>} Versions the first with a feature, by engine */

const require = createRequire(import.meta.url);
/** @type {Record<string, Versions>} A version counts only once the feature has no known bug. */
const plugins = require("@babel/compat-data/plugins");
/** @type {Record<string, Versions>} The same, but for a few bugs that are narrow. */
const withNarrowBugs = require("@babel/compat-data/plugin-bugfixes");

/** @param {string} name */
function plugin(name, table = plugins) {
  const versions = table[`transform-${name}`];
  if (!versions) throw new Error(`@babel/compat-data knows no transform-${name}`);
  return versions;
}

/** @param {string} version */
function packed(version) {
  const [major, minor = 0, patch = 0] = version.split(".").map(Number);
  return major * 2 ** 20 + minor * 2 ** 10 + patch;
}

/** The first version of `engine` that is known to be built on that `version` of `base`, or later.
 * @param {string} engine @param {string} base @param {string} version */
const builtOn = (engine, base, version) =>
  Object.values(plugins)
    .flatMap((row) => (packed(row[base] ?? "0") >= packed(version) ? (row[engine] ?? []) : []))
    .sort((a, b) => packed(a) - packed(b))[0];

const CHROMIUMS = ["edge", "opera", "opera_mobile", "samsung", "electron", "deno"];

/** For what Babel does not transform, and so has no data on.
 * @param {string} chrome @param {string} firefox @param {string} safari @param {string} node */
const firstIn = (chrome, firefox, safari, node) => ({
  ...Object.fromEntries(CHROMIUMS.map((name) => [name, builtOn(name, "chrome", chrome)])),
  edge: String(Math.max(Number(chrome), 79)),
  ios: builtOn("ios", "safari", safari),
  chrome,
  firefox,
  safari,
  node,
});

/** @type {Record<string, Versions>} by the name in features.h */
const features = {
  ARROWS: plugin("arrow-functions"),
  BLOCK_SCOPING: plugin("block-scoping"),
  BLOCK_FUNCTIONS: plugin("block-scoped-functions"),
  CLASSES: plugin("classes"),
  COMPUTED_KEYS: plugin("computed-properties"),
  SHORTHAND: plugin("shorthand-properties"),
  DUPLICATE_KEYS: plugin("duplicate-keys"),
  OBJECT_SUPER: plugin("object-super"),
  DESTRUCTURING: plugin("destructuring", withNarrowBugs),
  PARAMETERS: plugin("parameters", withNarrowBugs),
  FOR_OF: plugin("for-of"),
  SPREAD: plugin("spread"),
  TEMPLATES: plugin("template-literals"),
  NEW_TARGET: plugin("new-target"),
  GENERATORS: plugin("regenerator"),
  FUNCTION_NAMES: plugin("function-name"),
  BINARY_OCTAL: plugin("literals"),
  CODE_POINT_ESCAPES: plugin("unicode-escapes"),
  ASTRAL_NAMES: firstIn("58", "53", "14", "8"),
  REGEX_STICKY: plugin("sticky-regex"),
  REGEX_UNICODE: plugin("unicode-regex"),
  MODULES: { ...firstIn("61", "60", "10.1", "13.2"), edge: "16" },
  EXPONENT: plugin("exponentiation-operator"),
  REST_PATTERNS: { ...plugin("destructuring", withNarrowBugs), edge: "16", safari: "10.1", ios: "10.3" },
  ASYNC_FUNCTIONS: plugin("async-to-generator"),
  TRAILING_COMMAS: { ...firstIn("58", "52", "10", "8"), edge: "14" },
  ASYNC_GENERATORS: plugin("async-generator-functions"),
  OBJECT_SPREAD: plugin("object-rest-spread"),
  TEMPLATE_REVISION: firstIn("62", "53", "11", "8.10"),
  REGEX_DOT_ALL: plugin("dotall-regex"),
  REGEX_NAMED_GROUPS: plugin("named-capturing-groups-regex"),
  REGEX_PROPERTIES: plugin("unicode-property-regex"),
  REGEX_LOOKBEHIND: firstIn("62", "78", "16.4", "8.10"),
  OPTIONAL_CATCH: plugin("optional-catch-binding"),
  JSON_STRINGS: plugin("json-strings"),
  OPTIONAL_CHAINS: plugin("optional-chaining"),
  COALESCE: plugin("nullish-coalescing-operator"),
  BIGINT: firstIn("67", "68", "14", "10.4"),
  DYNAMIC_IMPORT: firstIn("63", "67", "11.1", "13.2"),
  IMPORT_META: firstIn("64", "62", "11.1", "13.2"),
  EXPORTED_NAMESPACES: plugin("export-namespace-from"),
  LOGICAL_ASSIGNMENT: plugin("logical-assignment-operators"),
  NUMERIC_SEPARATORS: plugin("numeric-separator"),
  CLASS_FIELDS: plugin("class-properties"),
  PRIVATE_METHODS: plugin("private-methods"),
  PRIVATE_IN: plugin("private-property-in-object"),
  STATIC_BLOCKS: plugin("class-static-block"),
  TOP_LEVEL_AWAIT: firstIn("89", "89", "15", "14.8"),
  REGEX_INDICES: firstIn("90", "88", "15", "16"),
  QUOTED_EXPORTS: firstIn("88", "87", "14.1", "16"),
  HASHBANG: firstIn("74", "67", "13.1", "0.1"),
  REGEX_SETS: plugin("unicode-sets-regex"),
  REGEX_MODIFIERS: plugin("regexp-modifiers"),
  REGEX_DUPLICATE_NAMES: plugin("duplicate-named-capturing-groups-regex"),
  IMPORT_ATTRIBUTES: firstIn("123", "138", "17.2", "20.10"),
  USING: plugin("explicit-resource-management"),
};

// What each has in that version and its default mode. tests/lowering/old_engines.test.mjs tries it.
const embedded = {
  duktape: { version: "2.7", has: "DUPLICATE_KEYS BINARY_OCTAL CODE_POINT_ESCAPES EXPONENT" },
  mujs: { version: "1.3", has: "" },
  rhino: { version: "1.7.14", has: "JSON_STRINGS NUMERIC_SEPARATORS" },
  // It has computed keys, templates and `?.` too, but evaluates them in the wrong order or way.
  hermes: {
    version: "0.12",
    has: `ARROWS SHORTHAND DUPLICATE_KEYS DESTRUCTURING FOR_OF SPREAD
      NEW_TARGET GENERATORS FUNCTION_NAMES BINARY_OCTAL CODE_POINT_ESCAPES ASTRAL_NAMES REGEX_STICKY
      REGEX_UNICODE EXPONENT REST_PATTERNS TRAILING_COMMAS OBJECT_SPREAD
      REGEX_DOT_ALL REGEX_LOOKBEHIND OPTIONAL_CATCH JSON_STRINGS COALESCE BIGINT
      LOGICAL_ASSIGNMENT NUMERIC_SEPARATORS`,
  },
};

/** @param {string} name @param {string} version @param {[string, string | undefined][]} firsts */
function row(name, version, firsts) {
  // Only on Duktape is it missing while `Object.setPrototypeOf` can stand for it.
  if (name !== "duktape") firsts.push(["PROTO_KEYS", "0.0.1"]);
  const since = firsts.flatMap(([feature, first]) =>
    first ? `[FEATURE_${feature}] = ${packed(first)}` : [],
  );
  return `  {"${name}", ${packed(version)}, {${since.join(", ") || 0}}},`;
}

// Android's browser has had Chrome's version since 37, and had none of these features before.
const names = [...CHROMIUMS, "android", "chrome", "firefox", "ie", "ios", "node", "phantom", "safari"];
const rows = [
  ...names.sort().map((name) => {
    const column = name === "android" ? "chrome" : name;
    const firsts = Object.entries(features);
    return row(name, "0", firsts.map(([feature, versions]) => [feature, versions[column]]));
  }),
  ...Object.entries(embedded).map(([name, { version, has }]) =>
    row(name, version, (has.match(/\w+/g) ?? []).map((feature) => [feature, version])),
  ),
];

writeFileSync(
  join(process.argv[2], "engine_table.h"),
  `// Generated by src/target/engines.mjs.
#include "target/features.h"

enum { MAX_MAJOR_VERSION = 4095, MAX_MINOR_VERSION = 1023 };
#define VERSION(major, minor, patch) ((uint32_t)(major) << 20 | (minor) << 10 | (patch))

typedef struct {
  char name[16];                  // "" ends the table
  uint32_t default_version;       // 0 if a target must give one
  uint32_t since[FEATURE_COUNT];  // 0 if no version has it
} Engine;

static const Engine ENGINES[] = {
${rows.join("\n")}
  {"", 0, {0}},
};
`,
);
