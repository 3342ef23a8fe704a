// Allocation for the command's own bookkeeping, which cannot go on without it.
#ifndef UNWAIT_CLI_ALLOC_H
#define UNWAIT_CLI_ALLOC_H

#include <stddef.h>

// Returns `block`, or exits if it is NULL.
void *must_have(void *block) __attribute__((returns_nonnull));

// The caller frees these strings.
char *copy_of(const char *text) __attribute__((returns_nonnull));
char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

// Adds to anything with `items` and `count` that started as all zeroes.
#define list_push(list, ...)                                                            \
  ((list)->items = list_make_room((list)->items, (list)->count, sizeof *(list)->items), \
   (list)->items[(list)->count] = (__VA_ARGS__), (void)(list)->count++)

void *list_make_room(void *items, size_t count, size_t item_size) __attribute__((returns_nonnull));

#endif
