// A bump allocator. All data for one source file lives in one arena, so passes never clean up.
#ifndef UNWAIT_BASE_ARENA_H
#define UNWAIT_BASE_ARENA_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include "base/gnu_string.h"

typedef struct ArenaChunk ArenaChunk;

// Start with `{.out_of_memory = &target}`. Allocation never returns NULL: it jumps to that target.
typedef struct {
  char *next, *limit;
  ArenaChunk *chunks;
  size_t reserved;
  jmp_buf *out_of_memory;
} Arena;

enum { ARENA_ALIGNMENT = 8 };

void *arena_alloc_slow(Arena *arena, size_t size);

// Uninitialised memory.
static inline void *arena_alloc(Arena *arena, size_t size) {
  size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
  if (size >= (size_t)(arena->limit - arena->next)) return arena_alloc_slow(arena, size);
  void *block = arena->next;
  arena->next += size;
  return block;
}

// Says that at least `size` more bytes will be needed, which spares the small chunks before that.
static inline void arena_expect(Arena *arena, size_t size) {
  if (arena->reserved < size) arena->reserved = size;
}

// `count` zeroed values of `Type`.
#define arena_new(arena, Type, count) ((Type *)arena_zeroed(arena, sizeof(Type) * (count)))

static inline void *arena_zeroed(Arena *arena, size_t size) {
  return memset(arena_alloc(arena, size), 0, size);
}

// Like realloc, for NULL or a `block` that this function returned with `old_size`. A large block
// leaves no copy behind.
void *arena_grow(Arena *arena, void *block, size_t old_size, size_t new_size);

// Gives back early, if it is large, a `block` that arena_grow() returned with `size`.
void arena_free(Arena *arena, void *block, size_t size);

char *arena_printf(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

// Frees every block. The arena can then be used again.
void arena_release(Arena *arena);

#endif
