// The pieces of syntax newer than ES5 that a target may lack.
#ifndef UNWAIT_TARGET_FEATURES_H
#define UNWAIT_TARGET_FEATURES_H

#include <stdint.h>

// In the order of the editions that brought them.
typedef enum {
  // Engines had this long before ES2015, and ES5 code tests for it.
  FEATURE_PROTO_KEYS,  // `{ __proto__: a }`
  // ES2015
  FEATURE_ARROWS,
  FEATURE_BLOCK_SCOPING,    // `let` and `const`
  FEATURE_BLOCK_FUNCTIONS,  // a function declaration that is local to a block or a `switch`
  FEATURE_CLASSES,
  FEATURE_COMPUTED_KEYS,   // in an object literal
  FEATURE_SHORTHAND,       // `{ a }` and `{ a() {} }`
  FEATURE_DUPLICATE_KEYS,  // those that ES5 refuses: in strict code, or beside an accessor
  FEATURE_OBJECT_SUPER,    // `super` in a method of an object literal
  FEATURE_DESTRUCTURING,
  FEATURE_PARAMETERS,  // defaults, and a rest parameter
  FEATURE_FOR_OF,
  FEATURE_SPREAD,  // in arrays, calls and `new`
  FEATURE_TEMPLATES,
  FEATURE_NEW_TARGET,
  FEATURE_GENERATORS,
  FEATURE_FUNCTION_NAMES,      // no syntax: `var f = function () {}` gives the function a name
  FEATURE_BINARY_OCTAL,        // `0b1`, `0o7`
  FEATURE_CODE_POINT_ESCAPES,  // `"\u{1F600}"`
  FEATURE_ASTRAL_NAMES,        // a name with `\u{...}`, or with a character past U+FFFF
  FEATURE_REGEX_STICKY,
  FEATURE_REGEX_UNICODE,
  FEATURE_MODULES,
  // ES2016
  FEATURE_EXPONENT,
  FEATURE_REST_PATTERNS,  // `var [...[a]] = b`, `function (...[a]) {}`
  // ES2017
  FEATURE_ASYNC_FUNCTIONS,
  FEATURE_TRAILING_COMMAS,  // after parameters and arguments
  // ES2018
  FEATURE_ASYNC_GENERATORS,   // and `for await`
  FEATURE_OBJECT_SPREAD,      // and rest
  FEATURE_TEMPLATE_REVISION,  // an escape that means nothing, in a tagged template
  FEATURE_REGEX_DOT_ALL,
  FEATURE_REGEX_NAMED_GROUPS,
  FEATURE_REGEX_PROPERTIES,
  FEATURE_REGEX_LOOKBEHIND,
  // ES2019
  FEATURE_OPTIONAL_CATCH,
  FEATURE_JSON_STRINGS,  // U+2028 or U+2029, unescaped in a string
  // ES2020
  FEATURE_OPTIONAL_CHAINS,
  FEATURE_COALESCE,
  FEATURE_BIGINT,
  FEATURE_DYNAMIC_IMPORT,
  FEATURE_IMPORT_META,
  FEATURE_EXPORTED_NAMESPACES,  // `export * as a`
  // ES2021
  FEATURE_LOGICAL_ASSIGNMENT,
  FEATURE_NUMERIC_SEPARATORS,
  // ES2022
  FEATURE_CLASS_FIELDS,     // public or private, static or not
  FEATURE_PRIVATE_METHODS,  // and accessors
  FEATURE_PRIVATE_IN,
  FEATURE_STATIC_BLOCKS,
  FEATURE_TOP_LEVEL_AWAIT,
  FEATURE_REGEX_INDICES,
  FEATURE_QUOTED_EXPORTS,  // `export { a as "b" }`, and the same in `import`
  // ES2023
  FEATURE_HASHBANG,
  // ES2024
  FEATURE_REGEX_SETS,
  // ES2025
  FEATURE_REGEX_MODIFIERS,
  FEATURE_REGEX_DUPLICATE_NAMES,
  FEATURE_IMPORT_ATTRIBUTES,
  // ES2026
  FEATURE_USING,
  // Only `esnext` has these.
  FEATURE_JSX,
  FEATURE_DECORATORS,  // and `accessor`
  FEATURE_COUNT
} Feature;

typedef uint64_t FeatureSet;

// The set that holds FEATURE_<name> alone.
#define FEATURE(name) ((FeatureSet)1 << FEATURE_##name)

#define ALL_FEATURES (((FeatureSet)1 << FEATURE_COUNT) - 1)

// These are the bundler's to remove, so lowering leaves them.
#define MODULE_FEATURES                                                                          \
  (FEATURE(MODULES) | FEATURE(DYNAMIC_IMPORT) | FEATURE(IMPORT_META) | FEATURE(QUOTED_EXPORTS) | \
   FEATURE(IMPORT_ATTRIBUTES))

// What is lowered without a target.
#define ASYNC_FEATURES (FEATURE(ASYNC_FUNCTIONS) | FEATURE(ASYNC_GENERATORS) | FEATURE(USING))

// `set` must not be empty.
static inline Feature first_feature(FeatureSet set) {
  return (Feature)__builtin_ctzll(set);
}

// What messages call it: "arrow functions", "`??`".
const char *feature_title(Feature feature);

#endif
