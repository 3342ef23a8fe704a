// A minifier that renames properties must be told of those that we turn into strings.
#ifndef UNWAIT_LOWER_MANGLING_H
#define UNWAIT_LOWER_MANGLING_H

#include "base/slice.h"

// What goes before the string for the property `name`. Only names that are marked as internal, by
// a `_` or `$` at either end, get the comment that esbuild and terser look for.
static inline const char *key_annotation(Slice name) {
  bool is_internal = strchr("_$", name.data[0]) || strchr("_$", name.data[name.length - 1]);
  return is_internal ? "/* @__KEY__ */ " : "";
}

#endif
