// The `names` of a map. Every word of the source is looked up, so unlike a Map this table tells
// short words apart without reading them again.
#ifndef UNWAIT_SOURCEMAP_NAMES_H
#define UNWAIT_SOURCEMAP_NAMES_H

#include "base/simd.h"

enum { NO_NAME = -1 };

typedef struct {
  uint64_t head[2];  // the first LANES bytes, with zeroes past the end
  uint32_t length;   // 0 in a free slot
  int32_t index;     // in `list`; NO_NAME for a keyword
} NameSlot;

typedef Vec(Slice) NameList;

typedef struct {
  Arena *arena;
  Slice source;
  NameList list;
  NameSlot *slots;
  uint32_t mask, used;
  int shift;  // leaves as many bits of 64 as `mask` has
} Names;

Names names_for(Arena *arena, Slice source);

// The index of the word at `offset`, which is added if it is new, or NO_NAME.
int32_t names_search(Names *names, uint32_t offset, uint32_t length);

static inline NameSlot name_key(Slice source, uint32_t offset, uint32_t length) {
  Lanes head = lanes_first(lanes_load(source, offset), length < LANES ? length : LANES);
  NameSlot key = {.length = length};
  memcpy(key.head, &head, LANES);
  return key;
}

// The top bits of the product, which depend on all the others, scaled to the table.
static inline uint32_t name_hash(const Names *names, uint64_t head, uint64_t rest) {
  return (uint32_t)((head * 0x9E3779B97F4A7C15U + rest * 0xD6E8FEB86659FD93U) >> names->shift);
}

// Like names_search(), but sooner for a short word that is in the first slot tried. The zeroes in
// its key give its length.
static inline int32_t names_index(Names *names, uint32_t offset, uint32_t length) {
  if (length < LANES && offset + LANES <= names->source.length) {
    NameSlot key = name_key(names->source, offset, length);
    const NameSlot *slot = &names->slots[name_hash(names, key.head[0], key.head[1])];
    if (!((slot->head[0] ^ key.head[0]) | (slot->head[1] ^ key.head[1]))) return slot->index;
  }
  return names_search(names, offset, length);
}

#endif
