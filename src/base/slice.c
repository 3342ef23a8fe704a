#include "base/slice.h"

#include "base/simd.h"

// The places in a block that have `head`, and `tail` at the distance `probe`.
static inline uint64_t find_candidates(const char *block, Lanes head, Lanes tail, uint32_t probe) {
  Lanes matches[BLOCK / LANES], any = {0};
  for (size_t i = 0; i < BLOCK / LANES; i++, block += LANES)
    any |= matches[i] = (lanes_at(block) == head) & (lanes_at(block + probe) == tail);
  uint64_t bits = 0;
  if (!lanes_bits(any)) return 0;
  for (size_t i = 0; i < BLOCK / LANES; i++) bits |= (uint64_t)lanes_bits(matches[i]) << i * LANES;
  return bits;
}

// Several times as fast as memmem on the short words we look for.
uint32_t slice_find(Slice slice, uint32_t from, Slice needle) {
  uint32_t last = needle.length - 1, probe = last < LANES ? last : LANES;
  Lanes head = (Lanes){0} + (signed char)needle.data[0],
        tail = (Lanes){0} + (signed char)needle.data[probe];
  Padded spare;
  for (uint32_t at = from; at + last < slice.length; at += BLOCK) {
    uint64_t bits = find_candidates(block_at(slice, at, &spare), head, tail, probe);
    for (; bits; bits &= bits - 1) {
      uint32_t found = at + (uint32_t)__builtin_ctzll(bits);
      if (found + last >= slice.length) break;
      if (last < 2 || memcmp(slice.data + found, needle.data, needle.length) == 0) return found;
    }
  }
  return slice.length;
}

const char *join_texts(Arena *arena, const char *const *texts) {
  size_t length = 0;
  for (const char *const *text = texts; *text; text++) length += strlen(*text);
  char *start = arena_alloc(arena, length + 1), *end = start;
  for (const char *const *text = texts; *text; text++) {
    for (const char *byte = *text; *byte; byte++) *end++ = *byte;
  }
  *end = '\0';
  return start;
}
