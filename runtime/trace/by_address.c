#include "trace/by_address.h"

#include <search.h>
#include <stdint.h>

#include "engine/heap.h"

typedef struct {
  const void *address;  // first, for the tree
  void *bytes[];
} Entry;

static int compare_addresses(const void *left, const void *right) {
  uintptr_t a = *(const uintptr_t *)left, b = *(const uintptr_t *)right;
  return (a > b) - (a < b);
}

void *kept_for(ByAddress *table, const void *address, size_t size) {
  Entry **found = tfind(&address, &table->root, compare_addresses);
  if (found) return (*found)->bytes;
  Entry *entry = heap_zeroed(sizeof *entry + size);
  entry->address = address;
  if (!tsearch(entry, &table->root, compare_addresses)) heap_exhausted();
  return entry->bytes;
}
