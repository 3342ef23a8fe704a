// Sets of characters, and of the strings that the flag `v` lets into a class. All live in an arena.
#ifndef UNWAIT_REGEXP_CHAR_SET_H
#define UNWAIT_REGEXP_CHAR_SET_H

#include "base/slice.h"

enum {
  FIRST_HIGH = 0xD800,  // the surrogates
  FIRST_LOW = 0xDC00,
  LOWS_END = 0xE000,
  FIRST_ASTRAL = 0x10000,
  UNICODE_END = 0x110000,
};

typedef struct {
  uint32_t first, end;
} CharRange;

typedef Vec(uint32_t) CharString;

// All zeroes is empty. A set is tidy if its ranges are sorted and apart, and its strings sorted and
// distinct. A string of one character counts as a range. Every function but the three that add
// takes and returns tidy sets, which may share memory.
typedef struct {
  Vec(CharRange) ranges;
  Vec(CharString) strings;
} CharSet;

void char_set_add_range(Arena *arena, CharSet *set, uint32_t first, uint32_t end);
void char_set_add_string(Arena *arena, CharSet *set, CharString string);
void char_set_add_all(Arena *arena, CharSet *set, CharSet more);
void char_set_tidy(CharSet *set);

CharSet char_set_between(Arena *arena, uint32_t first, uint32_t end);
CharSet char_set_minus(Arena *arena, CharSet set, CharSet removed);

static inline CharSet char_set_common(Arena *arena, CharSet a, CharSet b) {
  return char_set_minus(arena, a, char_set_minus(arena, a, b));
}

// The characters of `set` from `first` up to `end`.
static inline CharSet char_set_within(Arena *arena, CharSet set, uint32_t first, uint32_t end) {
  return char_set_common(arena, char_set_between(arena, first, end), set);
}

bool char_set_has(CharSet set, uint32_t code);

// These two look at the characters alone.
bool char_set_equals(CharSet a, CharSet b);
uint32_t char_set_size(CharSet set);

#endif
