// Sixteen bytes compared at once. The compiler's vector types give SSE2, NEON or SIMD128; only
// turning a comparison into bits differs between them.
#ifndef UNWAIT_BASE_SIMD_H
#define UNWAIT_BASE_SIMD_H

#include "base/slice.h"

#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

enum { LANES = 16, BLOCK = 64 };  // a block has a bit of a uint64_t for each byte

typedef signed char Lanes __attribute__((vector_size(LANES)));
typedef unsigned char UnsignedLanes __attribute__((vector_size(LANES)));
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

static inline Lanes lanes_at(const char *bytes) {
  Lanes lanes;
  memcpy(&lanes, bytes, LANES);
  return lanes;
}

// The bytes from `offset` on, with zeroes past the end.
static inline Lanes lanes_load(Slice text, uint32_t offset) {
  if (__builtin_expect(offset + LANES <= text.length, 1)) return lanes_at(text.data + offset);
  return offset < text.length ? lanes_load_short(text.data + offset, text.length - offset)
                              : (Lanes){0};
}

typedef struct {
  char bytes[BLOCK + LANES];
} Padded;

// The block at `offset`, and LANES bytes to look ahead. Near the end of `text` they are put in
// `spare`, with zeroes past the end. So a scan checks its bounds once in a block.
static inline const char *block_at(Slice text, uint32_t offset, Padded *spare) {
  if (__builtin_expect(offset + sizeof *spare <= text.length, 1)) return text.data + offset;
  *spare = (Padded){0};
  if (offset < text.length) memcpy(spare, text.data + offset, text.length - offset);
  return spare->bytes;
}

// One comparison, once `first` is moved to the lowest value.
static inline Lanes lanes_between(Lanes lanes, signed char first, signed char last) {
  Lanes moved = (Lanes)((UnsignedLanes)lanes + (unsigned char)(INT8_MIN - first));
  return moved < (signed char)(INT8_MIN + (last - first) + 1);
}

// Zeroes all but the first `count` lanes, of LANES at most.
static inline Lanes lanes_first(Lanes lanes, uint32_t count) {
  static const uint64_t masks[] = {UINT64_MAX, UINT64_MAX, 0, 0};
  return lanes & lanes_at((const char *)masks + LANES - count);
}

// Bit i is the top bit of lane i, which is set where a comparison is true.
static inline uint32_t lanes_bits(Lanes matches) {
#ifdef __SSE2__
  return (uint32_t)_mm_movemask_epi8((__m128i)matches);
#elif defined(__wasm_simd128__)
  return wasm_i8x16_bitmask((v128_t)matches);
#else
  const uint64_t top_bits = 0x8080808080808080U, gather = 0x0002040810204081U;
  uint64_t halves[2];
  memcpy(halves, &matches, LANES);
  return (uint32_t)((halves[0] & top_bits) * gather >> 56 |
                    (halves[1] & top_bits) * gather >> 56 << 8);
#endif
}

#endif
