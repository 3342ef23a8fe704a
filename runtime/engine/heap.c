#include "engine/heap.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "runtime.h"

enum { GRAIN = 8, LARGEST_SMALL = 512, PAGE_SHIFT = 16, PAGE_COUNT = 1 << 18 };

// The engine collects cycles whenever its heap has grown by half. Counting this much that is not
// there spares a small heap most of those collections.
enum { BALLAST = 32 << 20 };

typedef struct FreeBlock {
  struct FreeBlock *next;
} FreeBlock;

typedef struct {
  FreeBlock *free;
  char *fresh, *fresh_end;  // the unused part of the newest page
} SizeClass;

// What stands before a large block.
typedef struct {
  size_t size;
  size_t dropped;  // by heap_drop_front(): how far this is from the start of what malloc gave
} LargeHeader;

// Small blocks have no header. They lie in one reserved range, each page of which holds one size.
static struct {
  char *base;
  size_t reserved, carved;
  size_t in_use, limit, in_use_when_relieved;
  SizeClass classes[LARGEST_SMALL / GRAIN + 1];
  uint8_t page_grains[PAGE_COUNT];
} heap;

void heap_exhausted(void) {
  fputs("unwait: error: the program ran out of memory\n", stderr);
  runtime_exit(EXIT_FAILURE);
}

static bool is_small(const void *block) {
  return (uintptr_t)block - (uintptr_t)heap.base < heap.carved;
}

static size_t grains_of(const void *block) {
  return heap.page_grains[((const char *)block - heap.base) >> PAGE_SHIFT];
}

static LargeHeader *header_of(const void *block) {
  return (LargeHeader *)block - 1;
}

static size_t size_of(const void *block) {
  if (!block) return 0;
  return is_small(block) ? grains_of(block) * GRAIN : header_of(block)->size;
}

static void check_limit(size_t extra) {
  if (!heap.limit || (extra <= heap.limit && heap.in_use + extra <= heap.limit)) return;
  fprintf(stderr, "unwait: error: the program needs more than its --memory-limit of %zu MB\n",
          heap.limit >> 20);
  runtime_exit(EXIT_FAILURE);
}

// Stops counting a large block, and returns what malloc gave for it.
static void *disown_large(void *block) {
  LargeHeader *header = header_of(block);
  heap.in_use -= header->size + header->dropped;
  return (char *)header - header->dropped;
}

static __attribute__((noinline)) void *resize_large(void *block, size_t size) {
  LargeHeader *header = block ? disown_large(block) : NULL;
  if (block && header != header_of(block)) memmove(header + 1, block, header_of(block)->size);
  check_limit(size);
  header = size <= PTRDIFF_MAX / 2 ? realloc(header, sizeof *header + size) : NULL;
  if (!header) heap_exhausted();
  *header = (LargeHeader){size, 0};
  heap.in_use += size;
  return header + 1;
}

static __attribute__((noinline)) void *alloc_fresh(size_t grains) {
  SizeClass *class = &heap.classes[grains];
  size_t size = grains * GRAIN;
  if ((size_t)(class->fresh_end - class->fresh) < size) {
    if (heap.carved == heap.reserved) return resize_large(NULL, size);
    check_limit(size);
    heap.page_grains[heap.carved >> PAGE_SHIFT] = (uint8_t)grains;
    class->fresh = heap.base + heap.carved;
    heap.carved += 1 << PAGE_SHIFT;
    class->fresh_end = heap.base + heap.carved;
  }
  class->fresh += size;
  heap.in_use += size;
  return class->fresh - size;
}

// Each size in use takes a page of the system's at least, so the rarer large ones are fewer.
static size_t grains_for(size_t size) {
  if (__builtin_expect(size <= 128, true)) return (size + GRAIN - 1) / GRAIN;
  size_t step = size <= 256 ? 16 : 64;
  return ((size + step - 1) & -step) / GRAIN;
}

static inline void *alloc(size_t size) {
  if (size - 1 >= LARGEST_SMALL) return resize_large(NULL, size);
  size_t grains = grains_for(size);
  FreeBlock *block = heap.classes[grains].free;
  if (!block) return alloc_fresh(grains);
  heap.classes[grains].free = block->next;
  heap.in_use += grains * GRAIN;
  return block;
}

static __attribute__((noinline)) void release_large(void *block) {
  if (block) free(disown_large(block));
}

static inline void release(void *block) {
  if (!is_small(block)) {
    release_large(block);
    return;
  }
  size_t grains = grains_of(block);
  heap.in_use -= grains * GRAIN;
  ((FreeBlock *)block)->next = heap.classes[grains].free;
  heap.classes[grains].free = block;
}

void *heap_alloc(size_t size) {
  return alloc(size);
}

void *heap_zeroed(size_t size) {
  return memset(alloc(size), 0, size);
}

void heap_free(void *block) {
  release(block);
}

void *heap_resize(void *block, size_t size) {
  if (!block) return alloc(size);
  if (!is_small(block)) return resize_large(block, size);
  size_t old_size = size_of(block);
  if (size <= old_size) return block;
  void *grown = memcpy(alloc(size), block, old_size);
  release(block);
  return grown;
}

void *heap_drop_front(void *block, size_t size) {
  if (is_small(block)) return memmove(block, (char *)block + size, size_of(block) - size);
  LargeHeader header = *header_of(block);
  block = (char *)block + size;
  *header_of(block) = (LargeHeader){header.size - size, header.dropped + size};
  return block;
}

size_t heap_bytes_in_use(void) {
  return heap.in_use;
}

static void *engine_alloc(JSMallocState *state, size_t size) {
  state->malloc_size = heap.in_use + BALLAST;
  return alloc(size);
}

static void engine_free(JSMallocState *state, void *block) {
  state->malloc_size = heap.in_use + BALLAST;
  release(block);
}

static void *engine_resize(JSMallocState *state, void *block, size_t size) {
  if (size) return heap_resize(block, size);
  engine_free(state, block);
  return NULL;
}

// Without a reserved range every block comes from malloc, which is what AddressSanitizer needs.
static void reserve(void) {
#ifndef __SANITIZE_ADDRESS__
  size_t pages = PAGE_COUNT;
  struct rlimit space;
  if (getrlimit(RLIMIT_AS, &space) == 0 && (space.rlim_cur / 4) >> PAGE_SHIFT < pages) {
    pages = (space.rlim_cur / 4) >> PAGE_SHIFT;
  }
  void *base = mmap(NULL, pages << PAGE_SHIFT, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (base == MAP_FAILED) return;
  heap.base = base;
  heap.reserved = pages << PAGE_SHIFT;
#endif
}

JSRuntime *heap_new_engine(size_t limit) {
  static const JSMallocFunctions FUNCTIONS = {engine_alloc, engine_free, engine_resize, size_of};
  if (!heap.base) reserve();
  heap.limit = limit;
  JSRuntime *engine = JS_NewRuntime2(&FUNCTIONS, NULL);
  JS_SetGCThreshold(engine, BALLAST + BALLAST / 2);
  return engine;
}

void heap_relieve(JSRuntime *engine) {
  if (!heap.limit) return;
  if (heap.in_use < heap.in_use_when_relieved) heap.in_use_when_relieved = heap.in_use;
  size_t room = heap.limit - heap.in_use_when_relieved;
  if (heap.in_use - heap.in_use_when_relieved < room / 2) return;
  heap.in_use_when_relieved = heap.in_use;
  JS_SetGCThreshold(engine, 0);
}
