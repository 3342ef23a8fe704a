// The binder's table of the names that variables have.
#ifndef UNWAIT_BIND_NAMES_H
#define UNWAIT_BIND_NAMES_H

#include "bind/scopes.h"

typedef struct Name {
  Slice text;
  uint32_t hash;
  Reference *waiting;  // the latest first; until it is claimed, its `closure` is the innermost
  Binding *latest;
  Offsets places;
} Name;

Names new_names(Arena *arena);

// Adds `text` if it is new.
Name *intern_name(Arena *arena, Names *names, Slice text);

#endif
