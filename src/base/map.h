// A hash table from names to pointers, in an arena. All zeroes is empty.
#ifndef UNWAIT_BASE_MAP_H
#define UNWAIT_BASE_MAP_H

#include "base/slice.h"

typedef struct {
  const char *key;  // borrowed
  uint32_t length, hash;
  void *value;
} MapEntry;

typedef struct {
  MapEntry *entries;
  uint32_t count, capacity;
} Map;

// The key for the pointer that is stored at `place`, which must last as long as any entry for it.
static inline Slice pointer_key(const void *place) {
  return (Slice){place, sizeof(void *)};
}

// NULL if `key` is absent.
void *map_get(const Map *map, Slice key);

// Adds or replaces. `value` must not be NULL.
void map_put(Arena *arena, Map *map, Slice key, void *value);

#endif
