// Sixteen bytes compared at once. The compiler's vector types give SSE2 or NEON; only turning a
// comparison into bits differs between them.
#ifndef UNWAIT_BASE_SIMD_H
#define UNWAIT_BASE_SIMD_H

#include "base/slice.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { LANES = 16 };
typedef signed char Lanes __attribute__((vector_size(LANES)));

typedef uint64_t Halves __attribute__((vector_size(LANES)));

static inline uint64_t read_bytes(const char *bytes, size_t count) {
  uint64_t value = 0;
  memcpy(&value, bytes, count);
  return value;
}

// Fewer than LANES bytes, and zeroes after them. It is made of reads that overlap, because loading
// a vector just after a memcpy stalls.
__attribute__((noinline, unused)) static Lanes lanes_load_short(const char *bytes, uint32_t count) {
  const char *end = bytes + count;
  Halves halves = {0};
  if (count > 8) {
    halves = (Halves){read_bytes(bytes, 8), read_bytes(end - 8, 8) >> 8 * (LANES - count)};
  } else if (count >= 4) {
    halves[0] = read_bytes(bytes, 4) | read_bytes(end - 4, 4) << 8 * (count - 4);
  } else {
    for (uint32_t i = 0; i < count; i++) halves[0] |= read_bytes(bytes + i, 1) << 8 * i;
  }
  return (Lanes)halves;
}

// The bytes from `offset` on, with zeroes past the end.
static inline Lanes lanes_load(Slice text, uint32_t offset) {
  Lanes lanes = {0};
  if (__builtin_expect(offset + LANES <= text.length, 1)) {
    memcpy(&lanes, text.data + offset, LANES);
  } else if (offset < text.length) {
    lanes = lanes_load_short(text.data + offset, text.length - offset);
  }
  return lanes;
}

// Zeroes all but the first `count` lanes, of LANES at most.
static inline Lanes lanes_first(Lanes lanes, uint32_t count) {
  static const uint64_t masks[] = {UINT64_MAX, UINT64_MAX, 0, 0};
  Lanes mask;
  memcpy(&mask, (const char *)masks + LANES - count, LANES);
  return lanes & mask;
}

// Bit i is set if lane i of a comparison is true.
static inline uint32_t lanes_bits(Lanes matches) {
#ifdef __SSE2__
  return (uint32_t)_mm_movemask_epi8((__m128i)matches);
#else
  const uint64_t top_bits = 0x8080808080808080U, gather = 0x0002040810204081U;
  uint64_t halves[2];
  memcpy(halves, &matches, LANES);
  return (uint32_t)((halves[0] & top_bits) * gather >> 56 |
                    (halves[1] & top_bits) * gather >> 56 << 8);
#endif
}

#endif
