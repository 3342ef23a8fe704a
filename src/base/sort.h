// qsort() orders equal items as each C library likes, and our output must be the same everywhere.
#ifndef UNWAIT_BASE_SORT_H
#define UNWAIT_BASE_SORT_H

#include "base/arena.h"

// Like qsort(), but equal items keep their order.
void sort_stably(Arena *arena, void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *));

#endif
