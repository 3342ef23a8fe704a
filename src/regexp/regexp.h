// Rewrites a regular expression for engines that lack some of its features.
#ifndef UNWAIT_REGEXP_REGEXP_H
#define UNWAIT_REGEXP_REGEXP_H

#include "base/slice.h"
#include "target/features.h"

typedef struct {
  Slice pattern, flags;
} Regexp;

// Splits `/pattern/flags`.
Regexp split_regexp(Slice literal);

// What `regexp` uses. This is a quick look, which does not validate it.
FeatureSet regexp_features(Arena *arena, Regexp regexp);

typedef struct {
  Regexp regexp;
  const char *fault;  // why there is no result, or NULL
  uint32_t fault_at;  // in the pattern
} RewrittenRegexp;

// An expression that matches the same without `lacking`, which must have been through
// accept_target(). It keeps the text of each part whose meaning stays. The flags must be valid.
//
// Lookbehind, `y` and `d` remain, since nothing can stand for them. So do the names of groups, for
// a helper to take out at run time, though without escapes, and no `\k` refers to them any more.
RewrittenRegexp rewrite_regexp(Arena *arena, Regexp regexp, FeatureSet lacking);

#endif
