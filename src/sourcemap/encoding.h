// The encodings that a source map is made of: JSON strings and Base64.
#ifndef UNWAIT_SOURCEMAP_ENCODING_H
#define UNWAIT_SOURCEMAP_ENCODING_H

#include "base/slice.h"

// Appends `text` in quotes. Bytes that are not UTF-8 become U+FFFD, as they do in an engine.
void add_json_string(Arena *arena, Text *out, Slice text);

void add_base64(Arena *arena, Text *out, Slice bytes);

// False if `text` is not Base64.
bool decode_base64(Arena *arena, Slice text, Slice *bytes);

enum { NOT_BASE64 = 64 };

static inline uint32_t base64_value(unsigned char digit) {
  if (digit >= 'A' && digit <= 'Z') return digit - 'A';
  if (digit >= 'a' && digit <= 'z') return digit - 'a' + 26;
  if (digit >= '0' && digit <= '9') return digit - '0' + 52;
  return digit == '+' ? 62 : digit == '/' ? 63 : NOT_BASE64;
}

#endif
