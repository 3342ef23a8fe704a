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

// The bytes from `offset` on, with zeroes past the end.
static inline Lanes lanes_load(Slice text, uint32_t offset) {
  Lanes lanes = {0};
  if (__builtin_expect(offset + LANES <= text.length, 1)) {
    memcpy(&lanes, text.data + offset, LANES);
  } else if (offset < text.length) {
    memcpy(&lanes, text.data + offset, text.length - offset);
  }
  return lanes;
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
