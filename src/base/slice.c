#include "base/slice.h"

#include "base/simd.h"

enum { STRIDE = 4 * LANES };

// Whether the STRIDE places from `at` on can be passed over.
static inline bool has_no_candidate(const char *at, uint32_t last, signed char head,
                                    signed char tail) {
  Lanes any = {0}, heads, tails;
  for (int i = 0; i < STRIDE; i += LANES) {
    memcpy(&heads, at + i, LANES);
    memcpy(&tails, at + i + last, LANES);
    any |= (heads == head) & (tails == tail);
  }
  return !lanes_bits(any);
}

// Compares the first and last byte sixteen places at a time: several times as fast as memmem on
// the short words we look for.
uint32_t slice_find(Slice slice, uint32_t from, Slice needle) {
  uint32_t last = needle.length - 1;
  signed char head = (signed char)needle.data[0], tail = (signed char)needle.data[last];
  for (uint32_t at = from; at + last < slice.length;) {
    for (uint32_t end = at + STRIDE; at < end && at + last < slice.length; at += LANES) {
      Lanes matches = (lanes_load(slice, at) == head) & (lanes_load(slice, at + last) == tail);
      for (uint32_t bits = lanes_bits(matches); bits; bits &= bits - 1) {
        uint32_t found = at + (uint32_t)__builtin_ctz(bits);
        if (found + last < slice.length && memcmp(slice.data + found, needle.data, last) == 0) {
          return found;
        }
      }
    }
    while (at + last + STRIDE <= slice.length &&
           has_no_candidate(slice.data + at, last, head, tail))
      at += STRIDE;
  }
  return slice.length;
}
