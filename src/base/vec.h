// A typed, growable array in an arena. All zeroes is empty.
#ifndef UNWAIT_BASE_VEC_H
#define UNWAIT_BASE_VEC_H

#include <stdint.h>

#include "base/arena.h"

#define Vec(Type)             \
  struct {                    \
    Type *items;              \
    uint32_t count, capacity; \
  }

// Makes room for `extra` more items. Pointers to items do not survive it.
#define vec_reserve(arena, vec, extra)                                         \
  (__builtin_expect((size_t)(vec)->count + (extra) <= (vec)->capacity, 1)      \
       ? (void)0                                                               \
       : (void)((vec)->items = vec_grow(arena, (vec)->items, &(vec)->capacity, \
                                        (size_t)(vec)->count + (extra), sizeof *(vec)->items)))

// The value must not itself push to `vec`.
#define vec_push(arena, vec, ...)                                                  \
  (vec_reserve(arena, vec, 1), (void)((vec)->items[(vec)->count] = (__VA_ARGS__)), \
   (void)(vec)->count++)

// Empties `vec`. Only worth calling on one that may be large.
#define vec_free(arena, vec)                                                \
  (arena_free(arena, (vec)->items, (vec)->capacity * sizeof *(vec)->items), \
   (void)memset(vec, 0, sizeof *(vec)))

#define vec_last(vec) ((vec)->items[(vec)->count - 1])
#define vec_pop(vec) ((vec)->items[--(vec)->count])

// Loops with `item` pointing at each item.
#define vec_each(item, vec)                              \
  for (__typeof__((vec)->items + 0) item = (vec)->items; \
       item && item < (vec)->items + (vec)->count; item++)

// Out of line, so that a function which pushes need not save its registers.
void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size);

#endif
