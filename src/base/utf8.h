// From UTF-16 to UTF-8. Half a surrogate pair takes three bytes like any other unit, so that no
// JavaScript string is changed on its way.
#ifndef UNWAIT_BASE_UTF8_H
#define UNWAIT_BASE_UTF8_H

#include <stdint.h>

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, HALF_BITS = 10, FIRST_ASTRAL = 0x10000 };

// 0 if the two units are no pair.
static inline uint32_t join_surrogates(uint32_t first, uint32_t second) {
  uint32_t high = first - HIGH_SURROGATE, low = second - LOW_SURROGATE;
  return (high | low) >> HALF_BITS ? 0 : FIRST_ASTRAL + (high << HALF_BITS | low);
}

// Returns the end of the bytes.
static inline char *write_utf8(char *out, uint32_t code) {
  static const unsigned char LEADS[] = {0, 0xC0, 0xE0, 0xF0};
  int more = (code >= 0x80) + (code >= 0x800) + (code >= FIRST_ASTRAL);
  *out++ = (char)(LEADS[more] | code >> 6 * more);
  while (more--) *out++ = (char)(0x80 | (code >> 6 * more & 0x3F));
  return out;
}

#endif
