#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/pages.h"

enum {
  FIRST_CHUNK_SIZE = 32 * 1024,
  OWN_CHUNK_SIZE = 16 * 1024,  // a grown block of this size or more has a chunk to itself
};

struct ArenaChunk {
  ArenaChunk *older, *newer;
};

// Returns its payload.
static void *new_chunk(Arena *arena, size_t size) {
  size += sizeof(ArenaChunk);
  ArenaChunk *chunk = pages_alloc(&size);
  if (!chunk) longjmp(*arena->out_of_memory, 1);
  *chunk = (ArenaChunk){.older = arena->chunks};
  if (chunk->older) chunk->older->newer = chunk;
  arena->chunks = chunk;
  return chunk + 1;
}

void arena_free(Arena *arena, void *block, size_t size) {
  if (size < OWN_CHUNK_SIZE) return;
  ArenaChunk *chunk = (ArenaChunk *)block - 1;
  if (chunk->older) chunk->older->newer = chunk->newer;
  *(chunk->newer ? &chunk->newer->older : &arena->chunks) = chunk->older;
  free(chunk);
}

void *arena_alloc_slow(Arena *arena, size_t size) {
  if (size >= OWN_CHUNK_SIZE) return new_chunk(arena, size);
  size_t chunk_size = FIRST_CHUNK_SIZE + arena->reserved;
  if (chunk_size >= HUGE_PAGE / 4) chunk_size = HUGE_PAGE - sizeof(ArenaChunk);
  char *block = new_chunk(arena, chunk_size);
  arena->reserved += chunk_size;
  arena->next = block + size;
  arena->limit = block + chunk_size;
  return block;
}

// realloc() would spare the copy, but gives small pages, whose faults cost more.
void *arena_grow(Arena *arena, void *block, size_t old_size, size_t new_size) {
  void *grown =
      new_size >= OWN_CHUNK_SIZE ? new_chunk(arena, new_size) : arena_alloc(arena, new_size);
  if (old_size) memcpy(grown, block, old_size);
  arena_free(arena, block, old_size);
  return grown;
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments) {
  va_list measured;
  va_copy(measured, arguments);
  size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
  va_end(measured);
  char *text = arena_alloc(arena, size);
  vsnprintf(text, size, format, arguments);
  return text;
}

char *arena_printf(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_vprintf(arena, format, arguments);
  va_end(arguments);
  return text;
}

void arena_release(Arena *arena) {
  while (arena->chunks) {
    ArenaChunk *chunk = arena->chunks;
    arena->chunks = chunk->older;
    free(chunk);
  }
  *arena = (Arena){.out_of_memory = arena->out_of_memory};
}
