#include "sourcemap/encoding.h"

#include <stdio.h>

#include "base/simd.h"
#include "sourcemap/lines.h"

static const char BASE64_DIGITS[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum { MAX_ESCAPE_LENGTH = sizeof "\\u0000", STRETCH = 1024 };

// Writes the character at `*offset`, which is not plain ASCII, and moves past it.
static inline char *write_special(char *out, Slice text, uint32_t *offset) {
  static const char LETTERS[0x80] = {
      ['"'] = '"', ['\\'] = '\\', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't'};
  const unsigned char *bytes = (const unsigned char *)text.data + *offset;
  if (bytes[0] < 0x80) {
    ++*offset;
    if (!LETTERS[bytes[0]]) return out + snprintf(out, MAX_ESCAPE_LENGTH, "\\u%04x", bytes[0]);
    out[0] = '\\';
    out[1] = LETTERS[bytes[0]];
    return out + 2;
  }
  Character character = character_at(text, *offset);
  *offset += character.length;
  if (!character.is_valid) return mempcpy(out, "\xEF\xBF\xBD", 3);
  if (bytes[0] != 0xED || bytes[1] < 0xA0) return mempcpy(out, bytes, character.length);
  unsigned half = (bytes[1] & 0x3FU) << 6 | (bytes[2] & 0x3FU);
  return out + snprintf(out, MAX_ESCAPE_LENGTH, "\\ud%03x", half);
}

// Copies LANES bytes at a time, and keeps those before the first that needs care.
static char *write_escaped(char *out, Slice text, uint32_t *offset, uint32_t end) {
  uint32_t at = *offset;
  while (at < end) {
    Lanes byte = lanes_load(text, at);
    memcpy(out, &byte, LANES);
    uint32_t special = lanes_bits((byte < ' ') | (byte == '"') | (byte == '\\'));
    uint32_t plain = (uint32_t)__builtin_ctz(special | 1U << LANES);
    at += plain;
    out += plain;
    if (special && at < text.length) out = write_special(out, text, &at);
  }
  *offset = at;
  return out;
}

void add_json_string(Arena *arena, Text *out, Slice text) {
  vec_push(arena, out, '"');
  for (uint32_t at = 0; at < text.length;) {
    uint32_t stretch = text.length - at < STRETCH ? text.length - at : STRETCH;
    vec_reserve(arena, out, (stretch + LANES) * MAX_ESCAPE_LENGTH);
    char *end = write_escaped(out->items + out->count, text, &at, at + stretch);
    out->count = (uint32_t)(end - out->items);
  }
  vec_push(arena, out, '"');
}

void add_base64(Arena *arena, Text *out, Slice bytes) {
  size_t length = ((size_t)bytes.length + 2) / 3 * 4;
  vec_reserve(arena, out, length + 1);
  char *digit = out->items + out->count;
  for (uint32_t at = 0; at < bytes.length; at += 3) {
    uint32_t group = (uint32_t)slice_at(bytes, at) << 16 | (uint32_t)slice_at(bytes, at + 1) << 8 |
                     slice_at(bytes, at + 2);
    for (int shift = 18; shift >= 0; shift -= 6) *digit++ = BASE64_DIGITS[group >> shift & 0x3F];
  }
  size_t padding = (3 - bytes.length % 3) % 3;
  memset(digit - padding, '=', padding);
  out->count += (uint32_t)length;
}

bool decode_base64(Arena *arena, Slice text, Slice *bytes) {
  while (slice_ends_with(text, "=")) text.length--;
  char *start = arena_alloc(arena, text.length), *end = start;
  for (uint32_t at = 0, bits = 0, bit_count = 0; at < text.length; at++) {
    uint32_t value = base64_value(slice_at(text, at));
    if (value == NOT_BASE64) return false;
    bits = bits << 6 | value;
    bit_count += 6;
    if (bit_count >= 8) *end++ = (char)(bits >> (bit_count -= 8));
  }
  *bytes = (Slice){start, (uint32_t)(end - start)};
  return true;
}
