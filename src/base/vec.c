#include "base/vec.h"

void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size) {
  size_t grown = needed + *capacity + 7;
  if (grown > UINT32_MAX) longjmp(*arena->out_of_memory, 1);
  items = arena_grow(arena, items, *capacity * item_size, grown * item_size);
  *capacity = (uint32_t)grown;
  return items;
}
