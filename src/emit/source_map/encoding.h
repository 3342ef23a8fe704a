// The encodings that a source map is made of: JSON strings, Base64 and its VLQ numbers.
#ifndef UNWAIT_EMIT_SOURCE_MAP_ENCODING_H
#define UNWAIT_EMIT_SOURCE_MAP_ENCODING_H

#include "base/slice.h"

// Appends `text` in quotes. Bytes that are not UTF-8 become U+FFFD, as they do in an engine.
void add_json_string(Arena *arena, Text *out, Slice text);

void add_base64(Arena *arena, Text *out, Slice bytes);

// False if `text` is not Base64.
bool decode_base64(Arena *arena, Slice text, Slice *bytes);

extern const char BASE64_DIGITS[];

enum { VLQ_BITS = 5, VLQ_MORE = 1 << VLQ_BITS, MAX_VLQ_LENGTH = 7 };

static inline uint32_t vlq_unsigned(int32_t number) {
  return number < 0 ? (0U - (uint32_t)number) << 1 | 1 : (uint32_t)number << 1;
}

// Returns the end of what it wrote.
static inline char *write_vlq(char *out, int32_t number) {
  uint32_t rest = vlq_unsigned(number);
  for (; rest >= VLQ_MORE; rest >>= VLQ_BITS) *out++ = BASE64_DIGITS[rest % VLQ_MORE + VLQ_MORE];
  *out++ = BASE64_DIGITS[rest];
  return out;
}

// The same for numbers whose length cannot be predicted. It may write three bytes past the end.
static inline char *write_varied_vlq(char *out, int32_t number) {
  uint32_t rest = vlq_unsigned(number);
  if (rest >> 4 * VLQ_BITS) return write_vlq(out, number);
  uint32_t length = 1;
  for (int i = 0; i < 4; i++, rest >>= VLQ_BITS) {
    uint32_t more = rest >= VLQ_MORE;
    out[i] = BASE64_DIGITS[rest % VLQ_MORE + more * VLQ_MORE];
    length += more;
  }
  return out + length;
}

// Reads the number at `*offset` and moves past it. False if there is none that fits 32 bits.
bool read_vlq(Slice text, uint32_t *offset, int32_t *number);

#endif
