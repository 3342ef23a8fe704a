// The numbers of a map: Base64 digits of five bits each, lowest first, with the sign in the lowest
// bit. A sixth bit says that more digits follow.
#ifndef UNWAIT_SOURCEMAP_VLQ_H
#define UNWAIT_SOURCEMAP_VLQ_H

#include "base/slice.h"

enum {
  VLQ_BITS = 5,
  VLQ_MORE = 1 << VLQ_BITS,
  VLQ_PAIR_COUNT = VLQ_MORE * VLQ_MORE,
  MAX_VLQ_LENGTH = 7,
  MAX_SHORT_VLQ = VLQ_PAIR_COUNT * VLQ_PAIR_COUNT / 2 - 1,
};

// The digits for ten bits, the first in the low byte: where they end a number, and where more
// follow.
extern const uint16_t VLQ_LAST_PAIRS[VLQ_PAIR_COUNT], VLQ_INNER_PAIRS[VLQ_PAIR_COUNT];

static inline uint32_t vlq_bits(int32_t number) {
  uint32_t sign = (uint32_t)number >> 31;
  return (((uint32_t)number ^ (0U - sign)) + sign) << 1 | sign;
}

// Returns the end of the number, and may write one byte past it.
static inline char *write_vlq(char *out, int32_t number) {
  uint32_t bits = vlq_bits(number);
  for (; bits >= VLQ_PAIR_COUNT; bits /= VLQ_PAIR_COUNT)
    out = mempcpy(out, &VLQ_INNER_PAIRS[bits % VLQ_PAIR_COUNT], 2);
  memcpy(out, &VLQ_LAST_PAIRS[bits], 2);
  return out + 1 + (bits >= VLQ_MORE);
}

typedef struct {
  uint32_t digits;  // the first in the low byte
  uint32_t length;
} ShortVlq;

// For numbers within MAX_SHORT_VLQ of zero whose length cannot be predicted: it has no branch.
static inline ShortVlq short_vlq(int32_t number) {
  uint32_t bits = vlq_bits(number), is_long = 0U - (bits >= VLQ_PAIR_COUNT);
  uint32_t last = bits >> (is_long & 2 * VLQ_BITS);
  uint32_t inner = VLQ_INNER_PAIRS[bits % VLQ_PAIR_COUNT] & is_long;
  return (ShortVlq){inner | (uint32_t)VLQ_LAST_PAIRS[last] << (is_long & 16),
                    (is_long & 2) + 1 + (last >= VLQ_MORE)};
}

// Reads the number at `*offset` and moves past it. False if there is none that fits 32 bits.
bool read_vlq(Slice text, uint32_t *offset, int32_t *number);

#endif
