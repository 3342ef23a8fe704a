// The allocator behind the engine and the runtime: free lists by size for small blocks, malloc for
// the rest. One per process, for its main thread. Allocation never fails: past the limit, or when
// the system refuses, the process ends with a message.
#ifndef UNWAIT_RUNTIME_HEAP_H
#define UNWAIT_RUNTIME_HEAP_H

#include <quickjs.h>

// `limit` is in bytes; 0 means none.
JSRuntime *heap_new_engine(size_t limit);

// Has the engine collect cycles soon if the limit is near. Call it now and then.
void heap_relieve(JSRuntime *engine);

// Blocks are aligned to 8 bytes.
void *heap_alloc(size_t size) __attribute__((returns_nonnull, malloc));
void *heap_zeroed(size_t size) __attribute__((returns_nonnull, malloc));
void *heap_resize(void *block, size_t size) __attribute__((returns_nonnull));  // accepts NULL
void heap_free(void *block);                                                   // accepts NULL

// Returns the block less its first `size` bytes, a multiple of 8, in constant time.
void *heap_drop_front(void *block, size_t size);

size_t heap_bytes_in_use(void);

// Ends the process as a failed allocation does.
_Noreturn void heap_exhausted(void);

// Appends to anything with `items`, `count` and `capacity` that started as all zeroes.
#define heap_push(list, ...)                                                                \
  do {                                                                                      \
    if ((list)->count == (list)->capacity) {                                                \
      (list)->capacity = (list)->capacity * 2 + 1;                                          \
      (list)->items = heap_resize((list)->items, (list)->capacity * sizeof *(list)->items); \
    }                                                                                       \
    (list)->items[(list)->count++] = (__VA_ARGS__);                                         \
  } while (0)

#define HeapList(Type)        \
  struct {                    \
    Type *items;              \
    uint32_t count, capacity; \
  }

#endif
