#include "base/sort.h"

typedef struct {
  size_t size;
  int (*compare)(const void *, const void *);
  char *spare;  // for the first half
} Sorter;

static void merge_sort(const Sorter *sorter, char *items, size_t count) {
  if (count < 2) return;
  size_t size = sorter->size;
  char *right = items + count / 2 * size, *end = items + count * size;
  merge_sort(sorter, items, count / 2);
  merge_sort(sorter, right, count - count / 2);
  char *left = sorter->spare, *left_end = mempcpy(left, items, right - items);
  for (char *out = items; left < left_end; out += size) {
    char **next = right < end && sorter->compare(right, left) < 0 ? &right : &left;
    memcpy(out, *next, size);
    *next += size;
  }
}

void sort_stably(Arena *arena, void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *)) {
  if (count > 1)
    merge_sort(&(Sorter){size, compare, arena_alloc(arena, count / 2 * size)}, items, count);
}
