// Notes on things that have no room for them. Whatever next gets an address takes its note over.
#ifndef UNWAIT_RUNTIME_BY_ADDRESS_H
#define UNWAIT_RUNTIME_BY_ADDRESS_H

#include <stddef.h>

typedef struct {
  void *root;
} ByAddress;

// The `size` bytes that are kept for `address`, zero at first. They never move.
void *kept_for(ByAddress *table, const void *address, size_t size);

#endif
