// The `names` of a map. Every word of the source is looked up, so unlike a Map this table tells
// short words apart without reading them again.
#ifndef UNWAIT_EMIT_SOURCE_MAP_NAMES_H
#define UNWAIT_EMIT_SOURCE_MAP_NAMES_H

#include "base/simd.h"

enum { NO_NAME = -1 };

typedef struct {
  uint64_t head[2];  // the first LANES bytes, with zeroes past the end
  uint32_t length;   // 0 in a free slot
  int32_t index;     // in `list`; NO_NAME for a keyword or a number
} NameSlot;

typedef Vec(Slice) NameList;

typedef struct {
  NameList list;
  NameSlot *slots;
  uint32_t mask, used;
} Names;

Names names_for(Arena *arena, Slice source);

int32_t names_add(Arena *arena, Names *names, NameSlot *free_slot, NameSlot key, Slice word);

static inline uint32_t name_hash(NameSlot key, Slice word) {
  uint64_t tail = 0;
  if (key.length > LANES) memcpy(&tail, word.data + key.length - sizeof tail, sizeof tail);
  uint64_t mixed =
      key.head[0] * 0x9E3779B97F4A7C15U + (key.head[1] + tail * 31) * 0xD6E8FEB86659FD93U;
  return (uint32_t)((mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15U >> 32);
}

// The index of the word at `offset`, which is added if it is new, or NO_NAME.
static inline int32_t names_index(Arena *arena, Names *names, Slice source, uint32_t offset,
                                  uint32_t length) {
  const Lanes places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  Lanes head =
      lanes_load(source, offset) & (places < (signed char)(length < LANES ? length : LANES));
  NameSlot key = {.length = length};
  memcpy(key.head, &head, LANES);
  Slice word = {source.data + offset, length};
  for (uint32_t i = name_hash(key, word);; i++) {
    NameSlot *slot = &names->slots[i & names->mask];
    if (!((slot->head[0] ^ key.head[0]) | (slot->head[1] ^ key.head[1]) |
          (slot->length ^ length)) &&
        (length <= LANES || slice_equals(names->list.items[slot->index], word))) {
      return slot->index;
    }
    if (!slot->length) return names_add(arena, names, slot, key, word);
  }
}

#endif
