// The binder's table of the names that variables have.
#ifndef UNWAIT_BIND_NAMES_H
#define UNWAIT_BIND_NAMES_H

#include "base/simd.h"
#include "bind/scopes.h"

typedef struct Name {
  uint64_t head[2];  // its first LANES bytes, then zeroes: all that most comparisons need
  Slice text;
  Reference *waiting;  // the latest first; until it is claimed, its `closure` is the innermost
  Binding *latest;
  Offsets places;
} Name;

Names new_names(Arena *arena);

// Adds `text` if it is new.
Name *intern_name(Arena *arena, Names *names, Slice text);

// The same for [start, end) of `source`, and quicker, since it may read on past the end.
Name *intern_name_in(Arena *arena, Names *names, Slice source, uint32_t start, uint32_t end);

#endif
